package copilot

import (
	"bytes"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

// shellResult parses the note that ends a command's output, such as "<shellId: 3 completed with exit code
// 1>". Text from hooks may follow the note. It also returns the shell's id, if the note has one.
func shellResult(output jsonscan.Value) (result transcript.Result, shell string) {
	raw := output.Bare()
	for end := len(raw); ; {
		start := bytes.LastIndexByte(raw[:end], '<')
		if start < 0 {
			return transcript.Result{Outcome: record.Unknown, Output: transcript.WithoutAdvice(output)}, ""
		}
		note, _, _ := bytes.Cut(raw[start+1:end], []byte(">"))
		if result, isNote := resultIn(string(note)); isNote {
			result.Output = jsonscan.Quoted(raw[:start])
			return result, shellIn(string(note))
		}
		end = start
	}
}

func resultIn(note string) (result transcript.Result, isNote bool) {
	isAboutShell := strings.HasPrefix(note, "command ") || strings.HasPrefix(note, "shellId: ")
	code, hasCode := transcript.NumberAfter(note, "with exit code")
	switch {
	case hasCode && (isAboutShell || strings.HasPrefix(note, "exited ")):
		return transcript.Exited(code, nil), true
	case !isAboutShell:
		return result, false
	case strings.HasSuffix(note, " stopped"):
		return transcript.Result{Outcome: record.Cancelled}, true
	}
	isRunning := strings.Contains(note, "still running") || strings.Contains(note, "background")
	return transcript.Result{Outcome: record.Running}, isRunning
}

func shellIn(note string) string {
	_, id, found := strings.Cut(note, "Id: ")
	if !found {
		_, id, _ = strings.Cut(note, "id: ")
	}
	id, _, _ = strings.Cut(id, " ")
	return id
}
