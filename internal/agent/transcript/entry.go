package transcript

import (
	"bytes"
	"strings"

	"jardim/internal/base/jsonscan"
)

type value = jsonscan.Value

// entry holds the fields of one line that either agent's reader uses, undecoded.
type entry struct {
	item                 // the payload, or the line itself in Codex's flat format
	recordType, subtype  value
	timestamp, uuid      value
	session, version     value
	sidechain, parentUse value
	injected             bool // isMeta, isCompactSummary
	origin, promptSource value
	denial, operation    value
	attachment           value
	background           value // the id of a command that goes on running
	wrapped, linked      bool  // has a Codex payload; has Claude's parentUuid
	instructions         bool  // the header of Codex's flat format
	synthetic            bool
	blocks               []block
}

// item is a Codex payload, or the content of a Claude message.
type item struct {
	kind, role, content, message, name, arguments, callID, output value
	id, cwd, turnID, threadID, source, parent, inner              value
	command, exitCode, status, result, reason                     value
}

// block is one element of a Claude message's content.
type block struct {
	kind, text, id, name, input, content, isError value
}

// parse reads a line in one pass. It reports whether the line is a JSON object.
func (e *entry) parse(text []byte) bool {
	*e = entry{blocks: e.blocks[:0]}
	s := jsonscan.New(text)
	if s.Peek() != '{' {
		return false
	}
	s.Object(func(key []byte) {
		switch string(key) {
		case "type":
			if e.recordType = s.Value(); !e.wrapped {
				e.kind = e.recordType
			}
			if isBulk(e.recordType) && bytes.HasSuffix(text, []byte("}")) {
				s.Stop()
			}
		case "message":
			s.Object(func(key []byte) { e.messageField(&s, key) })
		case "payload":
			e.wrapped, e.kind = true, nil
			s.Object(func(key []byte) { e.field(&s, key) })
		case "instructions":
			e.instructions = true
		case "subtype":
			e.subtype = s.Value()
		case "timestamp":
			e.timestamp = s.Value()
		case "uuid":
			e.uuid = s.Value()
		case "parentUuid", "leafUuid":
			e.linked = true
		case "sessionId", "session_id":
			e.session = s.Value()
		case "version", "claude_code_version":
			e.version = s.Value()
		case "isSidechain":
			e.sidechain = s.Value()
		case "parent_tool_use_id":
			e.parentUse = s.Value()
		case "isMeta", "isCompactSummary", "isSynthetic":
			e.injected = s.Value().True() || e.injected
		case "isApiErrorMessage":
			e.synthetic = s.Value().True() || e.synthetic
		case "origin":
			e.origin = s.Value()
		case "promptSource":
			e.promptSource = s.Value()
		case "toolDenialKind":
			e.denial = s.Value()
		case "operation":
			e.operation = s.Value()
		case "attachment":
			e.attachment = s.Value()
		case "toolUseResult", "tool_use_result":
			s.Object(func(key []byte) {
				if string(key) == "backgroundTaskId" {
					e.background = s.Value()
				}
			})
		case "forkedFrom":
			e.parent = s.Value().Get("sessionId")
		default:
			e.field(&s, key)
		}
	})
	return !s.Failed()
}

// isBulk is true of large records that hold nothing new.
func isBulk(recordType value) bool {
	return recordType.Is("progress") || recordType.Is("file-history-snapshot") || recordType.Is("compacted") || recordType.Is("world_state")
}

func (e *entry) messageField(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "role":
		e.role = s.Value()
	case "model":
		e.synthetic = s.Value().Is("<synthetic>") || e.synthetic
	case "content":
		if s.Peek() != '[' {
			e.blocks = append(e.blocks, block{kind: value(`"text"`), text: s.Value()})
			return
		}
		s.Array(func() {
			e.blocks = append(e.blocks, block{})
			b := &e.blocks[len(e.blocks)-1]
			s.Object(func(key []byte) { b.field(s, key) })
		})
	}
}

func (b *block) field(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "type":
		b.kind = s.Value()
	case "text":
		b.text = s.Value()
	case "id", "tool_use_id":
		b.id = s.Value()
	case "name":
		b.name = s.Value()
	case "input":
		b.input = s.Value()
	case "content":
		b.content = s.Value()
	case "is_error":
		b.isError = s.Value()
	}
}

func (i *item) field(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "type", "item_type":
		i.kind = s.Value()
	case "role":
		i.role = s.Value()
	case "content":
		i.content = s.Value()
	case "message", "text":
		i.message = s.Value()
	case "name", "tool":
		i.name = s.Value()
	case "arguments", "input", "action", "changes":
		i.arguments = s.Value()
	case "call_id":
		i.callID = s.Value()
	case "output", "aggregated_output":
		i.output = s.Value()
	case "stderr", "error":
		if v := s.Value(); len(i.output) <= len(`""`) {
			i.output = v
		}
	case "id":
		i.id = s.Value()
	case "cwd":
		i.cwd = s.Value()
	case "turn_id":
		i.turnID = s.Value()
	case "thread_id":
		i.threadID = s.Value()
	case "source":
		i.source = s.Value()
	case "forked_from_id", "parent_thread_id":
		if v := s.Value(); v.IsString() {
			i.parent = v
		}
	case "item":
		i.inner = s.Value()
	case "command":
		i.command = s.Value()
	case "exit_code":
		i.exitCode = s.Value()
	case "status", "success":
		i.status = s.Value()
	case "result":
		i.result = s.Value()
	case "reason":
		i.reason = s.Value()
	}
}

// outputEnds is how much is decoded at each end of a large output.
const outputEnds = 16 << 10

// textParts returns a string, or the texts of an array of blocks.
func textParts(v value) []value {
	if v.IsString() {
		return []value{v}
	}
	var parts []value
	for _, element := range v.Elements() {
		if part := element.Get("text"); part.IsString() {
			parts = append(parts, part)
		}
	}
	return parts
}

// textOf decodes a string or an array of text blocks. Of a long text it keeps
// both ends, and drops the words at the cut so that no half secret remains.
func textOf(v value, ends int) string {
	var all []string
	for _, part := range textParts(v) {
		raw := part.Bare()
		if len(raw) <= 2*ends {
			all = append(all, jsonscan.Unescape(raw))
			continue
		}
		head, tail := jsonscan.Unescape(raw[:ends]), jsonscan.Unescape(raw[len(raw)-ends:])
		_, tail, _ = strings.Cut(tail, "\n")
		all = append(all, head[:max(0, strings.LastIndexAny(head, " \n"))], tail)
	}
	return strings.Join(all, "\n")
}
