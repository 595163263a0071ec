//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"jardim/internal/model/protection"
)

const (
	hookRules = 50
	hookCalls = 2000
)

// hookEvent is a command at some point of its life.
func hookEvent(name, ending string) []byte {
	return fmt.Appendf(nil, `{"session_id":"s","cwd":"/tmp","hook_event_name":%q,"tool_name":"Bash",`+
		`"tool_input":{"command":"cd api && go test ./... 2>&1 | tail -20"}%s}`, name, ending)
}

// hook compares a call of the hook with the least that starting a Go program costs.
func (b bench) hook() {
	b.write("empty.go", []byte("package main\n\nfunc main() {}\n"))
	b.build(b.path("empty.go"))
	const ruleFilePath = "home/.config/jardim/ganchos.json"
	before := hookEvent("PreToolUse", "")
	b.write(ruleFilePath, ruleFile())
	b.hookRow(fmt.Sprintf("%d rules", hookRules), before)

	passed := strings.Repeat(`ok  \tloja/api/pedidos\t0.012s\n`, 19)
	failed := passed + `--- FAIL: TestTotal (0.00s)\n    total_test.go:31: got 12, want 13\nFAIL\n`
	printed := func(output string) []byte {
		return hookEvent("PostToolUse", `,"tool_response":{"stdout":"`+output+`","stderr":""}`)
	}
	b.write(ruleFilePath, reminderFile())
	b.hookRow(fmt.Sprintf("%d reminders, before a call", hookReminders), before)
	b.hookRow("the same, after a call that worked", printed(passed))
	b.hookRow("the same, after a failure", printed(failed))
}

func (b bench) hookRow(work string, event []byte) {
	b.write("event.json", event)
	var empty, hook []cost
	for range hookCalls { // interleaved, so that both meet the same noise
		empty = append(empty, b.measure(b.path("event.json"), b.path("empty")))
		hook = append(hook, b.measure(b.path("event.json"), b.path("jardim-gancho")))
	}
	floor := middle(empty)
	own := middle(hook)
	row("`jardim-gancho`, "+work, "%.2f ms, %.2f× an empty Go program (%.2f ms)",
		own.milliseconds(), own.timesThatOf(floor), floor.milliseconds())
}

func ruleFile() []byte {
	shapes := []string{
		`\btool%d\s+(?:run|go)\b`,
		`(^|[;&|(]\s*)prog%d\s`,
		`\bdeploy%d\b(?!.*--dry-run)`,
		`\bgit\s+push\b.*--flag%d`,
		`make\s+target%d\s*&&`,
	}
	var list []protection.Rule
	for i := range hookRules {
		list = append(list, protection.Rule{
			ID:      fmt.Sprint("regra-", i),
			Tool:    "Bash",
			Pattern: fmt.Sprintf(shapes[i%len(shapes)], i),
			Message: "Não rode assim; use o script do projeto.",
			Origin:  "loja/FALHAS.md:7 (2x)",
		})
	}
	encoded, err := json.MarshalIndent(list, "", "  ")
	check(err)
	return encoded
}
