// Package decisions keeps what the user decided about groups, in a file that
// they may also edit by hand.
package decisions

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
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

// Warnings names the decisions that do nothing, because a hand has mistyped them.
func (b Book) Warnings() []text.Warning {
	all, _ := b.All() // whoever needs them reports a file that cannot be read
	content, _ := fsx.Read(b.path())
	lineOf := func(value string) int {
		before, _, found := strings.Cut(text.Decode(content), strconv.Quote(value))
		if !found {
			return 0
		}
		return 1 + strings.Count(before, "\n")
	}
	actions := []group.Action{
		group.Join, group.Split, group.Distinct, group.Ignore, group.Resolve, group.Snooze,
		group.Correction, group.NoCorrection,
	}
	var warnings []text.Warning
	for _, d := range all {
		var fault string
		switch {
		case !slices.Contains(actions, d.Action):
			fault = fmt.Sprintf("its acao is %q, which is none of %s", d.Action, actions)
		case d.Action == group.Snooze && record.ParseDay(d.Until).IsZero():
			fault = fmt.Sprintf("its ate is %q, which is no date as AAAA-MM-DD", d.Until)
		case len(d.Records) == 0:
			fault = "it has no registros"
		default:
			continue
		}
		message := fmt.Sprintf("decision %s does nothing: %s", d.ID, fault)
		warnings = append(warnings, text.Warning{File: b.path(), Line: lineOf(d.ID), Message: message})
	}
	return warnings
}

// Undo removes a decision: the one with this id, the last about this group, or with "" the last of all.
func (b Book) Undo(id string) (undone group.Decision, err error) {
	err = b.edit(func(doc *datafile.Document, all []group.Decision) error {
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

// LastDecided returns when a decision was last made or undone.
func (b Book) LastDecided() time.Time {
	info, err := os.Stat(b.path())
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func mentions(decision group.Decision, id string) bool {
	return decision.ID == id || slices.Contains(decision.Groups, id) || slices.Contains(decision.Records, id)
}

func (b Book) add(decision group.Decision) (group.Decision, error) {
	decision.Date = b.Today
	err := b.edit(func(doc *datafile.Document, all []group.Decision) error {
		decision.ID = freeID(all)
		return datafile.Add(doc, decision)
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
func (b Book) edit(change func(doc *datafile.Document, all []group.Decision) error) error {
	unlock, err := fsx.Lock(b.Dirs.InData("decisoes.lock"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer unlock()
	all, err := b.All()
	if err != nil {
		return err
	}
	doc, err := datafile.EditJSON(b.path(), "[]")
	if err != nil {
		return err
	}
	if err := change(doc, all); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}
