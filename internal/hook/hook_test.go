package hook

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
)

const blocked = 2

const forbidden = `{"tool_name":"Bash","tool_input":{"command":"echo '}'; pkill -f x"}}`

func isolate(tb testing.TB) config.Dirs {
	tb.Helper()
	tb.Setenv("HOME", tb.TempDir())
	own := []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "AQA_GANCHOS", "CLAUDE_PROJECT_DIR"}
	for _, name := range append(own, agent.Variables()...) {
		tb.Setenv(name, "")
	}
	dirs, err := config.FindDirs()
	if err != nil {
		tb.Fatal(err)
	}
	return dirs
}

func TestDoesNotWaitForStdinToClose(t *testing.T) {
	isolate(t)
	never, unblock := io.Pipe()
	defer func() { _ = unblock.Close() }()
	for input, want := range map[string]int{forbidden: blocked, "\ufeff" + forbidden: blocked, forbidden[:20]: pass} {
		stdin := io.MultiReader(iotest.OneByteReader(strings.NewReader(input)), never)
		if code := Run(nil, stdin, io.Discard, io.Discard); code != want {
			t.Errorf("%q: exit %d, want %d", input, code, want)
		}
	}
}

type panicking struct{}

func (panicking) Write([]byte) (int, error) { panic("boom") }

func TestPanicLetsTheCallPass(t *testing.T) {
	dirs := isolate(t)
	code := Run(nil, strings.NewReader(forbidden), io.Discard, panicking{})
	faults, _ := hooklog.Read(dirs, hooklog.Faults)
	if code != pass || len(faults) != 1 || faults[0].Text != "panic: boom" {
		t.Errorf("exit %d, logged %v", code, faults)
	}
}

func TestAnUnknownEventPassesAndIsLogged(t *testing.T) {
	dirs := isolate(t)
	for _, name := range []string{"UserPromptSubmit", "BeforeCall"} {
		event := strings.Replace(forbidden, "{", `{"hook_event_name":"`+name+`",`, 1)
		if code := Run(nil, strings.NewReader(event), io.Discard, io.Discard); code != pass {
			t.Errorf("%s: exit %d", name, code)
		}
	}
	faults, _ := hooklog.Read(dirs, hooklog.Faults)
	if len(faults) != 1 || !strings.Contains(faults[0].Text, "BeforeCall") {
		t.Errorf("logged %v", faults)
	}
}

func TestBlocksWithNoHome(t *testing.T) {
	isolate(t)
	t.Setenv("HOME", "")
	if code := Run(nil, strings.NewReader(forbidden), io.Discard, io.Discard); code != blocked {
		t.Errorf("exit %d", code)
	}
}

// FuzzEvent does not call Run, which would hide a panic.
func FuzzEvent(f *testing.F) {
	dirs := isolate(f)
	f.Add(forbidden)
	f.Add(`{"tool_name":"apply_patch","tool_input":{"command":"*** Add File: a\n*** Move to: b"}}`)
	f.Add(`{"tool_name":"Bash","tool_input":{"command":"f(){ sudo -u a bash -c \"$(cat <<E\nx\nE\n)\"; }; ` +
		`for a in b; do f | sh & done >x"}}`)
	f.Fuzz(func(t *testing.T, input string) {
		data, err := readObject(strings.NewReader(input))
		if err != nil {
			return
		}
		request, err := dialect.NewRequest(nil, data)
		if err != nil {
			return
		}
		h := &handler{dirs: dirs}
		h.client, h.event = agent.DecodeRequest(request)
		if command := h.event.Call.Command; len(h.matching(h.callToJudge())) > 0 && !strings.Contains(command, "k") {
			t.Errorf("%q was blocked", command)
		}
	})
}
