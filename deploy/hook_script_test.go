package deploy

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAScriptOfAnotherReleaseIsNoticed(t *testing.T) {
	settings := settingsWith(t, "pi", "")
	installHook(t, settings, "/b/jardim")
	current, _ := settings.preview()
	if got := settingsWith(t, "pi", strings.ReplaceAll(current, "\n", "\r\n")).MissingEvents(); got != nil {
		t.Errorf("today's misses %q", got)
	}
	older := settingsWith(t, "pi", strings.Replace(current, "turn_end", "agent_end", 1))
	if older.MissingEvents() == nil || older.Program() != "/b/jardim" {
		t.Errorf("the older runs %q, and misses nothing", older.Program())
	}
}

func TestTheUsersOwnScriptIsLeftAlone(t *testing.T) {
	path := putFile(t, filepath.Join(t.TempDir(), "jardim.js"), "export default {}")
	if _, err := OpenSettings(path, "opencode"); err == nil || !strings.Contains(err.Error(), "did not write") {
		t.Errorf("got %v", err)
	}
}
