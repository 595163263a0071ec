//go:build clients

package clients

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mark is the prefix of every message from the hook.
const mark = "[jardim:"

func TestScenarios(t *testing.T) {
	for _, c := range clients {
		t.Run(label(c), func(t *testing.T) {
			w := newWorld(t, c)
			t.Log(strings.TrimSpace(w.succeed(w.program, "--version")))
			for _, s := range scenarios {
				if s.only == c.name() || s.only == "" && s.except != c.name() &&
					!slices.ContainsFunc(s.needs(), c.lacks().Has) {
					t.Run(s.name, func(t *testing.T) { play(newWorld(t, c), s) })
				}
			}
		})
	}
}

func play(w *world, s scenario) {
	w.write(filepath.Join(w.home, ".config", "jardim", "ganchos.json"), rules)
	if s.gate != "" {
		w.jardim("portao", "ligar", s.gate)
	}
	m := &model{world: w, main: conversation{moves: s.moves}, subagent: conversation{moves: s.subagent}}
	server := w.serve(m)
	w.jardim("doctor")
	if s.prepare != nil {
		s.prepare(w)
	}

	argv := slices.Concat(w.launcher, []string{w.program}, w.client.session(w, mainPrompt))
	w.succeed(argv[0], argv[1:]...)
	m.await()
	server.Close()

	if last := len(m.main.requests) - 1; last < 0 || !s.unhooked && !strings.Contains(m.main.requests[last], brief) {
		w.t.Error("the session was not briefed")
	}
	if last := len(m.subagent.requests) - 1; last >= 0 && !w.client.lacks().Has("subagent-brief") &&
		strings.Count(m.subagent.requests[last], brief) != 1 {
		w.t.Error("the subagent was not briefed once")
	}
	checkHeard(w.t, m.main)
	checkHeard(w.t, m.subagent)
	checkFiles(w, s.files)
	checkRead(w, s)
	if s.unhooked {
		return
	}
	w.jardim("doctor") // fails if the hook logged an error or an unknown event
}

// serve makes a model the client's.
func (w *world) serve(m *model) *httptest.Server {
	server := httptest.NewServer(m)
	w.t.Cleanup(server.Close)
	w.modelURL = server.URL
	w.client.configure(w, server.URL)
	return server
}

// checkHeard compares the requests before and after each move. Each holds the whole conversation.
func checkHeard(t *testing.T, talk conversation) {
	if len(talk.requests) != len(talk.moves) {
		t.Errorf("the client asked for %d moves of %d", len(talk.requests), len(talk.moves))
	}
	if strings.Contains(strings.Join(talk.requests, ""), "ganchos liberar") {
		t.Error("the model was told how to lift a rule")
	}
	for i := range min(len(talk.moves), len(talk.requests)-1) {
		words := talk.moves[i].hears
		times := strings.Count(talk.requests[i+1], words) - strings.Count(talk.requests[i], words)
		switch m := talk.moves[i]; {
		case m.hears == "" && hookMessages(talk.requests[i+1]) > hookMessages(talk.requests[i]):
			t.Errorf("move %d, %+v: jardim spoke", i+1, m)
		case m.hears != "" && (times < 1 || times > 1 && m.run+m.write != ""): // a client may repeat a stop's reason
			t.Errorf("move %d, %+v: the model was told %d times", i+1, m, times)
		}
	}
}

// hookMessages counts the hook messages in a request, except the brief, which some clients get late.
func hookMessages(request string) int {
	return strings.Count(request, mark) - strings.Count(request, brief)
}

// checkFiles checks which commands really ran, by the files that they left.
func checkFiles(w *world, want []string) {
	entries, err := os.ReadDir(w.project)
	w.must(err)
	var got []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			got = append(got, entry.Name())
		}
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("the project has %q, want %q", got, want)
	}
}

// checkRead runs jardim as a user would, so it must also find the client's transcripts.
func checkRead(w *world, s scenario) {
	var result struct {
		Records []struct {
			Kind    string `json:"tipo"`
			Command string `json:"comando"`
		} `json:"registros"`
	}
	printed := w.jardim("run", "--raiz", filepath.Dir(w.project), "--json")
	w.must(json.Unmarshal([]byte(printed), &result))
	var records []string
	for _, r := range result.Records {
		records = append(records, strings.TrimSpace(r.Kind+" "+r.Command))
	}
	wantSame(w.t, "records", records, s.records)
	if stored := storedCommands(w); s.asSent == nil || !slices.Equal(stored, s.asSent) {
		wantSame(w.t, "commands", stored, s.commands)
	}
}

func storedCommands(w *world) (commands []string) {
	folder := filepath.Join(w.home, "export")
	w.jardim("exportar", folder, "--formato", "jsonl")
	rows, err := os.ReadFile(filepath.Join(folder, "comandos.jsonl"))
	w.must(err)
	for line := range strings.Lines(string(rows)) {
		var row struct {
			Command string `json:"comando"`
			Outcome string `json:"resultado"`
		}
		w.must(json.Unmarshal([]byte(line), &row))
		commands = append(commands, row.Outcome+" "+row.Command)
	}
	return commands
}

// wantSame compares two lists, ignoring their order.
func wantSame(t *testing.T, what string, got, want []string) {
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("jardim read the %s\n%q, want\n%q", what, got, want)
	}
}
