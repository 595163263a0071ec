package codex_test

import (
	"fmt"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
)

func TestWhatAScriptReallyDid(t *testing.T) {
	const (
		patch   = `p("*** Begin Patch\n*** Update File: a.go\n*** End Patch"); `
		one     = `f({cmd:"one"}); `
		two     = `f({cmd:"two"}); `
		blocked = "Command blocked by PreToolUse hook: no"
		unfit   = "apply_patch verification failed: no"
		worked  = `{"exit_code":0,"output":""}`
	)
	ran := func(command string, code int) string {
		const item = `"type":"item_completed","item":{"type":"CommandExecution","id":"x%[1]s%[2]d",` +
			`"command":%[1]q,"exit_code":%[2]d}`
		return event(fmt.Sprintf(item, command, code))
	}
	changed := event(`"type":"item_completed","item":{"type":"FileChange","id":"y","changes":{"/p/a.go":{}}}`)
	paginated := wrapped("session_meta", `"id":"s","history_mode":"paginated"`)
	for _, c := range []struct {
		name, header, code, items string
		printed                   []string
		want                      string
	}{
		{"a caught block", paginated, one + two, ran("two", 0), []string{blocked, worked}, "one negado; two ok"},
		{"a block in a list", paginated, one, "", []string{fmt.Sprintf("[%q]", blocked)}, "one negado"},
		{"a block that was not printed", paginated, one + two, ran("two", 0), nil, "two ok"},
		{"a thrown block", paginated, one + two, "", []string{"Script error:\n" + blocked}, "one negado"},
		{"a failed patch", paginated, patch + one, "", []string{"Script error:\n" + unfit}, "a.go falhou"},
		{"a caught patch", paginated, patch, "", []string{"Error: " + unfit}, "a.go falhou"},
		{"red, mended, green", paginated, one + patch + one, ran("one", 1) + changed + ran("one", 0), nil,
			"one falhou; /p/a.go ok; one ok"},
		{"another order", paginated, one + patch, changed + ran("one", 0), nil, "/p/a.go ok; one ok"},
		{"a loop", paginated, "f({cmd:`${x}`})", ran("a", 1) + ran("b", 0), nil, "a falhou; b ok"},
		{"its own error", paginated, one + two, ran("one", 0), []string{"Script error:\nTypeError"}, "one ok; falhou"},
		{"still running", paginated, one, "", []string{`{"session_id":3}`}, "one rodando"},
		{"no items yet", paginated, one, "", []string{worked}, "one ok"},
		{"older, a caught block", header, one + two, "", []string{blocked, worked}, "one negado; two ok"},
		{"older, a failed patch", header, patch + one, "", []string{"Script error:\n" + unfit},
			"a.go falhou; one cancelado"},
		{"older, a patch and a run", header, patch + one, "", []string{worked}, "a.go desconhecido; one ok"},
	} {
		blocks := `{"text":"Script completed\nOutput:\n"}`
		for _, printed := range c.printed {
			if strings.HasPrefix(printed, "Script error") {
				blocks = strings.Replace(blocks, "completed", "failed", 1)
			}
			blocks += fmt.Sprintf(`,{"text":%q}`, printed)
		}
		log := c.header + call("1", "exec", c.code) + c.items + output("1", "["+blocks+"]")
		var got []string
		for _, step := range agenttest.Read(t, log).Steps {
			got = append(got, strings.TrimSpace(step.Text+" "+string(step.Outcome)))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %s", c.name, got, c.want)
		}
	}
}

func TestThePersonsOwnCommandIsNotTheAgents(t *testing.T) {
	log := header + event(`"type":"item_completed",`+
		`"item":{"type":"CommandExecution","id":"x","command":"a","source":"user_shell","exit_code":127}`)
	if steps := agenttest.Read(t, log).Steps; len(steps) != 0 {
		t.Errorf("got %q", agenttest.Outline(steps))
	}
}
