package review

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/rules"
	"jardim/internal/rules/trust"
)

const stepsKept = 100

// decisionFiles are the JSON lists that a decision may change.
var decisionFiles = []string{
	rules.File, rules.LiftsFile, config.RejectionsFile, config.GatesFile, config.DecisionsFile, trust.File,
}

// step is one decision, as the entries that it changed. The keys are stored.
type step struct {
	Kind    stepKind `json:"tipo"`
	Names   []string `json:"nomes,omitempty"`
	Changes []change `json:"mudancas"`
}

// stepKind says what was decided. The values are stored.
type stepKind string

const (
	approved    stepKind = "aprovar"
	rejected    stepKind = "rejeitar"
	switchedOff stepKind = "desligar"
	lifted      stepKind = "liberar"
	gateSet     stepKind = "portao"
	trusted     stepKind = "confiar"
	onGroups    stepKind = "grupos"
)

// change is an entry that was added, removed or rewritten.
type change struct {
	File   string `json:"arquivo"`
	ID     string `json:"id,omitempty"`
	Before string `json:"antes,omitempty"`  // its text, or "" if it was added
	After  string `json:"depois,omitempty"` // its fingerprint, or "" if it was removed
}

// record makes a decision, and notes what it changed. That is noted even if it fails half way.
// A decision made inside another is part of it.
func (s *Session) record(kind stepKind, names []string, decide func() error) error {
	if s.isRecording {
		return decide()
	}
	s.isRecording = true
	defer func() { s.isRecording = false }()

	var outcome error
	err := s.editJournal(func(steps []step) ([]step, error) {
		before := map[string][]datafile.Node{}
		for _, file := range decisionFiles {
			before[file] = s.entriesOf(file)
		}
		outcome = decide()
		made := step{Kind: kind, Names: names}
		for _, file := range decisionFiles {
			made.Changes = append(made.Changes, changesIn(file, before[file], s.entriesOf(file))...)
		}
		if len(made.Changes) > 0 {
			steps = append(steps, made)
		}
		return steps[max(0, len(steps)-stepsKept):], nil
	})
	return cmp.Or(outcome, err)
}

// editJournal holds a lock meanwhile, so that two commands' changes are never taken for one's.
func (s *Session) editJournal(edit func([]step) ([]step, error)) error {
	unlock, err := fsx.Lock(s.garden.Dirs.InData("desfazer.lock"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer unlock()

	path := s.garden.Dirs.InConfig(config.UndoFile)
	var steps []step
	if err := datafile.ReadJSON(path, &steps); err != nil {
		return fmt.Errorf("%w; it only serves `jardim desfazer`, and may be deleted", err)
	}
	steps, outcome := edit(steps)
	if len(steps) == 0 {
		return cmp.Or(outcome, fsx.Remove(path))
	}
	return cmp.Or(outcome, datafile.WriteJSON(path, steps, fsx.Private))
}

// entriesOf returns none of a file that cannot be read. No decision changes such a file.
func (s *Session) entriesOf(file string) []datafile.Node {
	doc, err := datafile.EditJSON(s.garden.Dirs.InConfig(file), "[]")
	if err != nil {
		return nil
	}
	return doc.Root().Children()
}

func idOf(entry datafile.Node) string { return entry.Value.Get("id").Text() }

// fingerprint is the same however the entry is indented.
func fingerprint(entry []byte) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, entry) // it is part of a valid document
	return text.ID(16, compact.String())
}

// changesIn takes an entry that went and one that came under the same id for one that was rewritten.
func changesIn(file string, before, after []datafile.Node) (changes []change) {
	for _, entry := range onlyIn(after, before) {
		changes = append(changes, change{File: file, ID: idOf(entry), After: fingerprint(entry.Value)})
	}
	for _, entry := range onlyIn(before, after) {
		id := idOf(entry)
		at := slices.IndexFunc(changes, func(c change) bool { return c.ID == id && c.Before == "" })
		if at < 0 {
			at, changes = len(changes), append(changes, change{File: file, ID: id})
		}
		changes[at].Before = string(entry.Value)
	}
	return changes
}

func onlyIn(entries, others []datafile.Node) []datafile.Node {
	unmatched := map[string]int{}
	for _, other := range others {
		unmatched[string(other.Value)]++
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry datafile.Node) bool {
		unmatched[string(entry.Value)]--
		return unmatched[string(entry.Value)] >= 0
	})
}
