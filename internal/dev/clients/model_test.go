//go:build clients

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

// The prompts. A request without the first prompt comes from a subagent.
const (
	mainPrompt     = "Tend the orchard."
	subagentPrompt = "Look at the hedge."
)

// move is one message of the model. It has at most one tool call. A move with no call ends the turn.
type move struct {
	say string
	// before is what the user does in a terminal, while the client waits for this move.
	before func()

	run      string // a shell command
	write    string // the name of a new file, whose content is program
	script   string // code that calls the tools, for a client that has such a mode
	reports  bool   // ends a subagent's work
	delegate bool   // starts the subagent, and waits for it

	// hears is what jardim must tell the model after this move. If it is "", jardim must say nothing.
	hears string
}

const program = "print(6 * 7)"

// conversation is the moves of one agent, and the requests that asked for them.
type conversation struct {
	moves    []move
	requests []string
}

// model answers a client with the moves of a scenario.
type model struct {
	world *world

	mutex          sync.Mutex
	main, subagent conversation
	answered       int
}

func (m *model) ServeHTTP(out http.ResponseWriter, in *http.Request) {
	request, err := io.ReadAll(in.Body)
	if err != nil || in.Method != http.MethodPost {
		http.NotFound(out, in)
		return
	}
	id, next := m.next(string(request))
	writeEvents(out, m.world.client.stream(m.world, id, next))
}

func writeEvents(out http.ResponseWriter, events []event) {
	out.Header().Set("Content-Type", "text/event-stream")
	for _, e := range events {
		if e.kind == "" {
			fmt.Fprintf(out, "data: %s\n\n", e.fields)
			continue
		}
		fmt.Fprintf(out, "event: %s\ndata: {\"type\":%s,%s}\n\n", e.kind, quoted(e.kind), e.fields)
	}
}

func (m *model) next(request string) (id string, next move) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.answered++
	id = fmt.Sprint("move", m.answered)
	if !m.world.client.offersTools(request) {
		return id, move{say: "Orchard"}
	}
	talk := &m.subagent
	if strings.Contains(request, mainPrompt) {
		talk = &m.main
	}
	talk.requests = append(talk.requests, request)
	if len(talk.requests) > len(talk.moves) {
		return id, move{say: "The script has no more moves."}
	}
	next = talk.moves[len(talk.requests)-1]
	if next.before != nil {
		next.before()
	}
	return id, next
}

// await waits until a client that continues in the background has requested every move.
func (m *model) await() {
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		m.mutex.Lock()
		done := len(m.main.requests) >= len(m.main.moves)
		m.mutex.Unlock()
		if done {
			return
		}
	}
}

// event is one server-sent event. fields is the members of a JSON object or, if kind is "", the whole data.
type event struct{ kind, fields string }

// quoted writes a string as JSON, which JavaScript and TOML read too.
func quoted(s string) string {
	encoded, _ := json.Marshal(s) // a string always encodes
	return string(encoded)
}
