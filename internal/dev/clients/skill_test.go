//go:build clients

package clients

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/base/text"
)

// calling runs jardim by its path, as the skill says to: a client's login shell may have another PATH.
func calling(args string) move { return move{run: jardimProgram() + " " + args} }

func held(m move) move {
	m.hears = "[jardim:so-o-usuario]"
	return m
}

const (
	proposing = "ganchos propor <<'E'\n" +
		`{"id": "thorns", "padrao": "^touch thorn", "projetos": ["."], "mensagem": "Plant no thorns.",` +
		` "exemplos": {"casa": ["touch thorn"]}}` + "\nE"
	approving = "ganchos aprovar thorns"
)

// talk plays one session, and returns the model's requests.
func (w *world) talk(moves ...move) []string {
	m := &model{world: w, main: conversation{moves: append(moves, done)}}
	w.serve(m)
	w.succeed(w.program, append(w.client.session(w, mainPrompt), w.options...)...)
	m.await()
	checkHeard(w.t, m.main)
	return m.main.requests
}

// types returns what the user does at a terminal. It runs outside the test's goroutine.
func (w *world) types(args ...string) func() {
	return func() {
		if printed, err := w.command(jardimProgram(), args...).CombinedOutput(); err != nil {
			w.t.Errorf("jardim %q: %v\n%s", args, err, printed)
		}
	}
}

func TestTheSkillIsFound(t *testing.T) {
	for _, c := range clients {
		t.Run(label(c), func(t *testing.T) {
			request := newWorld(t, c).talk()[0]
			if !text.ContainsAny(request, "into a rule that a hook enforces", "jardim/SKILL.md") {
				t.Error("the model was not shown the skill")
			}
		})
	}
}

func TestARuleGoesFromASessionToATeammate(t *testing.T) {
	for _, c := range []client{claude{}, codex{}} {
		t.Run(label(c), func(t *testing.T) {
			ana := newWorld(t, c)
			if c, isSandboxed := c.(codex); isSandboxed {
				c.openOnlyDataFolder(ana)
			}
			ana.talk(
				calling(proposing), held(calling(approving)), move{run: "touch thorn1"},
				move{before: ana.types("ganchos", "aprovar", "thorns"), run: "touch thorn2", hears: "[jardim:thorns]"},
				calling("ganchos compartilhar thorns"),
			)
			checkFiles(ana, []string{"thorn1"})
			if printed := ana.jardim("run", "--raiz", "..", "--json"); !strings.Contains(printed, `"registros":0`) {
				t.Errorf("jardim's own calls became evidence:\n%s", printed)
			}
			ana.succeed("git", "add", ".jardim")
			ana.succeed("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "rules")

			bia := newWorld(t, c)
			bia.must(os.RemoveAll(filepath.Join(bia.project, ".git")))
			bia.succeed("git", "clone", ana.project, ".")
			bia.talk(
				held(calling("confiar --sim")), move{run: "touch thorn3"},
				move{before: bia.types("confiar", "--sim"), run: "touch thorn4", hears: "[jardim:thorns]"},
			)
			checkFiles(bia, []string{"thorn3"})
		})
	}
}

// TestClaudeCodesOwnPromptApprovesARule answers the client's permission prompt over its standard input, as a program
// that embeds it does. Bash is allowed, so only the hook can raise that prompt.
func TestClaudeCodesOwnPromptApprovesARule(t *testing.T) {
	w := newWorld(t, claude{})
	w.serve(&model{world: w, main: conversation{moves: []move{
		calling(proposing), calling(approving), {run: "touch thorn"}, {run: "touch pears"}, done,
	}}})
	session := w.command(w.program, "-p", "--permission-mode", "default", "--allowedTools", "Bash", "--verbose",
		"--input-format", "stream-json", "--output-format", "stream-json", "--permission-prompt-tool", "stdio")
	answers, err := session.StdinPipe()
	w.must(err)
	events, err := session.StdoutPipe()
	w.must(err)
	w.must(session.Start())
	fmt.Fprintf(answers, `{"type":"user","message":{"role":"user","content":%q}}`+"\n", mainPrompt)

	var prompts []string
	var event struct {
		Type    string
		ID      string `json:"request_id"`
		Request json.RawMessage
	}
	for decoder := json.NewDecoder(events); event.Type != "result"; {
		w.must(decoder.Decode(&event))
		if event.Type == "control_request" {
			prompts = append(prompts, string(event.Request))
			const allow = `{"type":"control_response","response":{"subtype":"success","request_id":%q,` +
				`"response":{"behavior":"allow","updatedInput":{"command":%q}}}}` + "\n"
			fmt.Fprintf(answers, allow, event.ID, calling(approving).run)
		}
	}
	w.must(answers.Close())
	w.must(session.Wait())
	if len(prompts) != 1 || !strings.Contains(prompts[0], "Plant no thorns.") {
		t.Errorf("the user was asked %q", prompts)
	}
	checkFiles(w, []string{"pears"})
}
