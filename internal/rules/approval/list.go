package approval

import (
	"fmt"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
)

const (
	lockFile     = "ganchos.lock"
	lockPatience = time.Minute
)

// A listEdit changes one of the user's lists. entry is the one that it is about, whose Value is nil if there is none.
type listEdit func(doc *jsonedit.Document, entry jsonedit.Node) error

// editList applies an edit to the entry with this id, under the lock.
func (d Desk) editList(file, id string, edit listEdit) error {
	unlock, err := fsx.Lock(d.Dirs.InData(lockFile), lockPatience, nil)
	if err != nil {
		return err
	}
	defer unlock()
	doc, err := jsonedit.Open(d.Dirs.InConfig(file), "[]")
	if err != nil {
		return fmt.Errorf("%w; the file was left as it is", err)
	}
	if !doc.Root().Value.IsArray() {
		return fmt.Errorf("%s:1: not a JSON list; the file was left as it is", doc.Path)
	}
	if err := edit(doc, lastWithID(doc, id)); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}

func lastWithID(doc *jsonedit.Document, id string) jsonedit.Node {
	var last jsonedit.Node
	for _, entry := range doc.Root().Children() {
		if idOf(entry) == id {
			last = entry
		}
	}
	return last
}

func idOf(entry jsonedit.Node) string { return entry.Value.Get("id").Text() }

func exists(node jsonedit.Node) bool { return node.Value != nil }

func addIfAbsent[T any](value T) listEdit {
	return func(doc *jsonedit.Document, entry jsonedit.Node) error {
		if exists(entry) {
			return nil
		}
		return jsonedit.Add(doc, value)
	}
}

func removeIfPresent(doc *jsonedit.Document, entry jsonedit.Node) error {
	if exists(entry) {
		doc.Remove(doc.Root(), entry)
	}
	return nil
}
