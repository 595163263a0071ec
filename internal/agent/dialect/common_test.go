package dialect

import (
	"reflect"
	"testing"
)

func decode(t *testing.T, object string) Event {
	t.Helper()
	request, err := NewRequest(nil, []byte(object))
	if err != nil {
		t.Fatal(err)
	}
	return Common{}.Decode(request, func(tool string) bool { return tool == "sh" })
}

func TestMoments(t *testing.T) {
	for object, want := range map[string]Moment{
		`{"hook_event_name":"SessionStart"}`:                        SessionStart,
		`{"hook_event_name":"PreToolUse"}`:                          BeforeTool,
		`{"tool_name":"sh"}`:                                        BeforeTool,
		`{"hook_event_name":"PostToolUse","tool_name":"sh"}`:        AfterTool,
		`{"hook_event_name":"PostToolUseFailure"}`:                  AfterFailedTool,
		`{"hook_event_name":"SubagentStop"}`:                        Stop,
		`{"hook_event_name":"SessionEnd","hook_event_name":"Stop"}`: Stop,
		`{"hook_event_name":"SessionEnd"}`:                          SessionEnd,
		`{"hook_event_name":"Notification"}`:                        Other,
		`{}`:                                                        Other,
	} {
		if got := decode(t, object).Moment; got != want {
			t.Errorf("%s: got %d, want %d", object, got, want)
		}
	}
}

func TestCalls(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		want        Call
	}{
		{"sh", `{"cmd":"ls"}`, Call{Command: "ls"}},
		{"sh", `{"command":["echo","a b"]}`, Call{Command: "echo 'a b'"}},
		{"sh", `"{\"command\":\"ls\"}"`, Call{Command: "ls"}},
		{"new", `{"command":"ls","path":"a"}`, Call{Command: "ls"}},
		{"new", `{"cmd":"ls"}`, Call{Arguments: []string{"ls"}}},
		{"new", `{"path":"a","file_path":"b"}`, Call{Paths: []string{"b"}}},
		{"new", `{"notebook_path":"a"}`, Call{Paths: []string{"a"}}},
	} {
		c.want.Tool = c.tool
		got := decode(t, `{"tool_name":"`+c.tool+`","tool_input":`+c.input+`}`).Call
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s: got %+v", c.tool, c.input, got)
		}
	}
}

func TestSubagentsOwnLog(t *testing.T) {
	got := decode(t, `{"hook_event_name":"SubagentStop","transcript_path":"main","agent_transcript_path":"own"}`)
	if !got.Subagent || got.SessionLog != "main" || got.OwnLog != "own" {
		t.Errorf("got %+v", got)
	}
	if got := decode(t, `{"agent_id":"a","transcript_path":"main"}`); got.OwnLog != "" {
		t.Errorf("a subagent was given the log %q", got.OwnLog)
	}
}

func TestEncode(t *testing.T) {
	for answer, want := range map[Answer]string{
		{Notice: "n"}:            `{"systemMessage":"n"}`,
		{Hold: "h", Notice: "n"}: `{"decision":"block","reason":"h","systemMessage":"n"}`,
		{Advice: "a"}:            `{"hookSpecificOutput":{"hookEventName":"PreToolUse","additionalContext":"a"}}`,
		{Ask: "q"}: `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
			`"permissionDecision":"ask","permissionDecisionReason":"q"}}`,
	} {
		if got, err := (Common{}).Encode(Event{}, answer); err != nil || got != (Reply{Stdout: want + "\n"}) {
			t.Errorf("%+v: got %+v, %v", answer, got, err)
		}
	}
}

func TestRefusesBrokenJSON(t *testing.T) {
	if _, err := NewRequest(nil, []byte(`{"a" 1}`)); err == nil {
		t.Error("no error")
	}
}
