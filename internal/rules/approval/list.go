package approval

import (
	"fmt"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/rules"
)

const (
	lockFile     = "ganchos.lock"
	lockPatience = time.Minute
)

// A listEdit changes one of the user's lists. entry is the one that it is about, whose Value is nil if there is none.
type listEdit func(doc *datafile.Document, entry datafile.Node) error

// A fileEdit changes any number of a list's entries.
type fileEdit func(doc *datafile.Document) error

// editList applies an edit to the rule with this id.
func (d Proposals) editList(id string, edit listEdit) error {
	return d.editFile(rules.File, func(doc *datafile.Document) error { return edit(doc, lastWithID(doc, id)) })
}

// editFile applies an edit under the lock, and writes once.
func (d Proposals) editFile(file string, edit fileEdit) error {
	unlock, err := d.lock()
	if err != nil {
		return err
	}
	defer unlock()
	doc, err := datafile.EditJSON(d.Dirs.InConfig(file), "[]")
	if err != nil {
		return fmt.Errorf("%w; the file was left as it is", err)
	}
	if !doc.Root().Value.IsArray() {
		return fmt.Errorf("%s:1: not a JSON list; the file was left as it is", doc.Path)
	}
	if err := edit(doc); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}

func (d Proposals) lock() (unlock func(), err error) {
	return fsx.Lock(d.Dirs.InData(lockFile), lockPatience, nil)
}

func lastWithID(doc *datafile.Document, id string) datafile.Node {
	var last datafile.Node
	for _, entry := range doc.Root().Children() {
		if idOf(entry) == id {
			last = entry
		}
	}
	return last
}

func idOf(entry datafile.Node) string { return entry.Value.Get("id").Text() }

func exists(node datafile.Node) bool { return node.Value != nil }

// addAbsent appends the values whose ids the list lacks.
func addAbsent[T any](values []T, id func(T) string) fileEdit {
	return func(doc *datafile.Document) error {
		present := map[string]bool{}
		for _, entry := range doc.Root().Children() {
			present[idOf(entry)] = true
		}
		var absent []T
		for _, value := range values {
			if !present[id(value)] {
				present[id(value)] = true
				absent = append(absent, value)
			}
		}
		return datafile.Add(doc, absent...)
	}
}

func removeAll(ids map[string]bool) fileEdit {
	return func(doc *datafile.Document) error {
		stays := func(entry datafile.Node) bool { return !ids[idOf(entry)] }
		doc.Remove(doc.Root(), slices.DeleteFunc(doc.Root().Children(), stays)...)
		return nil
	}
}
