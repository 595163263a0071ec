package history

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// Places are the folders that runs start from.
type Places struct {
	Roots    []string `json:"raizes,omitempty"`
	Sessions []string `json:"sessoes,omitempty"`
	Agents   []string `json:"agentes,omitempty"` // the agents' own transcript folders
}

// With returns the places of both.
func (p Places) With(more Places) Places {
	union := func(a, b []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
	}
	return Places{
		Roots:    union(p.Roots, more.Roots),
		Sessions: union(p.Sessions, more.Sessions),
		Agents:   union(p.Agents, more.Agents),
	}
}

// MoveCheck tells the evidence that a moved folder hides from the evidence that is only outside this run's folders.
type MoveCheck struct {
	Before, Now Places
	Known       Moves
	ConfigFile  string
}

// move is a guess at where a folder went. now is "" if there is no guess.
type move struct{ old, now string }

type loss struct{ sessions, records, commands int }

// Warnings says, for each folder that seems to have moved, how much of the unseen sources it hides.
func (s MoveCheck) Warnings(unseen []*record.Source) []text.Warning {
	losses := map[move]loss{}
	counted := map[string]bool{}
	for _, src := range unseen {
		m := s.moveOf(src)
		if m.old == "" || s.isGoneForGood(m.old) {
			continue
		}
		losses[m] = losses[m].with(src, counted)
	}
	var warnings []text.Warning
	for _, m := range slices.SortedFunc(maps.Keys(losses), func(a, b move) int { return cmp.Compare(a.old, b.old) }) {
		const format = "%d stored record(s) and %d command(s), of %d session(s), are out of view, as this folder has " +
			`moved or is gone. To get them back, put %q = %q under [movidas] in %s; with "" as the new folder, ` +
			"this is not said again"
		l := losses[m]
		message := fmt.Sprintf(format,
			l.records, l.commands, l.sessions, m.old, cmp.Or(m.now, "NEW FOLDER"), s.ConfigFile)
		warnings = append(warnings, text.Warning{File: m.old, Message: message})
	}
	return warnings
}

// with adds a source's counts, without what was already counted in a copy of it.
func (l loss) with(src *record.Source, counted map[string]bool) loss {
	add := func(total *int, id string) {
		if !counted[id] {
			counted[id] = true
			*total++
		}
	}
	add(&l.sessions, cmp.Or(src.Parent, src.ID, src.Path))
	for i := range src.Records {
		add(&l.records, src.Records[i].ID)
	}
	for i := range src.Steps {
		if step := &src.Steps[i]; step.Kind == record.ShellCall {
			add(&l.commands, record.StepID(step.Key))
		}
	}
	return l
}

func (s MoveCheck) isGoneForGood(folder string) bool {
	old := s.Known.deepest(folder)
	return old != "" && s.Known[old] == ""
}

func (s MoveCheck) moveOf(src *record.Source) move {
	if len(src.Steps) == 0 {
		return move{} // a lesson file is read again wherever it is
	}
	if folder := fsx.Deepest(s.Before.Sessions, src.Path); folder != "" {
		return vanished(folder, s.Now.Sessions)
	}
	if folder := fsx.Deepest(s.Before.Roots, src.Path); folder != "" {
		return s.projectMove(src.Path, folder)
	}
	if len(s.Now.Agents) == 0 {
		return move{}
	}
	if folder := fsx.Deepest(s.Before.Agents, src.Path); folder != "" && !slices.Contains(s.Now.Agents, folder) {
		return guess(folder, s.Now.Agents)
	}
	project := cmp.Or(src.Home, src.Cwd)
	return s.projectMove(project, fsx.Deepest(s.Before.Roots, project))
}

// projectMove guesses where a path in a former root went. A project that was only deleted is no move.
func (s MoveCheck) projectMove(path, root string) move {
	if root == "" || fsx.Deepest(s.Now.Roots, path) != "" {
		return move{}
	}
	name, _, _ := strings.Cut(strings.TrimLeft(filepath.ToSlash(path[len(root):]), "/"), "/")
	project := filepath.Join(root, name)
	for _, now := range s.Now.Roots {
		if !fsx.IsDir(project) && fsx.IsDir(filepath.Join(now, name)) {
			return widened(move{old: project, now: filepath.Join(now, name)})
		}
	}
	return vanished(root, s.Now.Roots)
}

// vanished guesses where a folder that no longer exists went, among the others of its kind that this run reads.
func vanished(folder string, others []string) move {
	if len(others) == 0 || fsx.IsDir(folder) {
		return move{}
	}
	return guess(folder, others)
}

// guess picks the folder of the same name, or the only one.
func guess(folder string, others []string) move {
	for _, now := range others {
		if len(others) == 1 || filepath.Base(now) == filepath.Base(folder) {
			return widened(move{old: folder, now: now})
		}
	}
	return move{old: folder}
}

// widened goes up while the parent folder is gone or empty, so that one line of the config covers a whole root or home.
func widened(m move) move {
	for filepath.Base(m.old) == filepath.Base(m.now) {
		above := move{old: filepath.Dir(m.old), now: filepath.Dir(m.now)}
		left, _ := os.ReadDir(above.old)
		if len(left) > 0 || above.old == m.old {
			break
		}
		m = above
	}
	return m
}
