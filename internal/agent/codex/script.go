package codex

import (
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

const (
	patchStart = "*** Begin Patch"
	patchEnd   = "*** End Patch"
	scriptTool = "exec"
)

// script reads a call in code mode, where JavaScript calls the tools. The commands and patches written as literals are
// added as pending calls, and later records say which of them ran. It reports whether it found a call.
func (r *reader) script(id, code string) bool {
	calls := callsIn(code)
	switch {
	case len(calls) > 0:
		r.Cursor.Waiting[scriptKey(id)] = strings.Join(r.addScriptCalls(id, calls, code), " ")
	case strings.Contains(code, "exec_command") && r.Cursor.HasItems:
		r.Cursor.Waiting[scriptKey(id)] = ""
	case strings.Contains(code, "exec_command"):
		r.Call(record.Step{Kind: record.Helper, CallID: id, Tool: scriptTool})
	default:
		number, found := transcript.NumberAfter(code, "session_id")
		return found && r.poll(id, process, number)
	}
	return true
}

// scriptKey is where the cursor keeps the ids of a script's calls.
func scriptKey(id string) string { return "script " + id }

func (r *reader) addScriptCalls(id string, calls []scriptCall, code string) (ids []string) {
	workdirs := literalsAfter(code, "workdir")
	onlyPatches := len(literalsAfter(code, "cmd")) == 0
	commands, cwd := 0, ""
	for i, call := range calls {
		part := transcript.PartID(id, commands)
		if call.isPatch {
			if i > 0 || !onlyPatches {
				part = id + "#patch" + strconv.Itoa(i)
			}
			r.patch(part, call.text)
		} else {
			if commands < len(workdirs) {
				cwd = workdirs[commands].text
			}
			commands++
			r.Call(shellStep(part, call.text, cwd))
		}
		ids = append(ids, part)
	}
	return ids
}

// scriptCall is a command or a patch that is written out in a script.
type scriptCall struct {
	text    string
	isPatch bool
}

func callsIn(code string) (calls []scriptCall) {
	at := 0
	for _, command := range literalsAfter(code, "cmd") {
		calls = append(calls, patchesIn(code[at:command.start])...)
		calls = append(calls, scriptCall{text: command.text})
		at = command.end
	}
	return append(calls, patchesIn(code[at:])...)
}

func patchesIn(code string) (patches []scriptCall) {
	for _, rest := range strings.Split(code, patchStart)[1:] {
		body, _, _ := strings.Cut(rest, patchEnd)
		patches = append(patches, scriptCall{text: patchStart + strings.ReplaceAll(body, `\n`, "\n"), isPatch: true})
	}
	return patches
}

// literal is a string literal in a script, with its position.
type literal struct {
	text       string
	start, end int
}

// literalsAfter finds the string literals that follow `key:` or `"key":` in an object.
func literalsAfter(code, key string) (found []literal) {
	for rest := code; ; {
		before, after, hasKey := strings.Cut(rest, key)
		if !hasKey {
			return found
		}
		rest = after
		member, hasColon := strings.CutPrefix(strings.TrimLeft(after, `"' `), ":")
		if !hasColon || !startsMember(before) {
			continue
		}
		member = strings.TrimLeft(member, " \t\n")
		if end := literalEnd(member); end > 0 {
			start := len(code) - len(member)
			found = append(found, literal{jsonscan.Unescape([]byte(member[1:end])), start, start + end})
			rest = member[end:]
		}
	}
}

// startsMember reports whether what follows this code is a key of an object.
func startsMember(before string) bool {
	before = strings.TrimRight(before, " \t\n\"'")
	return strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")
}

// literalEnd returns the offset of the closing quote of the string at the start of code, or 0.
func literalEnd(code string) int {
	if code == "" || !strings.ContainsAny(code[:1], "\"'`") {
		return 0
	}
	for at := 1; at < len(code); at++ {
		switch code[at] {
		case '\\':
			at++
		case code[0]:
			return at
		}
	}
	return 0
}
