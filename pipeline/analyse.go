package pipeline

import (
	"cmp"
	"errors"
	"slices"

	"jardim/cluster"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/source"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/setup/config"
	"jardim/internal/verify/proof"
	"jardim/report"
)

// lastRun lets the commands that follow a report see the same groups.
type lastRun struct {
	Scope
	Date      string  `json:"data"`
	Threshold float64 `json:"limite"`
}

// analyse runs every stage after extraction. tests are the test files under the roots.
func (t *terrain) analyse(m *memory, tests []string, o *snapshot.Snapshot) error {
	g := t.garden
	t.gather(slices.DeleteFunc(slices.Clone(m.sources), func(src *source.Source) bool { return !t.covers(src) }), o)
	for _, folder := range t.Imports {
		if err := importFrom(folder, m.forgotten, o); err != nil {
			return err
		}
	}
	if err := g.group(o, m.identities); err != nil {
		return err
	}
	if err := m.saveIdentities(); err != nil {
		return err
	}
	existing, faults := rules.Load(g.Dirs)
	o.Warnings = append(o.Warnings, faults...)
	if err := g.guard(o, existing); err != nil {
		return err
	}
	tested, proven := proof.Lessons(g.Dirs, tests, t.realRoots)
	for _, each := range o.Groups {
		for _, id := range append(slices.Clip(each.Aliases), each.ID) {
			each.Shield.Proven = each.Shield.Proven || proven[id]
			each.Shield.Tested = each.Shield.Tested || tested[id] || proven[id]
		}
	}
	g.rank(o)
	var err error
	if o.Gates, err = gate.Load(g.Dirs); err != nil {
		o.Warnings = append(o.Warnings, asWarning(g.Dirs.InConfig(gate.File), err))
	}
	rejected, err := approval.Desk{Dirs: g.Dirs}.Rejections()
	o.Proposals = report.Propose(o, existing, rejected)
	slices.SortStableFunc(o.Warnings, func(a, b text.Warning) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return err
}

func asWarning(file string, err error) text.Warning {
	if warning, placed := errors.AsType[text.Warning](err); placed {
		return warning
	}
	return text.Warning{File: file, Message: err.Error()}
}

func (g *Garden) group(o *snapshot.Snapshot, identities *group.Identities) error {
	decisions, err := g.Decisions()
	if err != nil {
		return err
	}
	slices.SortStableFunc(o.Records, func(a, b *record.Record) int {
		if a.File != b.File {
			return cmp.Compare(a.File, b.File)
		}
		return a.Line - b.Line
	})
	o.Groups = cluster.Group(o.Records, cluster.Options{Knowledge: g.knowledge, Threshold: g.Settings.Threshold, Decisions: decisions, Identities: identities})
	return nil
}

func (g *Garden) rank(o *snapshot.Snapshot) {
	cluster.Rank(o.Groups, g.knowledge, o.Today)
	o.Recurrence = cluster.Measure(o.Groups, o.Today)
}

// Latest analyses the store again as the last run saw it, with today's decisions and rules.
func (g *Garden) Latest() (*snapshot.Snapshot, error) {
	if !fsx.IsFile(g.Dirs.InData(config.LastRunFile)) {
		return nil, errors.New("there are no groups yet: run `jardim run` first")
	}
	var last lastRun
	if err := datafile.ReadJSON(g.Dirs.InData(config.LastRunFile), &last); err != nil {
		return nil, err
	}
	m, err := g.remember()
	if err != nil {
		return nil, err
	}
	defer m.Close()
	then := *g
	then.Today, then.Settings.Threshold = max(g.Today, last.Date), cmp.Or(last.Threshold, g.Settings.Threshold)
	last.Imports = slices.DeleteFunc(last.Imports, func(folder string) bool { return !fsx.IsDir(folder) })
	t := then.survey(last.Scope)
	o := then.newOverview(last.key(), t.places())
	for _, warning := range m.Warnings {
		g.warn(warning)
	}
	return o, t.analyse(m, nil, o)
}
