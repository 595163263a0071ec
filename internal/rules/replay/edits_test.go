package replay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/record"
)

const claudeLog = `{"type":"assistant","sessionId":"s","cwd":"/p","message":{"role":"assistant","content":[` +
	`{"type":"tool_use","id":"1","name":"Write","input":{"file_path":"a.py","content":"one\ntwo"}},` +
	`{"type":"tool_use","id":"2","name":"Edit","input":{"file_path":"b.py","old_string":"old","new_string":"new"}},` +
	`{"type":"tool_use","id":"3","name":"MultiEdit","input":{"file_path":"c.py","edits":[{"new_string":"x"}]}}]}}
`

const codexLog = `{"type":"session_meta","payload":{"id":"s","cwd":"/p"}}
{"type":"response_item","payload":{"type":"custom_tool_call","call_id":"1","name":"apply_patch",` +
	`"input":"*** Begin Patch\n*** Update File: d.go\n-old\n+new\n*** End Patch"}}
`

func TestLatest(t *testing.T) {
	dir := t.TempDir()
	commands := []record.Command{{File: filepath.Join(dir, "gone.jsonl")}}
	for i, content := range []string{claudeLog, codexLog} {
		command := record.Command{File: filepath.Join(dir, fmt.Sprint(i)), Session: fmt.Sprint("s", i), Time: int64(i)}
		if err := os.WriteFile(command.File, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		commands = append(commands, command, command)
	}
	var got []string
	for _, l := range withinBudget(logsOf(commands)) {
		for _, e := range l.edits() {
			got = append(got, strings.Join([]string{l.session, e.Cwd, e.Tool, e.Path, e.Text}, " "))
		}
	}
	want := []string{
		"s1 /p apply_patch d.go new\n", "s0 /p Write a.py one\ntwo", "s0 /p Edit b.py new", "s0 /p MultiEdit c.py x",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheBudgetGoesToTheNewest(t *testing.T) {
	var logs []log
	for name, size := range []int64{budget / 2, budget, budget / 2, 1} {
		path := filepath.Join(t.TempDir(), fmt.Sprint(name))
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, size)); err != nil {
			t.Fatal(err)
		}
		logs = append(logs, log{path: path})
	}
	samePath := func(a, b log) bool { return a.path == b.path }
	if got := withinBudget(logs); !slices.EqualFunc(got, []log{logs[0], logs[2]}, samePath) {
		t.Errorf("got %v", got)
	}
}
