package agent

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/model/record"
)

// Read adds the rest of a transcript to a session. r must be positioned at the session's cursor.
func Read(session *transcript.Session, r io.Reader) error {
	return transcript.Read(session, r, formats())
}

// ReadAs is Read for a log whose agent Sniff has identified. It does not try the other agents' readers.
func ReadAs(name string, session *transcript.Session, r io.Reader) error {
	if sniffed, known := Named(name); known {
		return transcript.Read(session, r, []transcript.Format{sniffed})
	}
	return Read(session, r)
}

// Sniff reads only the head of a file. Agent is "" if it is no transcript.
func Sniff(origin transcript.Origin, r io.Reader) (record.Meta, error) {
	return transcript.Sniff(origin, r, formats())
}

func formats() []transcript.Format {
	all := make([]transcript.Format, len(registry))
	for i, a := range registry {
		all[i] = a
	}
	return all
}

// IsLog reports whether a file's name may be a transcript's.
func IsLog(name string) bool { return transcript.IsLog(name) }

// Unsupported returns the reason if a file of this name is a log that jardim cannot read, or "".
func Unsupported(name string) string {
	return cmp.Or(collect(func(a Agent) string { return a.Unsupported(name) })...)
}

// SubagentLogs returns the transcripts that a session's subagents wrote beside its own.
func SubagentLogs(path string) (files []string) {
	for _, a := range registry {
		files = append(files, a.SubagentLogs(path)...)
	}
	return files
}

// LogPlaces returns the folders and databases that an agent writes its logs to, given its own folder.
func LogPlaces(a Agent, folder string) (places []string) {
	logs := a.Profile().Logs
	names := strings.Fields(string(logs.Folders))
	if moved := os.Getenv(logs.Variable); moved != "" {
		names = append(names, moved)
	}
	if logs.Setting != "" {
		names = append(names, profile.PathIn(filepath.Join(folder, "settings.json"), logs.Setting))
	}
	for _, name := range names {
		switch {
		case name == "":
		case filepath.IsAbs(name) || strings.HasPrefix(name, "~"):
			places = append(places, fsx.Abs(name))
		case strings.Contains(name, "*"):
			found, _ := fs.Glob(os.DirFS(folder), name) // the profiles' globs are valid
			for _, match := range found {
				places = append(places, filepath.Join(folder, match))
			}
		default:
			places = append(places, filepath.Join(folder, name))
		}
	}
	return places
}
