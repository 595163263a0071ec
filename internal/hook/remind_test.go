package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"jardim/internal/hook/hooklog"
	"jardim/internal/rules"
)

const reminders = `[
	{"id": "a", "conteudo": "aaa", "acao": "lembrar", "mensagem": "A"},
	{"id": "b", "conteudo": "bbbbbb", "acao": "lembrar", "mensagem": "B"},
	{"id": "c", "conteudo": "ccc", "padrao": "tool|\\.py$", "acao": "lembrar", "mensagem": "C"},
	{"id": "twin", "conteudo": "a{3}x", "acao": "lembrar", "mensagem": "A"},
	{"id": "said", "padrao": "tool .*--ship", "acao": "lembrar", "mensagem": "S", "dita": true},
	{"id": "no", "conteudo": "forbidden", "mensagem": "N"},
	{"id": "port", "erro": "EADDRINUSE", "acao": "bloquear", "mensagem": "P"},
	{"id": "disk", "erro": "ENOSPC", "mensagem": "D"}]`

var (
	ruleMark  = regexp.MustCompile(`\[jardim:([^\]]+)\]`)
	eventName = regexp.MustCompile(`"hookEventName":"(\w+)"`)
)

// gist summarises an answer as its exit code, the event that it names, and the rules that fired.
func gist(answer string) string {
	parts := []string{answer[:1]}
	named := eventName.FindAllStringSubmatch(answer, 1)
	for _, found := range append(named, ruleMark.FindAllStringSubmatch(answer, -1)...) {
		parts = append(parts, found[1])
	}
	return strings.Join(parts, " ")
}

// with adds members to an event.
func with(members, event string) string { return "{" + members + "," + event[1:] }

func writing(content string) string {
	return `{"tool_name":"Write","tool_input":{"file_path":"x.py","content":"` + content + `"}}`
}

func failing(event, output string) string {
	return with(`"hook_event_name":"PostToolUseFailure","error":"Exit code 1\n`+output+`"`, event)
}

func printing(command, output string) string {
	return with(`"hook_event_name":"PostToolUse","tool_response":{"stdout":"`+output+`"}`, running(command))
}

func TestReminders(t *testing.T) {
	const busy = "Error: listen EADDRINUSE"
	three := running("tool aaa bbbbbb ccc")
	edit := with(`"tool_use_id":"1"`, writing("aaa"))
	for name, steps := range map[string][][2]string{
		"a command is held once": {{running("x aaa"), "2 a"}, {running("x aaa"), "0"}, {running("y aaa"), "0"}},
		"an edit goes through":   {{writing("aaa"), "0 PreToolUse a"}, {running("x aaa"), "0"}},
		"the third waits":        {{three, "2 c b"}, {three, "0"}, {running("x aaa"), "2 a"}},
		"a standing rule never waits": {
			{with(`"tool_use_id":"1"`, running("tool aaa bbbbbb ccc --ship")), "2 c said b"},
		},
		"a block spends none": {{running("x aaa forbidden"), "2 no"}, {running("x aaa"), "2 a"}},
		"one message, once":   {{running("x aaax"), "2 twin"}, {running("y aaa"), "0"}},
		"each context is told": {
			{running("x aaa"), "2 a"},
			{with(`"agent_id":"sub"`, running("x aaa")), "2 a"},
			{`{"session_id":"other",` + running("x aaa")[1:], "2 a"},
		},
		"an error": {
			{running("x EADDRINUSE"), "0"},
			{failing(running("x aaa forbidden; pkill -f x"), busy), "0 PostToolUseFailure port"},
			{failing(running("x"), busy), "0"},
		},
		"two to a call, before and after": {
			{edit, "0 PreToolUse a"},
			{failing(edit, "ENOSPC EADDRINUSE"), "0 PostToolUseFailure port"},
			{failing(running("x"), "ENOSPC EADDRINUSE"), "0 PostToolUseFailure disk"},
		},
		"an interruption": {{with(`"is_interrupt":true`, failing(running("x"), busy)), "0"}},
		"hidden or quoted": {
			{printing("node x.js", busy), "0"},
			{printing("cat server.log | tail", busy), "0"},
			{printing("grep -r EADDRINUSE . | head", "a.js:3: "+busy), "0"},
			{printing("node x.js 2>&1 | tail", busy), "0 PostToolUse port"},
		},
	} {
		dirs := isolate(t)
		write(t, dirs.InConfig(rules.File), reminders)
		for i, step := range steps {
			if got := gist(answerTo(with(`"session_id":"s"`, step[0]))); got != step[1] {
				t.Errorf("%s, step %d: got %q, want %q", name, i+1, got, step[1])
			}
		}
	}
}

func TestAHeldCommandIsToldThatItWillPass(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig(rules.File), reminders)
	got := answerTo(with(`"session_id":"s","tool_use_id":"1","cwd":"/p"`, running("x aaa")))
	if !strings.HasPrefix(got, "2 [jardim:a] A\n") || !strings.HasSuffix(got, "desta vez ele passa.") {
		t.Errorf("got %s", got)
	}
	hits, _ := hooklog.Read(dirs, hooklog.Hits)
	if len(hits) != 1 {
		t.Fatalf("logged %+v", hits)
	}
	if e := hits[0]; strings.Join([]string{e.Rule, e.Action, e.Session, e.Call, e.Cwd}, " ") != "a lembrar s 1 /p" {
		t.Errorf("logged %+v", e)
	}
}

func TestOnlyOneOfParallelCallsIsReminded(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig(rules.File), reminders)
	answers := make([]string, 32)
	var all sync.WaitGroup
	for i := range answers {
		event := with(fmt.Sprintf(`"session_id":"s","tool_use_id":"%d"`, i), running(fmt.Sprint("x aaa ", i)))
		all.Go(func() { answers[i] = answerTo(event) })
	}
	all.Wait()
	if said := strings.Join(answers, ""); strings.Count(said, "[jardim:a]") != 1 {
		t.Errorf("got %s", said)
	}
}

func TestWhatCannotBeRecordedDoesNotHold(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig(rules.File), reminders)
	write(t, dirs.InData("lembretes"), "a file, where a folder should be")
	if got := gist(answerTo(running("x aaa"))); got != "0 PreToolUse a" {
		t.Errorf("got %s", got)
	}
	if got := logged(dirs, hooklog.Faults); !strings.Contains(got, "cannot record that reminder a spoke") {
		t.Errorf("logged %s", got)
	}
}

func TestOldSessionsAreSwept(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig(rules.File), reminders)
	old, recent := dirs.InData("lembretes", "old"), dirs.InData("lembretes", "recent")
	write(t, filepath.Join(old, "x"), "")
	write(t, filepath.Join(recent, "x"), "")
	if err := os.Chtimes(old, time.Time{}, time.Now().AddDate(0, -2, 0)); err != nil {
		t.Fatal(err)
	}
	answerTo(running("x aaa"))
	_, oldErr := os.Stat(old)
	_, recentErr := os.Stat(recent)
	if oldErr == nil || recentErr != nil {
		t.Errorf("old: %v; recent: %v", oldErr, recentErr)
	}
}

func TestAnExitCodeThatOnlyTheLogHas(t *testing.T) {
	const item = `{"payload":{"type":"item_completed","item":{"id":%q,"aggregated_output":%q,"exit_code":%d}}}` + "\n"
	log := filepath.Join(t.TempDir(), "rollout.jsonl")
	write(t, log, fmt.Sprintf(item, "long", strings.Repeat("x", 100<<10), 1)+fmt.Sprintf(item, "failed", "", 1)+
		fmt.Sprintf(item, "worked", "failed", 0)+fmt.Sprintf(item, "stopped", "", 130))
	const spoke = "0 PostToolUse port"
	const members = `"hook_event_name":"PostToolUse","tool_use_id":%q,"transcript_path":%q,"tool_response":"EADDRINUSE"`
	wants := map[string]string{"failed": spoke, "long": spoke, "worked": "0", "stopped": "0", "absent": "0"}
	for id, want := range wants {
		dirs := isolate(t)
		write(t, dirs.InConfig(rules.File), reminders)
		if got := gist(answerTo(with(fmt.Sprintf(members, id, log), running("x")), "--codex")); got != want {
			t.Errorf("%s: got %s, want %s", id, got, want)
		}
	}
}

func TestBrief(t *testing.T) {
	dirs := isolate(t)
	entries := []string{`{"id": "other", "erro": "x"}`}
	for i, keys := range []string{
		`"ativo": false`, `"projetos": ["blog"]`, `"aprendido_em": ["blog"]`, `"acao": "lembrar"`, `"origem": ""`,
		`"grupo": ""`, `"aprendido_em": ["blog", "loja"]`, `"projetos": ["loja"]`,
	} {
		entries = append(entries, fmt.Sprintf(`{"id": "l%d", "inicio": true, "mensagem": "a\nb", %s}`, i, keys))
	}
	const start = `{"hook_event_name":"SessionStart","cwd":"/p/loja/src"}`
	if got := answerTo(start); got != "0" {
		t.Errorf("with no lines: got %s", got)
	}
	write(t, dirs.InConfig(rules.File), "["+strings.Join(entries, ",")+"]")
	got := answerTo(start)
	if gist(got) != "0 SessionStart l6 l7 l2 l3 l4" || strings.Count(got, `\n`) != 4 {
		t.Errorf("got %s", got)
	}
}
