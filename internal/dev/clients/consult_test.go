//go:build clients

package clients

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

const lessons = `| data | o que quebrou | menor correção |
|---|---|---|
| 2026-01-05 | as mudas secaram no viveiro | regar cedo |
| 2026-01-09 | o canteiro morreu de sede | ligar a mangueira |
`

var rowID = regexp.MustCompile(`\\n([lg][0-9a-f]{5}) \\"`)
var toolName = regexp.MustCompile(`"name":"\w+","description"|"type":"(?:custom|function|web_search\w*)"`)

// adviser is a fake model that answers jardim's questions, and records the requests that had one.
type adviser struct {
	world    *world
	mutex    sync.Mutex
	requests []string
}

func (a *adviser) ServeHTTP(out http.ResponseWriter, in *http.Request) {
	body, _ := io.ReadAll(in.Body)
	request := string(body)
	var ids []any
	for _, found := range rowID.FindAllStringSubmatch(request, -1) {
		ids = append(ids, found[1])
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	answer := "Orchard"
	for key, format := range map[string]string{
		"causas": `{"causas": {%q: "falta de água", %q: "falta de água"}}`,
		"grupos": "Here:\n```json\n" + `{"grupos": [{"ids": [%q, %q]}]}` + "\n```",
		"fichas": `{"fichas": {%q: {"titulo": "Plantas sem água", "remedio": "Regue."}}}`,
	} {
		if strings.Contains(request, `{\"`+key+`\"`) {
			answer = fmt.Sprintf(format, ids...)
			a.requests = append(a.requests, request)
		}
	}
	writeEvents(out, a.world.client.stream(a.world, fmt.Sprint("answer", len(a.requests)), move{say: answer}))
}

func TestConsult(t *testing.T) {
	for _, c := range clients {
		if c, can := c.(consultant); can {
			t.Run(label(c), func(t *testing.T) { consult(newWorld(t, c), c) })
		}
	}
}

func consult(w *world, c consultant) {
	a := &adviser{world: w}
	server := httptest.NewServer(a)
	w.t.Cleanup(server.Close)
	w.client.configure(w, server.URL)
	c.addToolServer(w, toolServer)
	w.must(os.Symlink(w.program, filepath.Join(w.home, w.client.name())))
	w.write(filepath.Join(w.project, "FALHAS.md"), lessons)

	w.jardim("run")
	w.jardim("consultar", "--com", w.client.name(), "--sim")
	server.Close()

	if result := w.jardim("run", "--json"); !strings.Contains(result, "Plantas sem água (modelo)") ||
		!strings.Contains(result, `"sessoes":0`) {
		w.t.Errorf("the answers did not count, or their sessions did:\n%s", result)
	}
	if len(a.requests) != 3 {
		w.t.Errorf("%d questions reached the model", len(a.requests))
	}
	for _, request := range a.requests {
		if tools := toolName.FindAllString(request, -1); tools != nil {
			w.t.Errorf("the model was offered %q", tools)
		}
	}
	checkNothingKept(w)
}

// toolServer is a fake MCP server of the user's. It only records that it was started.
const toolServer = `touch "$HOME/server-started"`

func checkNothingKept(w *world) {
	w.must(filepath.WalkDir(w.home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "server-started" || filepath.Ext(path) == ".jsonl") {
			w.t.Errorf("the client left %s", path)
		}
		return err
	}))
}
