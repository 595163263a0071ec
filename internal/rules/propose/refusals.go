package propose

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// A refusal is a form of a call that failed with an error which names the word at fault. One such failure is enough
// for a rule, which stays in the projects where it was seen.
type refusal struct {
	protection.Rule
	group    *group.Group
	failures []*record.Record
	// onlyRewrites is true of a missing program, which may be installed at any moment.
	onlyRewrites bool
}

// addRefusals adds a rule for each refusal that no other rule stops. It replaces the reminders of the same command.
func (p Proposer) addRefusals(
	ranked []*group.Group, found map[*group.Group][]protection.Proposal, decided approval.Decided,
) {
	all := p.refusalsIn(ranked)
	var active []*rules.Compiled
	for _, rule := range decided.Rules {
		if !rule.Off {
			active = withStopping(active, rule)
		}
	}
	proposals := make([]*protection.Proposal, len(all))
	parallel.For(len(all), func(i int) {
		stopping := slices.Clip(active)
		for at := range found[all[i].group] {
			stopping = withStopping(stopping, &found[all[i].group][at].Rule)
		}
		if !p.areStopped(all[i].failures, stopping) {
			proposals[i] = p.proposalFor(all[i], decided)
		}
	})
	for i, proposal := range proposals {
		if proposal == nil {
			continue
		}
		isReplaced := func(other protection.Proposal) bool {
			return other.Action == protection.Remind && other.Pattern != "" && !other.WatchesText() &&
				p.areStopped(all[i].failures, []*rules.Compiled{rules.Compile(other.Rule)})
		}
		g := all[i].group
		found[g] = slices.Insert(slices.DeleteFunc(found[g], isReplaced), 0, *proposal)
	}
}

func withStopping(all []*rules.Compiled, rule *protection.Rule) []*rules.Compiled {
	if rule.Stops() && rule.If.IsZero() {
		return append(all, rules.Compile(*rule))
	}
	return all
}

func (p Proposer) areStopped(failures []*record.Record, by []*rules.Compiled) bool {
	return !slices.ContainsFunc(failures, func(r *record.Record) bool {
		call := rules.NewCommandFor(r.Tool, cmp.Or(r.Culprit, r.Command), p.Folders[r.Project], p.Wrappers)
		return !slices.ContainsFunc(by, func(rule *rules.Compiled) bool { return rule.Matches(call) })
	})
}

// refusalsIn returns each distinct refusal, in the order of the groups.
func (p Proposer) refusalsIn(ranked []*group.Group) (all []*refusal) {
	fields := map[string]string{} // by the id of a failure's record
	for _, c := range p.toolCalls {
		if c.Outcome.IsFailure() {
			fields[record.NewID(record.Error, c.Key)] = c.Text
		}
	}
	byID := map[string]*refusal{}
	for _, g := range ranked {
		for _, r := range g.Of(record.Error) {
			drafted, isRefused := p.refusalOf(r, g, fields[r.ID])
			if !isRefused {
				continue
			}
			key := drafted.Pattern + drafted.Content + drafted.Tool + drafted.Field
			if byID[key] == nil {
				drafted.group = g
				byID[key] = &drafted
				all = append(all, &drafted)
			}
			byID[key].failures = append(byID[key].failures, r)
		}
	}
	return all
}

// proposalFor tries the rule everywhere if the refusal was seen in two projects, and then in its own projects.
func (p Proposer) proposalFor(f *refusal, decided approval.Decided) *protection.Proposal {
	var projects, free []string
	for _, r := range f.failures {
		projects = append(projects, r.Project)
		if !r.Confined {
			free = append(free, r.Project)
		}
	}
	own := draft{Rule: f.Rule}
	own.Group, own.Projects = f.group.ID, p.scopeOf(projects...)
	own.ID = newID(f.ID, append([]string{f.Pattern}, own.Projects...)...)
	drafts := []draft{own}
	if len(p.scopeOf(free...)) > 1 {
		everywhere := own
		everywhere.ID, everywhere.Projects = newID(f.ID, f.Pattern), nil
		everywhere.Message = p.Language.T("message.refused-often", formOf(f.Rule)) // an error may be private
		drafts = []draft{everywhere, own}
	}
	for _, d := range drafts {
		d, hasProjects := p.withoutParents(d)
		if !hasProjects || decided.Has(&d.Rule) || !p.isSound(d) {
			return nil
		}
		use := p.useOf(d.Rule)
		if !use.isRefused() || d.Projects == nil && use.Worked > 0 { // it may still work in another project
			continue
		}
		if rewrite, mends := p.asRewrite(d.Rule, f.failures); mends {
			return newProposal(rewrite, use.Replay)
		}
		if !f.onlyRewrites {
			return newProposal(d.Rule, use.Replay)
		}
	}
	return nil
}

// use is what became of the calls that have a refused form.
type use struct {
	protection.Replay
	refused, worked *record.Command // the latest of each, or nil
}

// isRefused is false if the form has worked since its last refusal, or in the day before it. A program seldom changes
// within a day, so the cause was then something else, such as the folder.
func (u use) isRefused() bool {
	return u.refused != nil && (u.worked == nil || u.worked.Time < u.refused.Time-secondsInDay)
}

// worksNow reports whether the form has worked since its last refusal.
func (u use) worksNow() bool { return u.worked != nil && isLater(u.worked, u.refused) }

func isLater(a, b *record.Command) bool {
	return b == nil || cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Line, b.Line)) > 0
}

func (p Proposer) useOf(rule protection.Rule) use {
	u := use{Replay: protection.Replay{OfSessions: p.sessions}}
	sessions := map[string]bool{}
	for c := range p.callsOf(rule) {
		sessions[c.Session] = true
		switch {
		case c.Outcome.IsFailure():
			u.Failed++
			u.FailedSamples = withSample(u.FailedSamples, shownAs(c, rule))
			if strings.Contains(c.Output, strings.TrimLeft(rule.Blamed, "-")) && isLater(c, u.refused) {
				u.refused = c
			}
		case c.Outcome == record.Worked && !text.ContainsAny(c.Text, "||", "2>/dev/null"): // these hide a refusal
			u.Worked++
			u.WorkedSamples = withSample(u.WorkedSamples, shownAs(c, rule))
			if isLater(c, u.worked) {
				u.worked = c
			}
		}
	}
	for _, each := range rule.If.List() {
		u.NoteUnjudged(each.Key)
	}
	u.Sessions, u.Proven = len(sessions), u.Failed+u.Worked > 0
	return u
}

// formOf names what a refusal's rule stops: a field with its value, a module, or a command's words.
func formOf(rule protection.Rule) string {
	switch {
	case rule.Field != "":
		return strings.TrimSuffix(rule.Tool+" "+rule.Field+"="+rule.Blamed, "="+rule.Field)
	case !rule.If.IsZero():
		return rule.Blamed
	}
	return rule.Examples.Match[0]
}

func shownAs(c *record.Command, rule protection.Rule) string {
	if rule.Field == "" {
		return c.Text
	}
	return formOf(rule)
}

// callsOf yields the stored calls that a refusal's rule matches.
func (p Proposer) callsOf(rule protection.Rule) iter.Seq[*record.Command] {
	compiled := rules.CompileForReplay(rule)
	if rule.Field == "" {
		return p.history.Commands(compiled, "")
	}
	entry := " " + record.FieldOf(rule.Field, rule.Blamed)
	if rule.Blamed == rule.Field {
		entry = " " + rule.Field + "="
	}
	return func(yield func(*record.Command) bool) {
		for i := range p.toolCalls {
			c := &p.toolCalls[i]
			// Nothing is stored of an everyday tool's input, so there the error has to name the field.
			has := strings.Contains(" "+c.Text, entry) || c.Text == "" && strings.Contains(c.Output, rule.Field)
			if c.Tool == rule.Tool && has && compiled.InScope(c.Cwd) && !yield(c) {
				return
			}
		}
	}
}
