//go:build unix

package main

import (
	"encoding/json"
	"fmt"

	"jardim/internal/rules"
)

const (
	hookRules = 50
	hookCalls = 2000
	hookEvent = `{"session_id":"s","cwd":"/tmp","hook_event_name":"PreToolUse","tool_name":"Bash",` +
		`"tool_input":{"command":"cd api && go test ./... 2>&1 | tail -20"}}`
)

// hook compares a call of the hook with the least that starting a Go program costs.
func (b bench) hook() {
	b.write("empty.go", []byte("package main\n\nfunc main() {}\n"))
	b.build(b.path("empty.go"))
	b.write("home/.config/jardim/ganchos.json", ruleFile())
	b.write("event.json", []byte(hookEvent))
	var empty, hook []cost
	for range hookCalls { // interleaved, so that both meet the same noise
		empty = append(empty, b.measure(b.path("event.json"), b.path("empty")))
		hook = append(hook, b.measure(b.path("event.json"), b.path("jardim-gancho")))
	}
	floor := middle(empty)
	own := middle(hook)
	row(fmt.Sprintf("`jardim-gancho`, %d rules", hookRules), "%.2f ms, %.2f× an empty Go program (%.2f ms)",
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
	var list []rules.Rule
	for i := range hookRules {
		list = append(list, rules.Rule{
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
