package codex_test

import (
	"fmt"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/model/record"
)

func TestThePersonsWords(t *testing.T) {
	for message, want := range map[string]string{
		"# Files mentioned by the user:\n\n## a: b\n\n## My request:\nwords":    "words",
		"# In app browser:\n- a tab\n\n## My request for Codex:\nwords":         "words",
		"# Selected text:\n## My request:\nquoted\n\n## My request:\r\nwords":   "words",
		"<host_note>\nx\n</host_note>\nwords":                                   "words",
		"## My request:\n<note>\nx\n</note>\nwords":                             "words",
		"rename the ## My request: heading":                                     "rename the ## My request: heading",
		"# Files mentioned by the user:\n\n## a: b":                             "",
		"<subagent_notification>\nx\n</subagent_notification>\nAct on it soon.": "",
		"$review-pr the total is wrong":                                         "task",
		"/prompts:feature the total is wrong":                                   "task",
		"$PATH is wrong":                                                        "$PATH is wrong",
	} {
		got := ""
		log := event(fmt.Sprintf(`"type":"user_message","message":%q`, message))
		for _, step := range agenttest.Read(t, log).Steps {
			got = step.Text
			if step.Flags.Has(record.Task) {
				got = "task"
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestTheRemoteIsKeptWithoutCredentials(t *testing.T) {
	log := wrapped("session_meta", `"id":"s","git":{"repository_url":"https://a:b@example.com/ana/loja.git"}`)
	if got := agenttest.Read(t, log).Remote; got != "example.com/ana/loja" {
		t.Errorf("got %q", got)
	}
}
