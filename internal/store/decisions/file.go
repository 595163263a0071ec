// Package decisions keeps what the user decided about groups, in a file that
// they may also edit by hand.
package decisions

import (
	"fmt"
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

// File is the user's file of decisions.
type File struct {
	Dirs  config.Dirs
	Today string
}

func (f File) path() string { return f.Dirs.InConfig(config.DecisionsFile) }

// All returns the decisions, oldest first.
func (f File) All() ([]group.Decision, error) {
	var all []group.Decision
	err := datafile.ReadJSON(f.path(), &all)
	return all, err
}

// Warnings names the decisions that do nothing, because they were mistyped.
func (f File) Warnings() []text.Warning {
	all, _ := f.All() // the stages that need them report a file that cannot be read
	content, _ := fsx.Read(f.path())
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
		warnings = append(warnings, text.Warning{File: f.path(), Line: lineOf(d.ID), Message: message})
	}
	return warnings
}

// Undo removes a decision: the one with this id, the last about this group, or with "" the last of all.
func (f File) Undo(id string) (undone group.Decision, found bool, err error) {
	err = f.edit(func(doc *datafile.Document, all []group.Decision) error {
		for i, decision := range slices.Backward(all) {
			if id == "" || mentions(decision, id) {
				undone, found = decision, true
				doc.Remove(doc.Root(), doc.Root().Children()[i])
				return nil
			}
		}
		return nil
	})
	return undone, found, err
}

func mentions(decision group.Decision, id string) bool {
	return decision.ID == id || slices.Contains(decision.Groups, id) || slices.Contains(decision.Records, id)
}

// Find returns the decision with an id, or one that has only the id.
func (f File) Find(id string) group.Decision {
	all, _ := f.All()
	if at := slices.IndexFunc(all, func(d group.Decision) bool { return d.ID == id }); at >= 0 {
		return all[at]
	}
	return group.Decision{ID: id}
}

// Add keeps a decision, and returns it with its id and today's date.
func (f File) Add(decision group.Decision) (group.Decision, error) {
	decision.Date = f.Today
	err := f.edit(func(doc *datafile.Document, all []group.Decision) error {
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
func (f File) edit(change func(doc *datafile.Document, all []group.Decision) error) error {
	unlock, err := fsx.Lock(f.Dirs.InData("decisoes.lock"), time.Minute, nil)
	if err != nil {
		return err
	}
	defer unlock()
	all, err := f.All()
	if err != nil {
		return err
	}
	doc, err := datafile.EditJSON(f.path(), "[]")
	if err != nil {
		return err
	}
	if err := change(doc, all); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}
