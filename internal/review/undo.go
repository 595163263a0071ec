package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/report"
)

var errNothingToUndo = errors.New("there is no such decision to undo; " +
	"`jardim grupos decisoes` and `jardim ganchos listar` show what stands")

// Undo takes back the latest decision of any kind. With a name, it takes the latest about that decision,
// group, record, rule or proposal.
func (s *Session) Undo(name string) error {
	return s.editJournal(func(steps []step) ([]step, error) {
		for i := len(steps) - 1; i >= 0; i-- {
			undone, rest := steps[i].split(name)
			if len(undone.Changes) == 0 {
				continue
			}
			changed, err := s.revert(undone)
			if err != nil && !errors.Is(err, errEdited) {
				return steps, err
			}
			steps[i] = rest
			if len(rest.Changes) == 0 {
				steps = slices.Delete(steps, i, i+1)
			}
			if changed || err != nil {
				return steps, err
			}
		}
		// The journal knows no decision by its group, nor one that is older than it or was written by hand.
		return steps, s.undoOnGroups(name)
	})
}

// split parts the changes that are about a name from the rest. With "" all are.
func (st step) split(name string) (about, rest step) {
	about, rest = step{Kind: st.Kind, Names: st.Names}, step{Kind: st.Kind}
	isAllAboutIt := name == "" || slices.Equal(st.Names, []string{name})
	if !isAllAboutIt {
		about.Names = []string{name}
		rest.Names = slices.DeleteFunc(slices.Clone(st.Names), func(other string) bool { return other == name })
	}
	for _, c := range st.Changes {
		if isAllAboutIt || c.ID == name {
			about.Changes = append(about.Changes, c)
		} else {
			rest.Changes = append(rest.Changes, c)
		}
	}
	return about, rest
}

func (s *Session) undoOnGroups(name string) error {
	undone, found, err := s.decisions().Undo(name)
	if err != nil || !found {
		return cmp.Or(err, errNothingToUndo)
	}
	s.tell("undone.grupos", report.DecisionLine(undone))
	return nil
}

// errEdited is a decision whose entry the user has since changed by hand.
var errEdited = errors.New("has been edited since, so it was left as it is; " +
	"another `jardim desfazer` goes on to the decision before it")

// revert changes no file unless it can undo the whole step. changed is false if that was undone already.
func (s *Session) revert(st step) (changed bool, err error) {
	about := text.Cut(text.Line(strings.Join(st.Names, " ")), group.QuoteLimit)
	var docs []*datafile.Document
	for _, file := range decisionFiles {
		changes := slices.DeleteFunc(slices.Clone(st.Changes), func(c change) bool { return c.File != file })
		if len(changes) == 0 {
			continue
		}
		doc, err := datafile.EditJSON(s.garden.Dirs.InConfig(file), "[]")
		if err != nil {
			return false, err
		}
		if st.Kind == onGroups {
			about = report.DecisionLine(s.decisions().Find(changes[0].ID))
		}
		if err := revertIn(doc, changes); err != nil {
			return false, err
		}
		docs, changed = append(docs, doc), changed || doc.Changed()
	}
	for _, doc := range docs {
		if err := doc.Save(fsx.Shared); err != nil {
			return false, err
		}
	}
	if changed {
		s.tell("undone."+string(st.Kind), about)
	}
	return changed, nil
}

func revertIn(doc *datafile.Document, changes []change) error {
	root := doc.Root()
	entries := root.Children()
	var added []datafile.Node
	var removed []json.RawMessage
	for _, c := range changes {
		namesakes := slices.DeleteFunc(slices.Clone(entries), func(e datafile.Node) bool { return idOf(e) != c.ID })
		find := func(wanted string) int {
			return slices.IndexFunc(namesakes, func(e datafile.Node) bool { return fingerprint(e.Value) == wanted })
		}
		switch at := find(c.After); {
		case at >= 0 && c.Before == "":
			added = append(added, namesakes[at])
		case at >= 0:
			if err := doc.Replace(namesakes[at], c.Before); err != nil {
				return err
			}
		case find(fingerprint([]byte(c.Before))) >= 0: // it was undone by other means
		case c.ID != "" && len(namesakes) > 0:
			return fmt.Errorf("%s: %s %w", doc.Path, c.ID, errEdited)
		case c.After == "":
			removed = append(removed, json.RawMessage(c.Before))
		}
	}
	doc.Remove(root, added...)
	return datafile.Add(doc, removed...)
}
