package claude_test

import (
	"fmt"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/model/record"
)

func prompts(t *testing.T, log string) (all []record.Step) {
	t.Helper()
	for _, step := range agenttest.Read(t, log).Steps {
		if step.Kind == record.Prompt {
			all = append(all, step)
		}
	}
	return all
}

func TestWhoTypedIt(t *testing.T) {
	for fields, byPerson := range map[string]bool{
		`,"promptSource":"sdk","entrypoint":"claude-vscode"`:                          true,
		`,"promptSource":"sdk","entrypoint":"claude-desktop"`:                         true,
		`,"promptSource":"sdk","origin":{"kind":"human"}`:                             true,
		`,"promptSource":"sdk","entrypoint":"claude-vscode","origin":{"kind":"peer"}`: false,
		`,"promptSource":"sdk","entrypoint":"sdk-py"`:                                 false,
		`,"entrypoint":"sdk-cli"`:                                                     false,
		`,"promptSource":"system"`:                                                    false,
	} {
		if got := len(prompts(t, user(`"words"`, fields))) == 1; got != byPerson {
			t.Errorf("%s: by a person = %v", fields, got)
		}
	}
}

func TestAPeersMessageIsNoPrompt(t *testing.T) {
	const attachment = `{"type":"attachment","sessionId":"s","attachment":` +
		`{"type":"queued_command","commandMode":"prompt","prompt":"words"%s}}` + "\n"
	for _, log := range []string{
		queue("enqueue", "Another Claude session sent a message:\nwords"),
		queue("enqueue", "words") + user(`"words"`, `,"isMeta":true,"origin":{"kind":"peer"}`),
		queue("enqueue", "words") + user(`"words"`, `,"promptSource":"system"`),
		queue("enqueue", "words") + fmt.Sprintf(attachment, `,"origin":{"kind":"peer"}`),
		queue("enqueue", "words") + fmt.Sprintf(attachment, `,"isMeta":true`),
	} {
		if got := prompts(t, log); len(got) != 0 {
			t.Errorf("%s gave %q", log, agenttest.Outline(got))
		}
	}
}

func TestArgumentsOfACommandAreATask(t *testing.T) {
	const command = `<command-message>x</command-message>\n` +
		`<command-name>/x</command-name><command-args>a</command-args>`
	for _, words := range []string{command, `<host_note>b</host_note>\n` + command} {
		got := prompts(t, user(`"`+words+`"`, ""))
		if len(got) != 1 || got[0].Text != "a" || !got[0].Flags.Has(record.Task) {
			t.Errorf("%s gave %+v", words, got)
		}
	}
}

func TestAWorktreeNamesItsMainCopy(t *testing.T) {
	const state = `{"type":"worktree-state","worktreeSession":{"originalCwd":"/main"},"sessionId":"s"}` + "\n"
	if got := agenttest.Read(t, state+user(`"a"`, "")).Meta; got.MainCopy != "/main" || got.Cwd != "/p" {
		t.Errorf("got %+v", got)
	}
}
