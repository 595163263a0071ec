package codex

import (
	"bytes"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

// statusBytes is how far into a printed result its exit code or process number is looked for.
const statusBytes = 300

// script reads code mode, where JavaScript calls the tools. Only literal
// commands can be known. It reports whether it found a call.
func (r *reader) script(id, code string) bool {
	commands := literalsAfter(code, "cmd")
	switch {
	case len(commands) > 0:
		r.scriptCommands(id, commands, literalsAfter(code, "workdir"))
	case strings.Contains(code, "*** Begin Patch"):
		r.patch(id, strings.ReplaceAll(code, `\n`, "\n"))
	case strings.Contains(code, "exec_command"):
		r.Call(source.Step{Kind: source.Helper, CallID: id, Tool: "exec"})
	default:
		number, found := transcript.NumberAfter(code, "session_id")
		return found && r.poll(id, process, number)
	}
	return true
}

func (r *reader) scriptCommands(id string, commands, workdirs []string) {
	cwd := ""
	for i, command := range commands {
		if i < len(workdirs) {
			cwd = workdirs[i]
		}
		r.Call(shellStep(transcript.PartID(id, i), command, cwd))
	}
}

// literalsAfter finds the string literals that follow `key:` or `"key":` in an object.
func literalsAfter(code, key string) []string {
	var found []string
	for {
		before, after, hasKey := strings.Cut(code, key)
		if !hasKey {
			return found
		}
		code = after
		member, hasColon := strings.CutPrefix(strings.TrimLeft(after, `"' `), ":")
		if !hasColon || !startsMember(before) {
			continue
		}
		member = strings.TrimLeft(member, " \t\n")
		if end := literalEnd(member); end > 0 {
			found = append(found, jsonscan.Unescape([]byte(member[1:end])))
			code = member[end:]
		}
	}
}

// startsMember reports whether what follows this code is a key of an object.
func startsMember(before string) bool {
	before = strings.TrimRight(before, " \t\n\"'")
	return strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")
}

// literalEnd returns the place of the quote that closes the string that code opens with, or 0.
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

// scriptOutput shares a script's output among its commands. "Completed" says
// nothing of their exit codes, which show only if the script printed them.
func (r *reader) scriptOutput(owner, header string, output value, blocks []value) {
	if number, found := transcript.NumberAfter(header, "running with cell ID"); found {
		r.running(owner, cell, number, nil)
		return
	}
	printed := r.settlePrinted(owner, blocks)
	if !strings.HasPrefix(header, "\nScript failed") {
		r.settleRest(owner, printed, transcript.Result{Outcome: record.Unknown, Output: output})
		return
	}
	outcome := failureOf(transcript.Body(transcript.TextOf(output, transcript.PromptLimit)))
	r.settleRest(owner, max(0, printed-1), transcript.Result{Outcome: outcome, Output: output, Flags: source.NeverRan})
}

// settlePrinted gives the results that a script printed to its commands, in order, and counts them.
func (r *reader) settlePrinted(owner string, blocks []value) (count int) {
	for _, block := range blocks {
		if !isPrintedResult(block.Bare()) {
			continue
		}
		id := transcript.PartID(owner, count)
		if r.Step(id) == nil {
			id = owner
		}
		printed := value(block.Text())
		if code, found := printed.Get("exit_code").Int(); found {
			r.settle(id, transcript.Exited(code, printed.Get("output")))
		} else if number, found := printed.Get("session_id").Int(); found {
			r.running(id, process, number, printed.Get("output"))
		}
		count++
	}
	return count
}

func isPrintedResult(raw []byte) bool {
	if !bytes.HasPrefix(raw, []byte("{")) {
		return false
	}
	head := raw[:min(len(raw), statusBytes)]
	return bytes.Contains(head, []byte(`exit_code\"`)) || bytes.Contains(head, []byte(`session_id\"`))
}

// settleRest gives a script's own result to its commands from the first on. Those after a failure never began.
func (r *reader) settleRest(owner string, first int, result transcript.Result) {
	for n := first; r.Step(transcript.PartID(owner, n)) != nil; n++ {
		r.settle(transcript.PartID(owner, n), result)
		if result.Outcome == record.Failed {
			result = transcript.Result{Outcome: record.Cancelled}
		}
		result.Output = nil // it cannot be told which command printed what
	}
}
