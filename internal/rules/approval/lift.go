package approval

import (
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/rules"
)

// Lift stops a rule from acting until some time.
func (d Proposals) Lift(id string, until time.Time) error {
	if len(d.Named(id, "")) == 0 {
		return noSuchRule(id)
	}
	return d.editFile(rules.LiftsFile, func(doc *datafile.Document) error {
		current, err := rules.ReadLifts(d.Dirs)
		if err != nil {
			return err
		}
		stays := func(entry datafile.Node) bool { return idOf(entry) != id && current.Has(idOf(entry)) }
		doc.Remove(doc.Root(), slices.DeleteFunc(doc.Root().Children(), stays)...)
		return datafile.Add(doc, rules.Lift{ID: id, Until: until})
	})
}
