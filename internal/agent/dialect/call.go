package dialect

import (
	"cmp"
	"encoding/json"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// ToolInput returns a call's arguments, which some clients send as JSON inside a string.
func (r *Request) ToolInput() jsonscan.Value {
	input := r.First("tool_input", "toolArgs")
	if input.IsString() {
		return jsonscan.Value(input.Text())
	}
	return input
}

// WithCommand returns a call's input, which must be an object, with another command.
func WithCommand(input jsonscan.Value, command string) *json.RawMessage {
	members := map[string]json.RawMessage{}
	s := jsonscan.New(input)
	s.Object(func(key []byte) { members[jsonscan.Unescape(key)] = json.RawMessage(s.Value()) })
	members["command"], _ = json.Marshal(command) // a string always encodes
	changed, _ := json.Marshal(members)           // if this fails, so does the encoding of the reply
	return new(json.RawMessage(changed))
}

func decodeCall(request *Request, isShell func(string) bool) Call {
	call := Call{ID: request.Get("tool_use_id").Text(), Tool: request.Get("tool_name").Text()}
	input := request.ToolInput()
	command := input.Get("command")
	isPlain := !command.Present() && !isShell(call.Tool)
	if isPlain {
		call.Paths = pathsIn(input)
	}
	if isPlain && call.Paths == nil && call.Tool != "" || strings.HasPrefix(call.Tool, "mcp__") {
		call.Arguments = argumentsIn(input)
	}
	if isPlain {
		call.Written = WrittenIn(input, call.Paths)
		return call
	}
	if command.IsArray() {
		call.Command = shell.Join(command.Texts()...)
	} else {
		call.Command = cmp.Or(command.Text(), input.Get("cmd").Text())
	}
	call.Description = input.Get("description").Text()
	call.Background = input.Get("run_in_background").True()
	return call
}

const maxArgumentDepth = 64

// argumentsIn returns the texts in a tool's input. An input with none is "{}", so that a rule can match every call.
func argumentsIn(input jsonscan.Value) []string {
	if texts := textsIn(input, maxArgumentDepth); cmp.Or(texts...) != "" {
		return texts
	}
	return []string{"{}"}
}

// textsIn returns the strings of a value, at any depth.
func textsIn(value jsonscan.Value, depth int) (texts []string) {
	if value.IsString() {
		return []string{value.Text()}
	}
	if depth == 0 {
		return nil
	}
	members := value.Elements()
	s := jsonscan.New(value)
	s.Object(func([]byte) { members = append(members, s.Value()) })
	for _, member := range members {
		texts = append(texts, textsIn(member, depth-1)...)
	}
	return texts
}

var pathKeys = [...]string{"file_path", "notebook_path", "path", "filePath", "absolute_path", "target_file"}

func pathsIn(input jsonscan.Value) []string {
	if path := firstText(input, pathKeys[:]...); path != "" {
		return []string{path}
	}
	return nil
}

// FolderNamedIn tests each folder at or above a path in a call's input, and returns the first that passes, or "".
func FolderNamedIn(input jsonscan.Value, passes func(folder string) bool) string {
	for _, path := range [...]string{firstText(input, pathKeys[:]...), workingFolder("", input)} {
		for ; path != ""; path = path[:max(0, strings.LastIndexAny(path, `/\`))] {
			if passes(path) {
				return path
			}
		}
	}
	return ""
}

// newTextKeys are the input keys that hold the text that a tool writes to a file.
const newTextKeys = text.List("content contents file_text new_string new_str newString newText new_source")

// WrittenIn returns the new text of a tool that writes or edits a file, or makes several edits to one.
func WrittenIn(input jsonscan.Value, paths []string) string {
	if len(paths) == 0 {
		return "" // without a path, the content may be a message
	}
	if input.Get("cell_type").Is("markdown") {
		return ""
	}
	var written []string
	for _, edit := range append([]jsonscan.Value{input}, input.Get("edits").Elements()...) {
		s := jsonscan.New(edit)
		s.Object(func(key []byte) {
			if part := s.Value(); part.IsString() && newTextKeys.Has(string(key)) {
				written = append(written, part.Text())
			}
		})
	}
	return strings.Join(written, "\n")
}
