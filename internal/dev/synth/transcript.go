package synth

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// Session describes a transcript to make.
type Session struct {
	Cwd      string
	Codex    bool
	Bytes    int
	HugeLine int // the size of one inline image, or 0
	// Dense makes nearly every step a command, a failure or a message, for tests.
	Dense bool
}

// dialect writes a session's events in one agent's log format.
type dialect interface {
	begin()
	prompt(words string)
	reply(words string)
	call(id string, c toolCall)
}

const (
	shellTool = "Bash"
	editTool  = "Edit"
	readTool  = "Read"
)

type toolCall struct {
	tool   string
	input  string // the command, or else the file
	output string
	failed bool
}

type writer struct {
	*Maker
	Session
	agent   dialect
	out     *bufio.Writer
	id      string
	now     time.Time
	written int
}

// Transcript writes a session of at least the given size.
func (m *Maker) Transcript(out io.Writer, session Session) error {
	const bufferSize = 1 << 20
	w := &writer{Maker: m, Session: session, out: bufio.NewWriterSize(out, bufferSize), id: m.uuid(), now: m.day()}
	w.agent = claude{w}
	if session.Codex {
		w.agent = codex{w}
	}
	w.agent.begin()
	w.agent.prompt(m.phrase(30))
	imageIsDue := session.HugeLine > 0
	for w.written < session.Bytes {
		if imageIsDue && w.written > session.Bytes/2 {
			claude{w}.image(session.HugeLine)
			imageIsDue = false
		}
		w.step()
	}
	return w.out.Flush()
}

// Each step draws a number from 0 to 99, and is of the first kind whose bound is above that number.
const (
	failureBound    = 3
	correctionBound = 4
	promptBound     = 9
	editBound       = 14
	commandBound    = 44
	readBound       = 70
	replyBound      = 100

	denseBound = 20 // a dense session draws only below this
)

var correctionOpenings = []string{"não, tá errado: ", "vc esqueceu de ", "continua dando erro em "}

func (w *writer) step() {
	file := fmt.Sprintf("%s/internal/%s/%s.go", w.Cwd, w.word(), w.word())
	word := w.word()
	roll := w.random.IntN(replyBound)
	if w.Dense {
		roll = w.random.IntN(denseBound)
	}
	switch {
	case roll < failureBound:
		w.call(w.failure(word))
	case roll < correctionBound:
		w.agent.prompt(pick(w.Maker, correctionOpenings) + w.phrase(8))
	case roll < promptBound:
		w.agent.prompt(w.phrase(w.between(4, 33)))
	case roll < editBound:
		w.call(toolCall{tool: editTool, input: file, output: w.filler(3000)})
	case roll < commandBound:
		w.call(toolCall{tool: shellTool, input: w.command(file, word), output: w.filler(1200)})
	case roll < readBound:
		w.call(toolCall{tool: readTool, input: file, output: w.filler(4000)})
	default:
		w.agent.reply(w.phrase(60))
	}
}

func (w *writer) call(c toolCall) {
	w.agent.call("toolu_"+strconv.FormatUint(w.random.Uint64(), 36), c)
}

func (w *writer) failure(word string) toolCall {
	c := pick(w.Maker, []toolCall{
		{input: "python " + word + ".py", output: "zsh:1: command not found: python"},
		{input: "git push", output: " ! [rejected] main -> main (fetch first)"},
		{input: "go test ./...", output: "--- FAIL: Test" + word + " (0.01s)\n    a_test.go:12: got 1, want 2\nFAIL"},
		{input: "rg " + word + " docs"},
		{input: "go build ./...", output: "internal/a.go:3:2: undefined: " + word},
		{input: "npm run dev", output: "Error: listen EADDRINUSE :::3000"},
	})
	c.tool = shellTool
	c.failed = true
	if c.output != "" {
		c.output = w.filler(1000) + c.output
	}
	return c
}

func (w *writer) command(file, word string) string {
	return pick(w.Maker, []string{
		"git status --short && git diff --stat",
		"go test ./internal/" + word + "/... 2>&1 | tail -20",
		"sed -n '1,200p' " + file,
		`rg -n "` + word + `" ` + w.Cwd + " | head -40",
		"git add " + file + " && git commit -m \"$(cat <<'EOF'\n" + w.phrase(40) + "\nEOF\n)\"",
	})
}

// filler returns code of about this size on average.
func (w *writer) filler(size int) string {
	if w.Dense {
		size = 1
	}
	return w.source(w.between(1, 2*size))
}

func (w *writer) line(format string, args ...any) {
	n, _ := fmt.Fprintf(w.out, format+"\n", args...) // Flush reports a failure
	w.written += n
	w.now = w.now.Add(2 * time.Second)
}

func (w *writer) timestamp() string { return w.now.Format(time.RFC3339) }

func quote(s string) string {
	encoded, _ := json.Marshal(s) // a string always encodes
	return string(encoded)
}

// noise repeats a sample of encoded data up to about size bytes.
func noise(sample string, size int) string { return strings.Repeat(sample, size/len(sample)) }
