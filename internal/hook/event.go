package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// MaxEvent is the largest event that is judged. A larger one passes.
const MaxEvent = 64 << 20

// event is what either client sends.
type event struct {
	name, session, cwd, turn     string
	transcript, agentTranscript  string
	agentID, tool, callID        string
	command, description, client string
	paths                        []string
	background                   bool
}

// readObject returns as soon as one JSON object is complete: some clients never close stdin.
func readObject(r io.Reader) ([]byte, error) {
	data := make([]byte, 0, 2048)
	var object objectEnd
	for {
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		if end := object.find(data); end > 0 {
			return data[:end], nil
		}
		start := bytes.TrimLeft(data[:min(len(data), 64)], " \t\r\n\xef\xbb\xbf\xff\xfe\x00")
		switch {
		case len(start) > 0 && start[0] != '{':
			return nil, errors.New("the input is not a JSON object")
		case err != nil:
			return nil, fmt.Errorf("the input ended before a whole JSON object (%d bytes)", len(data))
		case len(data) > MaxEvent:
			return nil, fmt.Errorf("the event is larger than %d MB", MaxEvent>>20)
		case len(data) == cap(data):
			data = slices.Grow(data, len(data))
		}
	}
}

// objectEnd follows brackets and strings across reads.
type objectEnd struct {
	at, depth         int
	inString, escaped bool
}

func (o *objectEnd) find(data []byte) int {
	for ; o.at < len(data); o.at++ {
		switch c := data[o.at]; {
		case c == 0: // half of a UTF-16 character
		case o.escaped:
			o.escaped = false
		case c == '\\':
			o.escaped = true
		case c == '"':
			o.inString = !o.inString
		case o.inString:
		case c == '{':
			o.depth++
		case c == '}':
			if o.depth--; o.depth == 0 {
				return o.at + 1
			}
		}
	}
	return 0
}

func parseEvent(data []byte) (*event, error) {
	if data[0] != '{' || len(data) > 1 && data[1] == 0 {
		decoded, _ := text.DecodeExact(append(data, 0)) // PowerShell adds a mark, or pipes UTF-16
		data = []byte(decoded)
	}
	e := &event{}
	var input jsonscan.Value
	s := jsonscan.New(data)
	s.Object(func(key []byte) {
		switch value := s.Value(); string(key) {
		case "hook_event_name":
			e.name = value.Text()
		case "session_id":
			e.session = value.Text()
		case "cwd":
			e.cwd = value.Text()
		case "turn_id":
			e.turn, e.client = value.Text(), transcript.Codex
		case "prompt_id":
			e.turn = value.Text()
		case "transcript_path":
			e.transcript = value.Text()
		case "agent_transcript_path":
			e.agentTranscript = value.Text()
		case "agent_id":
			e.agentID = value.Text()
		case "tool_name":
			e.tool = value.Text()
		case "tool_use_id":
			e.callID = value.Text()
		case "tool_input":
			input = value
		}
	})
	if s.Failed() {
		return nil, errors.New("the event is not valid JSON")
	}
	if e.name == "" && e.tool != "" {
		e.name = "PreToolUse"
	}
	e.readInput(input)
	return e, nil
}

func (e *event) readInput(input jsonscan.Value) {
	if input.IsString() {
		input = jsonscan.Value(input.Text())
	}
	command := input.Get("command")
	switch {
	case e.tool == "apply_patch":
		e.client, e.paths = transcript.Codex, shell.PatchPaths(cmp.Or(command.Text(), input.Get("input").Text(), string(input)))
	case agent.IsShell(e.tool) || command.Present():
		if e.command = cmp.Or(command.Text(), input.Get("cmd").Text()); command.IsArray() {
			e.command = shell.Join(command.Texts()...)
		}
		e.description, e.background = input.Get("description").Text(), input.Get("run_in_background").True()
	default:
		if path := cmp.Or(input.Get("file_path").Text(), input.Get("notebook_path").Text(), input.Get("path").Text()); path != "" {
			e.paths = []string{path}
		}
	}
}

// ownTranscript is the file of the agent that the event is about.
func (e *event) ownTranscript() string {
	if e.agentID == "" || e.agentTranscript != "" || e.transcript == "" {
		return cmp.Or(e.agentTranscript, e.transcript)
	}
	name := "agent-" + filepath.Base(e.agentID) + ".jsonl"
	if filepath.Base(e.transcript) == name {
		return e.transcript
	}
	return filepath.Join(strings.TrimSuffix(e.transcript, ".jsonl"), "subagents", name)
}
