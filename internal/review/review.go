// Package review is where the user decides: on proposals, rules, gates and groups. It asks at a terminal,
// says what each answer did, and keeps every decision so that it can be undone.
package review

import (
	"sync"

	"jardim/internal/model/describe"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/internal/store/decisions"
	"jardim/pipeline"
)

// Session is one command's talk with the user. What is approved is what was shown, whatever a run offers meanwhile.
type Session struct {
	Terminal
	garden *pipeline.Garden
	latest func() (*snapshot.Snapshot, error) // made when a replay first needs it

	isRecording, remindedToInstall bool
}

// New starts a session.
func New(terminal Terminal, garden *pipeline.Garden) *Session {
	return &Session{Terminal: terminal, garden: garden, latest: sync.OnceValues(garden.Latest)}
}

func (s *Session) proposals() approval.Proposals { return approval.Proposals{Dirs: s.garden.Dirs} }

func (s *Session) decisions() decisions.File {
	return decisions.File{Dirs: s.garden.Dirs, Today: s.garden.Today}
}

func (s *Session) t(key string, args ...any) string { return s.garden.Language().T(key, args...) }

// tell prints a message in the user's language.
func (s *Session) tell(key string, args ...any) { s.Say(s.t(key, args...)) }

func (s *Session) describe() describe.Describer { return describe.OnTerminal(s.garden.Language()) }
