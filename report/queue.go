package report

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// doNow is how many of the queue's items are shown in full.
const doNow = 3

// queue returns the candidates that the short report shows.
func (p page) queue() []*group.Group { return first(p.Queue(), p.Top) }

// brief is the short report, after its head.
func (p page) brief() []section {
	queue := p.queue()
	var full, lines []string
	for i, g := range queue {
		if i < doNow {
			full = append(full, p.item(i+1, g).markdown())
		} else {
			title := p.itemTitle(g, p.title(g))
			lines = append(lines, fmt.Sprintf("%d. %s · %s · %s", i+1, title, p.cost(g), code(g.ID)))
		}
	}
	if len(queue) == 0 {
		full = []string{p.t("queue.empty")}
	}
	return []section{
		p.trendInBrief(),
		p.rulesThisWeek(),
		{p.t("queue.now"), paragraphs(full...)},
		{p.t("queue.next"), strings.Join(lines, "\n")},
		{p.t("queue.rest"), p.rest()},
	}
}

// item is one thing to do, in Markdown, but for its command.
type item struct{ heading, evidence, cost, fix, mechanism, command string }

func (p page) item(place int, g *group.Group) item {
	var evidence []string
	for _, r := range bestEvidence(g) {
		evidence = append(evidence, p.evidence(r))
	}
	if line := g.Instruction(); line != nil && g.Said > 0 {
		evidence = append(evidence, p.t("said.written", escape(group.InstructionPlace(line))))
	}
	it := item{
		heading:  fmt.Sprintf("### %d. %s", place, p.itemTitle(g, p.title(g))),
		evidence: bullets(evidence),
		cost:     strings.TrimSpace(p.t("cost", p.cost(g)) + " " + p.proofs(g, escapeName)),
	}
	if fix := p.fixOf(g); fix != "" {
		it.fix = p.t("remedy", escape(fix))
	}
	it.mechanism, it.command = p.adoption(g)
	return it
}

func (it item) markdown() string {
	return paragraphs(it.heading, it.evidence, it.cost, it.fix, it.mechanism, fence("sh", it.command))
}

var newsKeys = map[snapshot.News]string{snapshot.Fresh: "news.fresh", snapshot.Worse: "news.worse"}

func (p page) itemTitle(g *group.Group, title string) string {
	switch key := newsKeys[p.News(g)]; {
	case g.CameBack:
		return p.counted(g, title) + " · " + p.t("news.back")
	case key != "":
		return p.counted(g, title) + " · " + p.t(key)
	}
	return p.counted(g, title)
}

// fixOf returns the group's concrete fix, or else the advice for a deviation that has no gate proposed.
func (p page) fixOf(g *group.Group) string {
	isConduct := g.Typical.Kind == record.Deviation || g.Why.Skipped != ""
	if isConduct && g.Instruction() == nil && len(p.GatesFor(g)) == 0 {
		return p.advice(g)
	}
	return p.concreteFix(g)
}

// bestEvidence returns the record with the fix, or else the typical one, and the latest similar record, from another
// project if possible.
func bestEvidence(g *group.Group) []*record.Record {
	first := fixSource(g)
	var second *record.Record
	worth := func(r *record.Record) (points int) {
		if r.Kind == first.Kind {
			points += 2
		}
		if r.Project != first.Project {
			points++
		}
		return points
	}
	for _, o := range slices.Backward(g.Occurrences) {
		if r := o.Record; r != first && (second == nil || worth(r) > worth(second)) {
			second = r
		}
	}
	if second == nil {
		return []*record.Record{first}
	}
	return slices.SortedFunc(slices.Values([]*record.Record{first, second}), record.Chronological)
}

// adoption names the protection for a mistake, and returns the one command for the next step.
func (p page) adoption(g *group.Group) (mechanism, command string) {
	proposals, guards := inOneCommand(p.Offers(g)), p.GuardsOf(g)
	mechanism = p.mechanisms(g, proposals)
	if at := slices.IndexFunc(guards, func(guard snapshot.Guard) bool { return guard.Mistake == g.ID }); at >= 0 {
		leaky := guards[at]
		mechanism = paragraphs(mechanism, p.t("leak.past", code(leaky.Rule.ID), p.t("leak."+string(leaky.Cause))))
		if leaky.Cause == snapshot.HookSilent || len(proposals) == 0 {
			return mechanism, p.afterLeak(leaky)
		}
	}
	switch {
	case len(proposals) > 0:
		return paragraphs(mechanism, p.terms(proposals)), "jardim ganchos aprovar " + idsOf(proposals)
	case p.AwaitsHook(g) && len(p.Skipping) > 0:
		return mechanism, "jardim doctor"
	case p.AwaitsHook(g):
		return mechanism, "jardim instalar"
	}
	return paragraphs(mechanism, p.t("cure", p.t("cure."+string(p.CureOf(g))))), "jardim consertar " + g.ID
}

// cost says what a mistake cost: the times that the person had to say it, the failed calls, and the rest.
func (p page) cost(g *group.Group) string {
	said := map[string]bool{} // a message may be a correction and state a rule
	for _, r := range slices.Concat(g.Of(record.Standing), g.Of(record.Correction)) {
		said[r.Place()] = true
	}
	var parts []string
	for _, part := range []struct {
		key   string
		times int
	}{
		{"cost.said", len(said)}, {"cost.failed", len(g.Of(record.Error))},
		{"count.desvio", len(g.Of(record.Deviation))}, {"cost.written", len(g.Of(record.Lesson))},
	} {
		if part.times > 0 {
			parts = append(parts, p.t(part.key, part.times))
		}
	}
	return strings.Join(parts, ", ")
}

// rest says what the short report leaves out, and where it is.
func (p page) rest() string {
	var items []string
	if queued := len(p.Queue()); queued > 0 {
		items = append(items, p.t("rest.review", queued, len(p.Proposals)))
	} else if waiting := p.outsideTheQueue(); waiting > 0 {
		items = append(items, p.t("rest.proposals", waiting))
	}
	if resting := len(p.Resting()); resting > 0 {
		items = append(items, p.t("rest.resting", resting))
	}
	if unread := Unread(p.Snapshot); unread != "" {
		items = append(items, unread)
	}
	if p.Read.Outside > 0 {
		items = append(items, p.t("read.outside", p.Read.Outside, code(p.flagsForOutside())))
	}
	if len(p.Warnings) > 0 {
		const shown = 3
		items = append(items, p.t("read.warnings", len(p.Warnings), "")+indent(p.capped(p.warnings(), shown)))
	}
	return bullets(items)
}

// outsideTheQueue counts the proposals that the review would show for no candidate.
func (p page) outsideTheQueue() int {
	rests := p.Resting()
	isShown := func(each protection.Proposal) bool { return each.Change != "" || rests[each.Group] == "" }
	return count(p.Proposals, isShown)
}

// Unread says how much no model has read, and how to have it read. It is "" if there is nothing.
func Unread(s *snapshot.Snapshot) string {
	var parts []string
	if s.Unread.Messages > 0 {
		parts = append(parts, s.Language.T("count.mensagem", s.Unread.Messages))
	}
	if s.Unread.Lessons > 0 {
		parts = append(parts, s.Language.T("count.licao", s.Unread.Lessons))
	}
	if parts == nil {
		return ""
	}
	return s.Language.T("unread", strings.Join(parts, ", "), s.Unread.Command)
}

// QueueItem describes a candidate for a terminal: the mistake, its best evidence and its fix.
func QueueItem(s *snapshot.Snapshot, g *group.Group) string {
	p := page{Snapshot: s}
	var lines []string
	for _, r := range bestEvidence(g) {
		said := group.Shorten(r.Problem, group.QuoteLimit)
		lines = append(lines, text.Line(strings.Join([]string{group.Place(s.Folders, r), p.day(r.Date), said}, " · ")))
	}
	lines = append(lines, strings.TrimSpace(p.t("cost.plain", p.cost(g))+" "+p.proofs(g, text.Line)))
	if fix := p.fixOf(g); fix != "" {
		lines = append(lines, text.Line(p.t("remedy.plain", fix)))
	}
	for _, guard := range s.GuardsOf(g) {
		if guard.Mistake == g.ID {
			lines = append(lines, text.Line(p.leakLine(guard)))
		}
	}
	return under(text.Line(p.itemTitle(g, group.Title(s.Language, g))), lines)
}
