//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"jardim/internal/dev/synth"
	"jardim/internal/rules"
)

func (b bench) hook() {
	b.write("empty.go", []byte("package main\n\nfunc main() {}\n"))
	b.build(b.path("empty.go"))
	var list []rules.Rule
	for i := range 50 {
		shape := []string{`\btool%d\s+(?:run|go)\b`, `(^|[;&|(]\s*)prog%d\s`, `\bdeploy%d\b(?!.*--dry-run)`, `\bgit\s+push\b.*--flag%d`, `make\s+target%d\s*&&`}[i%5]
		list = append(list, rules.Rule{ID: fmt.Sprint("regra-", i), Tool: "Bash", Pattern: fmt.Sprintf(shape, i), Message: "Não rode assim; use o script do projeto.", Origin: "loja/FALHAS.md:7 (2x)"})
	}
	encoded, err := json.MarshalIndent(list, "", "  ")
	check(err)
	b.write("home/.config/jardim/ganchos.json", encoded)
	b.write("event.json", []byte(`{"session_id":"s","cwd":"/tmp","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"cd api && go test ./... 2>&1 | tail -20"}}`))
	var empty, hook []cost
	for range 2000 { // interleaved, so that both meet the same noise
		empty = append(empty, b.measure(b.path("event.json"), b.path("empty")))
		hook = append(hook, b.measure(b.path("event.json"), b.path("jardim-gancho")))
	}
	floor, own := middle(empty).time, middle(hook).time
	row("`jardim-gancho`, 50 rules", "%.2f ms, %.2f× an empty Go program (%.2f ms)", own.Seconds()*1e3, own.Seconds()/floor.Seconds(), floor.Seconds()*1e3)
}

func (b bench) lessons() {
	run := func(runs, lessons, files, alike int) cost {
		maker, root := synth.New(1), fmt.Sprintf("lessons-%d-%d", lessons, alike)
		for i := range files {
			b.write(fmt.Sprintf("%s/p%d/FALHAS.md", root, i), []byte(maker.Lessons((lessons+i)/files, alike/files)))
		}
		return b.firstRun(runs, "--raiz", b.path(root), "--sem-sessoes")
	}
	row("1,880 lessons in 196 files", "%s", run(repeats, 1880, 196, 0))
	for _, alike := range []int{0, 20000} {
		tenth, whole := run(3, 10000, 200, alike/10), run(3, 100000, 2000, alike)
		row(fmt.Sprintf("100,000 lessons, %d near-identical", alike), "%s; %.1f× the time of 10,000", whole, whole.time.Seconds()/tenth.time.Seconds())
	}
}

const pythonLoop = `import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in path.open("rb"):
        json.loads(line)`

func (b bench) transcripts() {
	maker := synth.New(2)
	total := 0
	for i := 0; total < 1e9; i++ {
		var session bytes.Buffer
		check(maker.Transcript(&session, synth.Session{Cwd: fmt.Sprint("/projetos/p", i%190), Codex: i%3 == 0, Bytes: 50e3 << (i % 6)}))
		b.write(fmt.Sprintf("sessions/p%d/%d.jsonl", i%190, i), session.Bytes())
		total += session.Len()
	}
	defer func() { _ = os.RemoveAll(b.path("sessions")) }()
	speed := func(c cost) float64 { return float64(total) / 1e6 / c.time.Seconds() }
	// A version manager's launcher may need the real HOME.
	interpreter, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output() //nolint:noctx // it ends at once
	check(err)
	python := median(3, func() cost {
		return b.measure("", strings.TrimSpace(string(interpreter)), "-c", pythonLoop, b.path("sessions"))
	})
	first := b.firstRun(repeats, "--sessoes", b.path("sessions"))
	row("first run over 1 GB of transcripts", "%s; %.0f MB/s, %.1f× the Python loop (%.0f MB/s)", first, speed(first), speed(first)/speed(python), speed(python))
	again := median(repeats, func() cost { return b.run("--sessoes", b.path("sessions")) })
	row("the same run again", "%s; %.0f%% of the first", again, 100*again.time.Seconds()/first.time.Seconds())
}

func (b bench) huge() {
	b.write("huge/session.jsonl", nil)
	defer func() { _ = os.RemoveAll(b.path("huge")) }()
	grow := func(session synth.Session) {
		file, err := os.OpenFile(b.path("huge/session.jsonl"), os.O_APPEND|os.O_WRONLY, 0)
		check(err)
		check(synth.New(uint64(session.Bytes)).Transcript(file, session))
		check(file.Close())
	}
	grow(synth.Session{Cwd: "/projetos/p", Bytes: 500e6, HugeLine: 50e6})
	row("one 500 MB transcript with a 50 MB line", "%s", b.firstRun(3, "--sessoes", b.path("huge")))
	grow(synth.Session{Cwd: "/projetos/p", Bytes: 1e6})
	row("the same after it grew by 1 MB", "%s", b.run("--sessoes", b.path("huge")))
	b.write("end.json", fmt.Appendf(nil, `{"hook_event_name":"SessionEnd","transcript_path":%q}`, b.path("huge/session.jsonl")))
	row("SessionEnd hook on that transcript", "%.0f ms", b.measure(b.path("end.json"), b.path("jardim-gancho")).time.Seconds()*1e3)
	b.measure("", b.path("jardim"), "retro", b.path("huge/session.jsonl")) // lets the detached retro finish first
}
