//go:build unix

package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
	"jardim/internal/project"
)

// shop is a repository whose gates fail while a file contains BROKEN.
type shop struct {
	t    *testing.T
	dirs config.Dirs
	root string
}

func newShop(t *testing.T) shop {
	g := shop{t: t, dirs: isolate(t)}
	g.root = filepath.Join(fsx.Real(g.dirs.Home), "shop")
	for _, file := range []string{"api/a.py", "web/a.py", "../lib/a.py"} {
		write(t, filepath.Join(g.root, file), "x = 1\n")
	}
	for _, repository := range []string{"../lib", "."} {
		g.git("-C", repository, "init")
		g.git("-C", repository, "add", ".")
		g.git("-C", repository, "commit", "-m", "Start")
	}
	return g
}

func (g shop) git(args ...string) {
	g.t.Helper()
	options := []string{"-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "protocol.file.allow=always"}
	if _, err := project.Git(g.root, append(options, args...)...); err != nil {
		g.t.Fatal(args, err)
	}
}

func (g shop) turnOn(folder string, paths ...string) {
	g.t.Helper()
	check := "! grep -rq BROKEN --include=*.py " + cmp.Or(append(paths, ".")...)
	on := protection.Gate{Kind: gate.Test, Project: filepath.Join(g.root, folder), Command: check, Paths: paths}
	if _, err := gate.Set(g.dirs, on, true); err != nil {
		g.t.Fatal(err)
	}
}

func (g shop) send(session, name, members string) string {
	return answerTo(fmt.Sprintf(`{"session_id":%q,"cwd":%q,"hook_event_name":%q%s}`, session, g.root, name, members))
}

// breaks edits a file, in a session whose folder is the repository's root.
func (g shop) breaks(session, file, members string) {
	file = filepath.Join(g.root, file)
	g.send(session, "PreToolUse", fmt.Sprintf(`,"tool_name":"Write","tool_input":{"file_path":%q}%s`, file, members))
	write(g.t, file, "BROKEN\n")
}

func (g shop) runs(session, command string) {
	g.send(session, "PreToolUse", fmt.Sprintf(`,"tool_name":"Bash","tool_input":{"command":%q}`, command))
}

func (g shop) wantHeld(want bool, session, members string) {
	g.t.Helper()
	if got := g.send(session, "Stop", members); strings.Contains(got, `"block"`) != want {
		g.t.Errorf("session %s stops with %s", session, got)
	}
}

func TestAGateJudgesWhereTheChangeIs(t *testing.T) {
	for name, prepare := range map[string]func(shop) (file string){
		"a package": func(g shop) string { g.turnOn("api"); g.turnOn("web"); return "api/a.py" },
		"a path":    func(g shop) string { g.turnOn(".", "api"); g.turnOn(".", "web"); return "api/a.py" },
		"a worktree": func(g shop) string {
			g.git("worktree", "add", "../fix")
			g.turnOn(".")
			return "../fix/api/a.py"
		},
		"a submodule": func(g shop) string {
			g.git("submodule", "add", filepath.Join(g.root, "../lib"), "lib")
			g.turnOn(".")
			return "lib/a.py"
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newShop(t)
			file := prepare(g)
			g.send("s", "SessionStart", "")
			g.wantHeld(false, "s", "")
			g.breaks("s", file, "")
			for range 3 {
				g.wantHeld(true, "s", "")
			}
			g.wantHeld(false, "s", "") // another gate that passes does not reset the count
		})
	}
}

func TestAGateHoldsOnlyWhoMayHaveChangedTheProject(t *testing.T) {
	g := newShop(t)
	g.turnOn(".")
	for _, session := range []string{"reader", "talker", "script", "parent"} {
		g.send(session, "SessionStart", "")
	}
	g.runs("reader", "git status && cat api/a.py")
	g.runs("script", "cd /tmp && python3 fix.py")
	g.breaks("parent", "api/a.py", `,"agent_id":"sub"`)

	g.wantHeld(false, "reader", "")
	g.wantHeld(false, "talker", "")
	g.wantHeld(true, "script", "")
	g.wantHeld(false, "parent", `,"permission_mode":"plan"`)
	g.wantHeld(false, "parent", `,"background_tasks":[{"type":"subagent","status":"running"}]`)
	g.wantHeld(true, "parent", `,"background_tasks":[{"type":"shell","status":"running"}]`)
}
