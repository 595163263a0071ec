package condition

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

const (
	journalFolder = "diarios" // in the data folder
	journalLife   = 7 * 24 * time.Hour
	journalText   = 2000      // of one step
	journalBytes  = 256 << 10 // read from a journal's end: about a thousand steps
	recentBytes   = 32 << 20  // read from a transcript's end: hours of work
)

// Journal is the hook's own account of a session's steps. Each is one appended line, so parallel hooks need no lock.
type Journal struct{ path string }

// JournalOf returns the journal that the names identify.
func JournalOf(dirs config.Dirs, names ...string) Journal {
	return Journal{dirs.InData(journalFolder, text.ID(16, names...)+".jsonl")}
}

// ForgetJournals deletes every session's journal. A session in progress is then judged by its transcript.
func ForgetJournals(dirs config.Dirs) error { return os.RemoveAll(dirs.InData(journalFolder)) }

type entry struct {
	Time    int64           `json:"hora"` // in nanoseconds, so that no two lines are the same
	Kind    record.StepKind `json:"tipo"`
	Call    string          `json:"chamada"`
	Tool    string          `json:"ferramenta"`
	Text    string          `json:"texto"`
	Cwd     string          `json:"cwd"`
	Outcome record.Outcome  `json:"resultado"`
}

// Add records a step, redacted.
func (j Journal) Add(step record.Step) error {
	if !fsx.IsFile(j.path) {
		fsx.RemoveOlder(filepath.Dir(j.path), journalLife)
	}
	line, err := json.Marshal(entry{
		Time: time.Now().UnixNano(), Kind: step.Kind, Call: step.CallID, Tool: step.Tool,
		Text: text.Cut(redact.Text(step.Text), journalText), Cwd: step.Cwd, Outcome: step.Outcome,
	})
	if err != nil {
		return err
	}
	return fsx.Append(j.path, append(line, '\n'))
}

// Steps yields the latest steps, newest first.
func (j Journal) Steps() iter.Seq[record.Step] {
	return func(yield func(record.Step) bool) {
		for _, line := range slices.Backward(bytes.Split(j.end(), []byte("\n"))) {
			e := jsonscan.Value(line)
			if !e.Get("resultado").IsString() { // the line was cut
				continue
			}
			step := record.Step{
				Key: text.Hash(string(line)), Kind: record.StepKind(e.Get("tipo").Text()),
				CallID: e.Get("chamada").Text(), Tool: e.Get("ferramenta").Text(), Text: e.Get("texto").Text(),
				Cwd: e.Get("cwd").Text(), Outcome: record.Outcome(e.Get("resultado").Text()),
			}
			if !yield(step) {
				return
			}
		}
	}
}

func (j Journal) end() []byte {
	file, err := fsx.Open(j.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	data := make([]byte, min(size, journalBytes))
	read, _ := file.ReadAt(data, size-int64(len(data)))
	return data[:read]
}

// Transcript reads the steps at the end of a transcript, oldest first.
func Transcript(path string) (steps []record.Step, readable bool) {
	file, err := fsx.Open(path)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	var session transcript.Session
	if info, err := file.Stat(); err == nil && info.Size() > recentBytes {
		session.Meta, _ = agent.Sniff(transcript.Origin{}, file)
		_, _ = file.Seek(-recentBytes, io.SeekEnd)
	}
	if err := agent.Read(&session, file); err != nil || session.Agent == "" {
		return nil, false
	}
	return session.Steps, true
}

// TranscriptSteps is Transcript as an account for a Situation. The file is read when it is first needed.
func TranscriptSteps(path string) iter.Seq[record.Step] {
	read := sync.OnceValues(func() ([]record.Step, bool) { return Transcript(path) })
	return func(yield func(record.Step) bool) {
		steps, _ := read()
		for _, step := range slices.Backward(steps) {
			if !yield(step) {
				return
			}
		}
	}
}
