package claude

import (
	"bytes"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
)

type value = jsonscan.Value

// entry holds the fields of one line that the reader uses, undecoded.
type entry struct {
	envelope
	authorship
	denialInfo
	whole   bool
	relayed bool // the line is a progress report with a subagent's call or result

	kind, subtype value
	role          value
	blocks        []block // the content of a message

	attachment         value
	operation, content value // of a queue-operation record
	worktree           value
	background         value // the id of a command that is running in the background
}

// envelope holds the fields that identify a line and its session.
type envelope struct {
	timestamp, uuid value
	session, parent value
	cwd, version    value
	branch          value
	linked          bool // the line refers to another line
}

// block is one element of a message's content.
type block struct {
	kind, text, id, name, input, content, isError value
}

// Parse reads a line in one pass. It reports whether the line is a JSON object.
func (e *entry) Parse(line []byte) bool {
	*e = entry{blocks: e.blocks[:0]}
	s := jsonscan.New(line)
	if s.Peek() != '{' {
		return false
	}
	s.Object(func(key []byte) {
		switch string(key) {
		case "type":
			e.kind = s.Value()
			e.relayed = e.kind.Is("progress") && relaysCall(line)
			if e.isSkipped() && !e.relayed && transcript.IsOneRecord(line, `{"parentUuid"`) {
				s.Stop()
			}
		case "timestamp":
			e.timestamp = s.Value()
		case "uuid":
			e.uuid = s.Value()
		case "sessionId", "session_id":
			e.session = s.Value()
		case "cwd":
			e.cwd = s.Value()
		case "gitBranch":
			e.branch = s.Value()
		case "version", "claude_code_version":
			e.version = s.Value()
		case "parentUuid", "leafUuid":
			e.linked = true
		case "forkedFrom":
			e.parent = s.Value().Get("sessionId")
		default:
			e.bodyField(&s, key)
		}
	})
	e.whole = !s.Failed()
	return e.whole
}

// isSkipped reports whether the record is of a large type that the reader does not use.
func (e *entry) isSkipped() bool { return e.kind.Is("progress") || e.kind.Is("file-history-snapshot") }

// relaysCall reports, without parsing, whether a progress line holds a subagent's call or result. These are
// read because the subagent's own transcript may be missing.
func relaysCall(line []byte) bool {
	return bytes.Contains(line, []byte(`"agent_progress"`)) && bytes.Contains(line, []byte(`"tool_use`))
}

// dataField reads the subagent's line that a progress line holds.
func (e *entry) dataField(s *jsonscan.Scanner, key []byte) {
	if string(key) == "message" {
		s.Object(func(key []byte) { e.bodyField(s, key) })
	}
}

// bodyField reads what is not part of the envelope.
func (e *entry) bodyField(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "message":
		s.Object(func(key []byte) { e.messageField(s, key) })
	case "data":
		if e.relayed {
			s.Object(func(key []byte) { e.dataField(s, key) })
		}
	case "subtype":
		e.subtype = s.Value()
	case "role":
		e.role = s.Value()
	case "attachment":
		e.attachment = s.Value()
	case "operation":
		e.operation = s.Value()
	case "content":
		e.content = s.Value()
	case "toolDenialKind":
		e.denial = s.Value()
	case "permissionDecision":
		e.decision = s.Value()
	case "worktreeSession":
		e.worktree = s.Value()
	case "toolUseResult", "tool_use_result":
		s.Object(func(key []byte) {
			if string(key) == "backgroundTaskId" {
				e.background = s.Value()
			}
		})
	default:
		e.authorshipField(s, key)
	}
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

// Time returns when the line was written.
func (e *entry) Time() (time.Time, bool) { return transcript.ParseTime(e.timestamp) }

// Confidence says how sure it is that Claude Code wrote the line.
func (e *entry) Confidence() transcript.Confidence {
	switch {
	case e.whole && e.isCertain():
		return transcript.Certain
	case e.linked:
		return transcript.Likely
	case e.isSkipped(), e.session != nil:
		return transcript.Neutral
	}
	return transcript.NoMatch
}

func (e *entry) isCertain() bool {
	kind := string(e.kind.Bare())
	if kind != "" && e.linked && e.session != nil {
		return true
	}
	switch kind {
	case "user", "assistant":
		placed := e.session != nil || e.uuid != nil || e.cwd != nil
		return len(e.blocks) > 0 && (placed || e.role != nil || e.blocks[0].id != nil)
	case "queue-operation":
		return e.operation != nil
	case "worktree-state":
		return e.worktree != nil && e.session != nil
	case "system":
		return e.subtype.Is("init") && e.session != nil
	}
	return false
}
