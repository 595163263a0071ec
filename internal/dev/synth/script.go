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
	day, _ := time.Parse(time.DateOnly, date)
	s := scripted{session: fmt.Sprintf("%016x", text.Hash(header)), cwd: cwd, start: day.Add(12 * time.Hour)}
	for step := range strings.Lines(steps) {
		s.step(strings.TrimSpace(step))
	}
	return s.out.String()
}

// Talk returns a transcript of a session in which each message is followed by a command.
func (m *Maker) Talk(cwd string, messages int) string {
	script := m.day().Format(time.DateOnly) + " " + cwd + "/" + m.word()
	for range messages {
		script += fmt.Sprintf("\n> %s\n$ make %s", m.phrase(m.between(5, 45)), m.word())
	}
	return Script(script)
}

// scripted is the transcript of a script, whose lines are a second apart.
type scripted struct {
	session string
	cwd     string
	start   time.Time
	lines   int
	out     strings.Builder
}

func (s *scripted) step(step string) {
	kind, rest, _ := strings.Cut(step, " ")
	input, output, _ := strings.Cut(strings.ReplaceAll(rest, `\n`, "\n"), " => ")
	switch kind {
	case ">":
		s.message("user", quote(input))
	case "<":
		s.message("assistant", `[{"type":"text","text":`+quote(input)+`}]`)
	case "$":
		s.call(toolCall{tool: shellTool, input: input, output: output})
	case "!":
		s.call(toolCall{tool: shellTool, input: input, output: "Exit code 1\n" + output, failed: true})
	case "x":
		denial := "PreToolUse:Bash hook error: " + cmp.Or(output, "denied")
		s.call(toolCall{tool: shellTool, input: input, output: denial, failed: true})
	case "e":
		s.call(toolCall{tool: editTool, input: input, output: "ok"})
	}
}

func (s *scripted) call(c toolCall) {
	const result = `[{"type":"tool_result","tool_use_id":%q,"is_error":%t,"content":%s}]`
	id := fmt.Sprintf("toolu_%s_%d", s.session, s.lines)
	s.message("assistant", "["+claudeToolUse(id, c)+"]")
	s.message("user", fmt.Sprintf(result, id, c.failed, quote(c.output)))
}

func (s *scripted) message(role, content string) {
	const line = `{"type":%q,"sessionId":%q,"uuid":"%s-%d","cwd":%s,"version":"2.1.200","timestamp":%q,` +
		`"message":{"role":%q,"content":%s}}` + "\n"
	s.lines++
	timestamp := s.start.Add(time.Duration(s.lines) * time.Second).Format(time.RFC3339)
	fmt.Fprintf(&s.out, line, role, s.session, s.session, s.lines, quote(s.cwd), timestamp, role, content)
}
