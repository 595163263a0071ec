package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/doctor"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/effect"
	"jardim/internal/verify/proof"
)

// judge finds the active rules and gates, and each group's shield by the group's id. tests are the test files in the
// roots.
func (r *run) judge(
	evidence snapshot.Evidence, groups []*group.Group, tests []string,
) (snapshot.Protections, map[string]group.Shield, error) {
	dirs := r.garden.Dirs
	existing, faults := rules.Load(dirs)
	existing = slices.DeleteFunc(existing, func(rule *rules.Compiled) bool {
		return rule.ID == rules.UserOnly // it guards against no mistake
	})
	r.warn(faults...)
	r.warn(r.strayScopes(existing, evidence)...)
	hits, err := r.hits()
	if err != nil {
		return snapshot.Protections{}, nil, err
	}
	lifts, err := hooklog.Read(dirs, hooklog.Lifts)
	if err != nil {
		return snapshot.Protections{}, nil, err
	}
	hook := doctor.NewCoverage(dirs)
	watch := effect.Watch{
		Today:     r.frame.Today,
		Groups:    groups,
		Folders:   evidence.Folders,
		Commands:  evidence.Commands,
		Wrappers:  r.frame.Wrappers,
		Hits:      hits,
		Lifts:     lifts,
		Starts:    effect.ReadStarts(dirs),
		Installed: hook.Runs,
	}
	found := watch.Judge(existing)
	r.warn(found.Warnings...)
	if !r.looksBack && !maps.Equal(found.Starts, watch.Starts) {
		err = found.Starts.Save(dirs)
	}
	r.addTests(found.Shields, groups, tests)
	r.addProofs(found.Shields, groups)
	return snapshot.Protections{Guards: found.Guards, Skipping: hook.Skipping(), Gates: r.gates()}, found.Shields, err
}

// addTests notes in each group's shield whether a test is tagged with any of its ids, and whether that passed.
func (r *run) addTests(shields map[string]group.Shield, groups []*group.Group, tests []string) {
	tagged, proven := proof.Lessons(r.garden.Dirs, tests, r.layout.RealRoots())
	for id, isLesson := range tagged {
		if isLesson {
			r.tagged[id] = true
		}
	}
	for _, g := range groups {
		isIn := func(ids map[string]bool) bool {
			return ids[g.ID] || slices.ContainsFunc(g.Aliases, func(alias string) bool { return ids[alias] })
		}
		if isIn(proven) || isIn(r.tagged) {
			shield := shields[g.ID]
			shield.Tested, shield.Proven = true, isIn(proven)
			shields[g.ID] = shield
		}
	}
}

// addProofs notes in each group's shield the checks that were seen red and then green. It runs none.
func (r *run) addProofs(shields map[string]group.Shield, groups []*group.Group) {
	fixes, warnings := proof.Fixes(r.garden.Dirs)
	r.warn(warnings...)
	for _, fix := range fixes {
		g := group.Find(groups, fix.Group)
		if g == nil {
			continue
		}
		shield := shields[g.ID]
		shield.Tested = true
		if gone := fix.Gone(); gone != "" && fix.State == proof.Proven {
			const format = "it is gone, and with it the proof of %s; `jardim consertar %[1]s` makes a new one"
			r.warn(text.Warning{File: gone, Message: fmt.Sprintf(format, g.ID)})
		} else if fix.State == proof.Proven {
			shield.Proven = true
			shield.Proofs = append(shield.Proofs, group.Proof{Project: fix.Project, Rung: fix.Rung, Since: fix.Since})
		}
		shields[g.ID] = shield
	}
}

// strayScopes warns of a rule that is limited to a project which does not exist, and so protects nothing there.
func (r *run) strayScopes(existing []*rules.Compiled, evidence snapshot.Evidence) (warnings []text.Warning) {
	folders := slices.Collect(maps.Values(evidence.Folders))
	for _, rule := range existing {
		for _, name := range rule.UnknownProjects(folders, r.layout.Roots) {
			if _, isKnown := evidence.Folders[name]; !rule.Off && !isKnown {
				message := fmt.Sprintf("rule %s: projetos names %q, which is no project that was found", rule.ID, name)
				warnings = append(warnings, text.Warning{File: rule.File, Line: rule.Line, Message: message})
			}
		}
	}
	return warnings
}

// gates returns those that are on. A faulty one is only a warning.
func (r *run) gates() []protection.Gate {
	gates, err := gate.Load(r.garden.Dirs)
	if placed, hasPlace := errors.AsType[text.Warning](err); hasPlace {
		r.warn(placed)
	} else if err != nil {
		r.warn(text.Warning{File: r.garden.Dirs.InConfig(config.GatesFile), Message: err.Error()})
	}
	return gates
}
