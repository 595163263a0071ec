package gemini

import (
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// shellResult parses the report that the model gets for a command, which is the only record of how it ended.
// Status lines are read from the end, because the command's output may contain similar lines.
func shellResult(report string) transcript.Result {
	report, _, _ = strings.Cut(report, "\n\n<hook_context>")
	report = strings.TrimSuffix(strings.TrimPrefix(report, "<untrusted_context>\n"), "\n</untrusted_context>")
	switch {
	case strings.HasPrefix(report, "Command was cancelled"):
		return transcript.Result{Outcome: record.Cancelled}
	case strings.HasPrefix(report, "Command was automatically cancelled"):
		return transcript.Result{Outcome: record.Failed, Output: jsonscan.String(report)}
	case text.HasAnyPrefix(report, "Command moved to background", "Command is running in background"):
		return transcript.Result{Outcome: record.Running}
	}
	body, status := cutStatus(report)
	if strings.HasPrefix(body, "Command: ") { // the older form repeats the command and its folder
		_, body, _ = strings.Cut(body, "\nOutput: ")
	}
	result := transcript.Exited(0, jsonscan.String(strings.TrimPrefix(strings.TrimPrefix(body, "Output: "), "(empty)")))
	code, err := strconv.Atoi(status["Exit Code"])
	signal := status["Signal"]
	switch {
	case err == nil && code != 0:
		return transcript.Exited(code, result.Output)
	case signal != "" && signal != "0" && signal != "(none)":
		result.Outcome = record.Failed
	case len(status) == 0 && !strings.Contains(report, "Output: "): // replaced by a summary, or saved to a file
		result.Outcome = record.Unknown
	}
	return result
}

// cutStatus takes the lines such as "Exit Code: 1" off the end of a report, each once and in their order.
func cutStatus(report string) (body string, status map[string]string) {
	status = map[string]string{}
	for _, label := range [...]string{"Process Group PGID", "Background PIDs", "Signal", "Exit Code"} {
		start := strings.LastIndexByte(report, '\n')
		if value, found := strings.CutPrefix(report[start+1:], label+": "); found && start >= 0 {
			status[label], report = strings.TrimSpace(value), report[:start]
		}
	}
	return strings.TrimSuffix(report, "\nError: (none)"), status
}
