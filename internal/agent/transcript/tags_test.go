package transcript

import "testing"

func TestAfterBlocks(t *testing.T) {
	const whole = "="
	for message, want := range map[string]string{
		"<host_note>\nx\n</host_note>\n\nWrong file.":   "Wrong file.",
		"<context>x</context>\nwrong file":              "wrong file",
		`<a k="1">x</a><b-c>y</b-c> Wrong file.`:        "Wrong file.",
		"<system_note>x</system_note>wrong file":        "wrong file",
		"<image name=[Image #1]>\n</image>\nwrong file": "wrong file",
		"<system-note>x":         "",
		"<host_note>\ncut short": "",
		"<skill>":                "",
		"<task-notification>x</task-notification>\nRead the output.":   "",
		"<teammate-message id=\"a\">\nWrong.\n</teammate-message>\nOk": "",
		"Another Claude session sent a message:\nWrong.":               "",
		"From the reviewer:\n<agent-message>Wrong.</agent-message>":    "",
		"<note>x</note>\n<peer_message>Wrong.</peer_message> Reply.":   "",
		"<price-tag> lost its colour":                                  whole,
		"<Button>Save</Button> is still grey":                          whole,
		"<user-card />\nis still grey":                                 whole,
		`<div class="a-b">`:                                            whole,
		"a <b-c>":                                                      whole,
		"<b-c":                                                         whole,
		"<3 but > 1":                                                   whole,
		"Another thing:\nthe menu is wrong":                            whole,
	} {
		if want == whole {
			want = message
		}
		if got := AfterBlocks(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
