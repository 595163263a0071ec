//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"jardim/internal/base/fsx"
	"jardim/internal/dev/synth"
)

const (
	kilobyte = 1000
	megabyte = 1000 * kilobyte
	gigabyte = 1000 * megabyte
)

// transcripts measures a first run over many sessions, later runs over the same ones, and a search.
func (b bench) transcripts() {
	defer b.discard("sessions")
	sessions, total := b.sessions()

	var firsts, agains []cost
	for range repeats { // alternated, so that both see the same noise
		firsts = append(firsts, b.firstRun(1, "--sessoes", sessions))
		agains = append(agains, b.run("--sessoes", sessions))
	}
	first, again := summarise(firsts), summarise(agains)
	speed := float64(total) / megabyte / first.time.Seconds()
	row(fmt.Sprintf("first run over %d MB of transcripts", total/megabyte), "%s; %.0f MB/s", first, speed)

	row("the same run again", "%s; %.1f%% of the first", again, 100*again.timesThatOf(first))

	row("the same with one more session", "%s", b.withOneMoreSession(sessions))

	maker := synth.New(1)
	for i := range 200 {
		b.write(fmt.Sprintf("searched/p%d/FALHAS.md", i), []byte(maker.Lessons(10, 0)))
	}
	b.run("--sessoes", sessions, "--raiz", b.path("searched"))
	search := median(repeats, func() cost { return b.measure("", b.path("jardim"), "buscar", "porta", "ocupada") })
	row("`buscar` on those and 2,000 lessons", "%.0f ms", search.milliseconds())
}

// withOneMoreSession measures a run that finds something new, and so must group again.
func (b bench) withOneMoreSession(sessions string) cost {
	const folder = "later"
	defer b.discard(folder)
	maker, added := synth.New(3), 0
	return median(repeats, func() cost {
		added++
		name := fmt.Sprintf("%s/%d.jsonl", folder, added)
		b.writeSession(name, maker, synth.Session{Cwd: "/projetos/p", Bytes: megabyte})
		return b.run("--sessoes", sessions, "--sessoes", b.path(folder))
	})
}

// sessions returns the folder to read, and the size of its transcripts.
func (b bench) sessions() (folder string, total int) {
	if b.realSessions == "" {
		return b.path("sessions"), b.writeSessions("sessions", gigabyte)
	}
	folder = fsx.Abs(b.realSessions)
	check(filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		if err == nil && filepath.Ext(path) == ".jsonl" {
			total += int(info.Size())
		}
		return err
	}))
	return folder, total
}

// writeSessions fills a folder with sessions of 50 kB to 1.6 MB, a third of them Codex's, and returns their size.
func (b bench) writeSessions(folder string, atLeast int) int {
	const projects = 190
	maker := synth.New(2)
	total := 0
	for i := 0; total < atLeast; i++ {
		total += b.writeSession(fmt.Sprintf("%s/p%d/%d.jsonl", folder, i%projects, i), maker, synth.Session{
			Cwd:   fmt.Sprint("/projetos/p", i%projects),
			Codex: i%3 == 0,
			Bytes: 50 * kilobyte << (i % 6),
		})
	}
	return total
}

func (b bench) writeSession(name string, maker *synth.Maker, session synth.Session) (size int) {
	var transcript bytes.Buffer
	check(maker.Transcript(&transcript, session))
	b.write(name, transcript.Bytes())
	return transcript.Len()
}

// huge measures one very long session: a first read, a read after it grew, and the SessionEnd hook.
func (b bench) huge() {
	const name = "huge/session.jsonl"
	b.write(name, nil)
	defer b.discard("huge")
	transcript := b.path(name)

	grow(transcript, synth.Session{Cwd: "/projetos/p", Bytes: 500 * megabyte, HugeLine: 50 * megabyte})
	row("one 500 MB transcript with a 50 MB line", "%s", b.firstRun(slowRepeats, "--sessoes", b.path("huge")))

	grow(transcript, synth.Session{Cwd: "/projetos/p", Bytes: megabyte})
	row("the same after it grew by 1 MB", "%s", b.run("--sessoes", b.path("huge")))

	b.write("end.json", fmt.Appendf(nil, `{"hook_event_name":"SessionEnd","transcript_path":%q}`, transcript))
	end := b.measure(b.path("end.json"), b.path("jardim-gancho"))
	row("SessionEnd hook on that transcript", "%.0f ms", end.milliseconds())
	b.measure("", b.path("jardim"), "retro", transcript) // gives the detached retro time to finish
}

func grow(transcript string, session synth.Session) {
	file, err := os.OpenFile(transcript, os.O_APPEND|os.O_WRONLY, 0)
	check(err)
	check(synth.New(uint64(session.Bytes)).Transcript(file, session))
	check(file.Close())
}
