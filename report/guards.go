package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
)

var verdictKeys = map[snapshot.Verdict]string{
	snapshot.Leaking:  "verdict.leaking",
	snapshot.Holding:  "verdict.holding",
	snapshot.Idle:     "verdict.idle",
	snapshot.TooEarly: "verdict.early",
}

// guards lists the active rules, and whether their mistakes came back.
func (p page) guards() section {
	var items []string
	for _, guard := range p.Guards {
		if !guard.IsReminder() {
			items = append(items, p.guard(guard))
		}
	}
	return section{p.t("guards"), paragraphs(p.skipping(), bullets(append(items, p.activeReminders()...)))}
}

func (p page) whyNoHook() string {
	if len(p.Skipping) > 0 {
		return p.t("hook.skipped")
	}
	return p.t("hook.uninstalled")
}

// skipping names the agents that have the hook and do not run it, or is "".
func (p page) skipping() string {
	if len(p.Skipping) == 0 {
		return ""
	}
	return p.t("guards.skipped", strings.Join(p.Skipping, ", "))
}

// activeReminders counts them, and lists only those with something to tell: the most pressing first.
func (p page) activeReminders() []string {
	const shown = 2 * listShown
	var reminders, lines []snapshot.Guard
	for _, guard := range p.Guards {
		if guard.Rule.AtStart {
			lines = append(lines, guard)
		} else if guard.IsReminder() {
			reminders = append(reminders, guard)
		}
	}
	if all := slices.Concat(reminders, lines); len(all) > 0 && !all[0].Installed {
		return []string{p.t("guards.uninstalled", len(all), p.whyNoHook())}
	}
	var items []string
	if len(reminders) > 0 {
		counts := p.t("guards.reminders", len(reminders), len(those(reminders, spoke)), len(those(reminders, leaks)))
		if gap := p.unprotected(reminders...); gap != "" {
			counts = strings.TrimSuffix(counts, ".") + ". " + gap
		}
		items = append(items, counts+indent(p.capped(p.noteworthy(reminders), shown)))
	}
	if len(lines) > 0 {
		leaking := p.noteworthy(those(lines, leaks))
		items = append(items, p.t("guards.lines", len(lines))+indent(p.capped(leaking, shown)))
	}
	return items
}

func spoke(g snapshot.Guard) bool { return g.Blocks > 0 }
func leaks(g snapshot.Guard) bool { return len(g.Leaks) > 0 }

func those(guards []snapshot.Guard, fits func(snapshot.Guard) bool) []snapshot.Guard {
	return slices.DeleteFunc(slices.Clone(guards), func(g snapshot.Guard) bool { return !fits(g) })
}

func (p page) noteworthy(reminders []snapshot.Guard) []string {
	listed := those(reminders, func(g snapshot.Guard) bool { return spoke(g) || leaks(g) })
	slices.SortStableFunc(listed, func(a, b snapshot.Guard) int {
		return cmp.Or(cmp.Compare(b.Change, a.Change), len(b.Leaks)-len(a.Leaks), b.Blocks-a.Blocks)
	})
	var items []string
	for _, guard := range listed {
		items = append(items, p.reminder(guard)+p.leaksOf(guard))
	}
	return items
}

func (p page) reminder(g snapshot.Guard) string {
	id, verdict := code(g.Rule.ID), p.t(verdictKeys[g.Verdict])
	if g.Rule.AtStart {
		return p.t("guard.line", id, verdict, p.day(g.Since))
	}
	line := p.t("guard.reminder", id, verdict, g.Blocks, p.day(g.Since))
	if g.ForNothing > 0 {
		line += " · " + p.t("guard.needless", g.ForNothing, g.Sessions)
	}
	return line + p.revisionOf(g)
}

// revisionOf is a sentence with the command that approves a rule's revision, or "".
func (p page) revisionOf(g snapshot.Guard) string {
	for i := range p.Proposals {
		if revision := &p.Proposals[i]; revision.Of == g.Rule.ID {
			key := "guard." + string(revision.Change)
			if revision.Change.Replaces() {
				key = "guard.replace"
			}
			return ". " + p.t(key, code("jardim ganchos aprovar "+idsOf([]*protection.Proposal{revision})))
		}
	}
	return ""
}

func (p page) guard(g snapshot.Guard) string {
	const placesShown = 4
	id := code(g.Rule.ID)
	if g.Verdict == snapshot.NoHook {
		return p.t("guard.uninstalled", id, p.whyNoHook())
	}
	line := p.t("guard", id, p.t(verdictKeys[g.Verdict]), p.rate(g.Before), p.rate(g.After), g.Blocks, p.day(g.Since))
	partly := ""
	if len(g.Uncovered) > 0 {
		partly = p.t("guard.partly", escapeName(some(g.Uncovered, placesShown)))
	}
	if gaps := strings.TrimSpace(partly + " " + p.unprotected(g)); gaps != "" {
		line += ". " + gaps
	}
	if revision := p.revisionOf(g); revision != "" {
		line = strings.TrimSuffix(line, ".") + revision
	}
	return line + p.leaksOf(g)
}

// unprotected names the agents that some of the rules do not reach, or is "".
func (p page) unprotected(guards ...snapshot.Guard) string {
	var names []string
	for _, guard := range guards {
		names = append(names, guard.Unprotected...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(p.Skipping, name) })
	if len(names) == 0 {
		return ""
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return p.t("guard.unprotected", strings.Join(names, ", "), code("jardim instalar "+strings.Join(names, " ")))
}

func (p page) leaksOf(g snapshot.Guard) string {
	var items []string
	for _, leak := range g.Leaks {
		items = append(items, p.evidence(leak.Record))
	}
	if len(items) == 0 {
		return ""
	}
	return indent(p.capped(items, evidenceShown)) + indent(bullets([]string{p.leakLine(g)}))
}

func (p page) rate(perWeek float64) string {
	return strings.Replace(fmt.Sprintf("%.1f", perWeek), ".", p.Language.Pick(",", "."), 1)
}
