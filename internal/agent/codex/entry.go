package codex

import (
	"bytes"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
)

type value = jsonscan.Value

// entry holds the fields of one line that the reader uses, undecoded.
type entry struct {
	payload      item // or the line itself, in the flat format
	recordType   value
	timestamp    value
	whole        bool
	wrapped      bool // the line has a payload
	instructions bool // the line is the header of the flat format
}

// item is a payload, or an item inside one.
type item struct {
	location
	completion
	kind, inner             value
	role, content, message  value
	callID, name, arguments value
	command                 value
}

// location holds the fields that identify an item, its session and its folder.
type location struct {
	id, parent, source    value
	git, historyMode      value
	cwd, turnID, threadID value
}

// completion holds the fields that say how a call or a turn ended.
type completion struct {
	output, result   value
	exitCode, status value
	reason           value
}

// Parse reads a line in one pass. It reports whether the line is a JSON object.
func (e *entry) Parse(line []byte) bool {
	*e = entry{}
	s := jsonscan.New(line)
	if s.Peek() != '{' {
		return false
	}
	s.Object(func(key []byte) {
		switch string(key) {
		case "type":
			e.recordType = s.Value()
			if (e.isSkipped() || countsTokens(line[s.Offset():])) && transcript.IsOneRecord(line, `{"timestamp"`) {
				s.Stop()
			}
		case "payload":
			e.wrapped = true
			e.payload.kind = nil
			e.payload.read(&s)
		case "timestamp":
			e.timestamp = s.Value()
		case "instructions":
			e.instructions = true
		default:
			e.payload.field(&s, key)
		}
	})
	if !e.wrapped {
		e.payload.kind = e.recordType
	}
	e.whole = !s.Failed()
	return e.whole
}

// isSkipped reports whether the record is of a large type that the reader does not use.
func (e *entry) isSkipped() bool {
	return e.recordType.Is("compacted") || e.recordType.Is("world_state")
}

// countsTokens reports whether the rest of a line is a token_count event, which is very common and not used.
func countsTokens(rest []byte) bool {
	return bytes.HasPrefix(rest, []byte(`,"payload":{"type":"token_count"`))
}

func (i *item) read(s *jsonscan.Scanner) {
	s.Object(func(key []byte) { i.field(s, key) })
}

func (i *item) field(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "type", "item_type":
		i.kind = s.Value()
	case "item":
		i.inner = s.Value()
	case "role":
		i.role = s.Value()
	case "content":
		i.content = s.Value()
	case "message", "text":
		i.message = s.Value()
	case "call_id":
		i.callID = s.Value()
	case "name", "tool":
		i.name = s.Value()
	case "arguments", "input", "action", "changes":
		i.arguments = s.Value()
	case "command":
		i.command = s.Value()
	default: // no key is in both
		i.location.field(s, key)
		i.completion.field(s, key)
	}
}

func (p *location) field(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "id":
		p.id = s.Value()
	case "forked_from_id", "parent_thread_id":
		if v := s.Value(); v.IsString() {
			p.parent = v
		}
	case "source":
		p.source = s.Value()
	case "git":
		p.git = s.Value()
	case "history_mode":
		p.historyMode = s.Value()
	case "cwd":
		p.cwd = s.Value()
	case "turn_id":
		p.turnID = s.Value()
	case "thread_id":
		p.threadID = s.Value()
	}
}

func (e *completion) field(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "output", "aggregated_output":
		e.output = s.Value()
	case "stderr", "error":
		if len(e.output) <= len(`""`) {
			e.output = s.Value()
		}
	case "result":
		e.result = s.Value()
	case "exit_code":
		e.exitCode = s.Value()
	case "status", "success":
		e.status = s.Value()
	case "reason":
		e.reason = s.Value()
	}
}

// Time returns when the line was written.
func (e *entry) Time() (time.Time, bool) { return transcript.ParseTime(e.timestamp) }

// Confidence says how sure it is that Codex wrote the line.
func (e *entry) Confidence() transcript.Confidence {
	switch {
	case e.whole && e.isCertain():
		return transcript.Certain
	case e.isSkipped():
		return transcript.Neutral
	}
	return transcript.NoMatch
}

func (e *entry) isCertain() bool {
	switch string(e.recordType.Bare()) {
	case "session_meta", "response_item", "event_msg", "turn_context":
		return e.wrapped
	case "thread.started":
		return e.payload.threadID != nil
	case "item.completed":
		return e.payload.inner.IsObject()
	case "":
		return e.instructions && e.payload.id != nil && e.timestamp != nil
	case "function_call", "function_call_output", "local_shell_call":
		return e.payload.callID != nil
	case "message":
		return bytes.Contains(e.payload.content, []byte(`"input_text"`))
	}
	return false
}
