// Package decisions keeps what the user decided about groups, in a file that
// they may also edit by hand.
package decisions

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
	"jardim/internal/model/group"
	"jardim/internal/setup/config"
)

// Book is the user's file of decisions.
type Book struct {
	Dirs  config.Dirs
	Today string
}

func (b Book) path() string { return b.Dirs.InConfig(config.DecisionsFile) }

// All returns the decisions, oldest first.
func (b Book) All() ([]group.Decision, error) {
	var all []group.Decision
	err := datafile.ReadJSON(b.path(), &all)
	return all, err
}

// Undo removes a decision: the one with this id, the last about this group, or with "" the last of all.
func (b Book) Undo(id string) (undone group.Decision, err error) {
	err = b.edit(func(doc *jsonedit.Document, all []group.Decision) error {
		for i, decision := range slices.Backward(all) {
			if id == "" || mentions(decision, id) {
				undone = decision
				doc.Remove(doc.Root(), doc.Root().Children()[i])
				return nil
			}
		}
		return errors.New("there is no such decision to undo; `jardim grupos decisoes` lists them")
	})
	return undone, err
}

func mentions(decision group.Decision, id string) bool {
	return decision.ID == id || slices.Contains(decision.Groups, id) || slices.Contains(decision.Records, id)
}

func (b Book) add(decision group.Decision) (group.Decision, error) {
	decision.Date = b.Today
	err := b.edit(func(doc *jsonedit.Document, all []group.Decision) error {
		decision.ID = freeID(all)
		return jsonedit.Add(doc, decision)
	})
	return decision, err
}

func freeID(all []group.Decision) string {
	for n := len(all) + 1; ; n++ {
		id := fmt.Sprintf("d%d", n)
		if !slices.ContainsFunc(all, func(d group.Decision) bool { return d.ID == id }) {
			return id
		}
	}
}

// edit changes the file under its lock, and keeps the user's own layout.
func (b Book) edit(change func(doc *jsonedit.Document, all []group.Decision) error) error {
	unlock, err := fsx.Lock(b.Dirs.InData("decisoes.lock"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer unlock()
	all, err := b.All()
	if err != nil {
		return err
	}
	doc, err := jsonedit.Open(b.path(), "[]")
	if err != nil {
		return err
	}
	if err := change(doc, all); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}
