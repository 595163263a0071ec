//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"jardim/internal/model/protection"
)

const (
	hookRules     = 50
	hookReminders = 1000
	hookCalls     = 2000
)

// hookEvent returns a hook event for one fixed command. ending is JSON for any further members.
func hookEvent(name, ending string) []byte {
	return fmt.Appendf(nil, `{"session_id":"s","cwd":"/tmp","hook_event_name":%q,"tool_name":"Bash",`+
		`"tool_input":{"command":"cd api && go test ./... 2>&1 | tail -20"}%s}`, name, ending)
}

// hook compares the time of a hook call with that of an empty Go program.
func (b bench) hook() {
	b.write("empty.go", []byte("package main\n\nfunc main() {}\n"))
	b.build(b.path("empty.go"))
	before := hookEvent("PreToolUse", "")
	b.writeRules(commandRules())
	b.hookRow(fmt.Sprintf("%d rules", hookRules), before)

	passed := strings.Repeat(`ok  \tloja/api/pedidos\t0.012s\n`, 19)
	failed := passed + `--- FAIL: TestTotal (0.00s)\n    total_test.go:31: got 12, want 13\nFAIL\n`
	printed := func(output string) []byte {
		return hookEvent("PostToolUse", `,"tool_response":{"stdout":"`+output+`","stderr":""}`)
	}
	b.writeRules(reminderRules())
	b.hookRow(fmt.Sprintf("%d reminders, before a call", hookReminders), before)
	b.hookRow("the same, after a call that worked", printed(passed))
	b.hookRow("the same, after a failure", printed(failed))
	b.conditionRows()
	b.trustedRow()
}

// conditionRows times a call whose trigger matches, and whose condition then lets it pass.
func (b bench) conditionRows() {
	b.write("loja/.git/HEAD", []byte("ref: refs/heads/feature\n"))
	b.write("loja/api/go.mod", nil)
	b.write("passed.json", b.inProject(hookEvent("PostToolUse", "")))
	for _, conditions := range []protection.Conditions{
		{Branch: "^(main|master)$"}, {Exists: []string{"**/*.lock"}}, {Missing: []string{"api/go.mod"}},
		{NotPassed: `\bgo\s+test\b`},
	} {
		b.writeRules(append(commandRules(), protection.Rule{ID: "se", Pattern: `\btail\s+-20\b`, If: conditions}))
		b.measure(b.path("passed.json"), b.path("jardim-gancho"))
		work := fmt.Sprintf("a match that `%s` lets pass", conditions.List()[0].Key)
		b.hookRow(work, b.inProject(hookEvent("PreToolUse", "")))
	}
}

// trustedRow times a call in a repository whose shared rules are the only ones.
func (b bench) trustedRow() {
	b.writeRules([]protection.Rule{})
	shared, err := json.MarshalIndent(commandRules(), "", "  ")
	check(err)
	b.write("loja/.jardim/ganchos.json", shared)
	b.write("loja/.git/config", []byte("[remote \"origin\"]\n\turl = https://example.com/loja.git\n"))
	b.measure(os.DevNull, b.path("jardim"), "confiar", "--sim", b.path("loja"))
	b.hookRow(fmt.Sprintf("%d trusted rules of a repository", hookRules), b.inProject(hookEvent("PreToolUse", "")))
}

func (b bench) inProject(event []byte) []byte {
	return bytes.Replace(event, []byte(`"/tmp"`), []byte(strconv.Quote(b.path("loja"))), 1)
}

func (b bench) hookRow(work string, event []byte) {
	b.write("event.json", event)
	var empty, hook []cost
	for range hookCalls { // alternated, so that both see the same noise
		empty = append(empty, b.measure(b.path("event.json"), b.path("empty")))
		hook = append(hook, b.measure(b.path("event.json"), b.path("jardim-gancho")))
	}
	floor := summarise(empty)
	own := summarise(hook)
	row("`jardim-gancho`, "+work, "%.2f ms, %.2f× an empty Go program (%.2f ms)",
		own.milliseconds(), own.timesThatOf(floor), floor.milliseconds())
}

func (b bench) writeRules(list []protection.Rule) {
	encoded, err := json.MarshalIndent(list, "", "  ")
	check(err)
	b.write("home/.config/jardim/ganchos.json", encoded)
}

func commandRules() []protection.Rule {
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
	return list
}

// reminderRules returns many approved reminders. Four in five match an error, and the rest match a file's content.
func reminderRules() []protection.Rule {
	errors := [][2]string{
		{`No module named 'pacote%d'`, "ModuleNotFoundError: No module named 'pacote%d'"},
		{`column "campo%d" does not exist`, `ERROR:  column "campo%d" does not exist`},
		{`Cannot find module '\./modulo%d'`, "Error: Cannot find module './modulo%d'"},
		{`undefined: Nome%d\b`, "./main.go:12:2: undefined: Nome%d"},
	}
	var list []protection.Rule
	for i := range hookReminders {
		rule := protection.Rule{
			ID:   fmt.Sprint("lembrete-", i),
			Tool: "*",
			Message: "Ative o ambiente do projeto e instale as dependências com o script de preparação antes de " +
				"rodar de novo; o pacote do sistema é de outra versão. (Aprendido em loja, FALHAS.md:7.)",
			Origin:   "loja/FALHAS.md:7 (2x)",
			Action:   protection.Remind,
			Learned:  []string{"loja"},
			Group:    fmt.Sprintf("g%07d", i),
			Approved: "2026-12-25",
		}
		if kind := i % (len(errors) + 1); kind < len(errors) {
			rule.Error = fmt.Sprintf(errors[kind][0], i)
			rule.Examples.Match = []string{fmt.Sprintf(errors[kind][1], i)}
		} else {
			rule.Content = fmt.Sprintf(`\bcliente\.metodo%d\((?!.*timeout=)`, i)
			rule.Examples.Match = []string{fmt.Sprintf("cliente.metodo%d(url)", i)}
		}
		list = append(list, rule)
	}
	return list
}
