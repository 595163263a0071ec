package synth

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jardim/internal/base/text"
)

// Script turns a short description into a Claude Code transcript. The first
// line is "DATE CWD", and each of the others a step; \n is a line break:
//
//	> what the person types
//	< what the agent says
//	$ a command that works => its output
//	! a command that fails => its output
//	x a command that a hook denies
//	e a/file/that/is/edited.py
//
// A message takes one line of the transcript, and a call two.
func Script(description string) string {
	header, steps, _ := strings.Cut(strings.TrimSpace(description), "\n")
	date, cwd, _ := strings.Cut(header, " ")
	now, _ := time.Parse(time.DateOnly, date)
	session := fmt.Sprintf("%016x", text.Hash(header))
	var out strings.Builder
	line := 0
	emit := func(role, content string) {
		line++
		fmt.Fprintf(&out, `{"type":%q,"sessionId":%q,"uuid":"%s-%d","cwd":%s,"version":"2.1.200","timestamp":%q,"message":{"role":%[1]q,"content":%[7]s}}`+"\n",
			role, session, session, line, quote(cwd), now.Add(12*time.Hour+time.Duration(line)*time.Second).Format(time.RFC3339), content)
	}
	call := func(tool, key, input, output string, failed bool) {
		id := fmt.Sprintf("toolu_%s_%d", session, line)
		emit("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":{%q:%s}}]`, id, tool, key, quote(input)))
		emit("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"is_error":%t,"content":%s}]`, id, failed, quote(output)))
	}
	for step := range strings.Lines(steps) {
		kind, rest, _ := strings.Cut(strings.TrimSpace(step), " ")
		rest, output, _ := strings.Cut(strings.ReplaceAll(rest, `\n`, "\n"), " => ")
		switch kind {
		case ">":
			emit("user", quote(rest))
		case "<":
			emit("assistant", `[{"type":"text","text":`+quote(rest)+`}]`)
		case "$":
			call("Bash", "command", rest, output, false)
		case "!":
			call("Bash", "command", rest, "Exit code 1\n"+output, true)
		case "x":
			call("Bash", "command", rest, "PreToolUse:Bash hook error: "+cmp.Or(output, "denied"), true)
		case "e":
			call("Edit", "file_path", rest, "ok", false)
		}
	}
	return out.String()
}
