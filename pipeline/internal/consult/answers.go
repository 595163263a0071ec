package consult

import (
	"maps"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/group"
)

// Answers keeps the model's answers.
type Answers struct{ Dirs config.Dirs }

func (s Answers) path() string { return s.Dirs.InData(config.AnswersFile) }

// Load returns the answers so far.
func (s Answers) Load() (opinions group.Opinions, err error) {
	err = datafile.ReadJSON(s.path(), &opinions)
	return opinions, err
}

// Change replaces the answers under a lock. If change fails, nothing is written.
func (s Answers) Change(change func(group.Opinions) (group.Opinions, error)) error {
	unlock, err := fsx.Lock(s.Dirs.InData("consulta.lock"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer unlock()
	opinions, err := s.Load()
	if err != nil {
		return err
	}
	opinions, err = change(opinions)
	if err != nil {
		return err
	}
	return datafile.WriteJSON(s.path(), opinions, fsx.Private)
}

// Clear forgets every answer.
func (s Answers) Clear() error { return fsx.Remove(s.path()) }

// Keep forgets what was said of any record but these.
func (s Answers) Keep(ids map[string]bool) error {
	if !fsx.IsFile(s.path()) {
		return nil
	}
	isGone := func(id string) bool { return !ids[id] }
	return s.Change(func(o group.Opinions) (group.Opinions, error) {
		maps.DeleteFunc(o.Causes, func(id, _ string) bool { return isGone(id) })
		for i := range o.Parts {
			o.Parts[i] = slices.DeleteFunc(o.Parts[i], isGone)
		}
		o.Parts = slices.DeleteFunc(o.Parts, func(part []string) bool { return len(part) == 0 })
		o.Cards = slices.DeleteFunc(o.Cards, func(c group.Card) bool { return slices.ContainsFunc(c.Records, isGone) })
		return o, nil
	})
}
