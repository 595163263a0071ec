package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store/decisions"
	"jardim/report"
)

const (
	snoozeDays  = 14
	ownWorkDays = 7 // until a change that is the user's to make is asked about again
	doubtsAsked = 5
)

// errQuit ends a review early. Every answer until then has been saved.
var errQuit = errors.New("the user quit")

// walk is a review in progress.
type walk struct {
	*Session
	found *snapshot.Snapshot
	shown map[string]bool          // the ids of the proposals, and of the groups that were put aside
	rests map[string]snapshot.Rest // by id, the candidates that this review leaves out
}

// item is one question: a candidate with its proposals, or a proposal by itself.
type item struct {
	group  *group.Group // nil for a proposal by itself
	offers []protection.Proposal
}

// Review goes through the report's queue, the other blocks, gates and revisions, the closest doubts,
// and last the remaining reminders, as one list. With withResting, the candidates that rest follow the queue.
func (s *Session) Review(withResting bool) (err error) {
	w := walk{Session: s, found: &snapshot.Snapshot{}, shown: map[string]bool{}}
	if s.garden.HasRun() { // `instrucoes` leaves proposals without one
		w.found, err = s.garden.Groups()
	}
	if err != nil {
		return err
	}
	if !withResting {
		w.rests = w.found.Resting()
	}
	for _, part := range []func() error{w.queue, w.otherProposals, w.doubts, w.reminders} {
		if err == nil {
			err = part()
		}
	}
	switch {
	case errors.Is(err, errQuit):
		return nil
	case err == nil && !s.garden.HasRun() && len(w.shown) == 0:
		s.tell("review.no-run")
	case err == nil:
		s.Say("\n" + s.t("review.end"))
		if len(w.rests) > 0 {
			s.tell("review.resting", len(w.rests))
		}
	}
	return err
}

func (w walk) queue() error {
	queue := w.found.Queue()
	if w.rests == nil {
		queue = w.found.WithResting()
	}
	queue = slices.DeleteFunc(queue, w.awaitsHook)
	for i, g := range queue {
		w.Say(fmt.Sprintf("\n%d/%d  %s", i+1, len(queue), report.QueueItem(w.found, g)))
		for _, it := range w.itemsOf(g) {
			if w.shown[g.ID] {
				break
			}
			if err := w.ask(it); err != nil {
				return err
			}
		}
	}
	return nil
}

// itemsOf returns the question about a candidate, and one more for each of its proposals that stands alone.
func (w walk) itemsOf(g *group.Group) []item {
	items := []item{{group: g}}
	for _, proposal := range w.found.Offers(g) {
		switch {
		case w.shown[proposal.ID]: // a gate may answer several candidates
		case proposal.StandsAlone():
			items = append(items, item{group: g, offers: []protection.Proposal{*proposal}})
		default:
			items[0].offers = append(items[0].offers, *proposal)
		}
	}
	if len(items) > 1 && len(items[0].offers) == 0 {
		return items[1:]
	}
	return items
}

// awaitsHook is true of a candidate whose rule the user has approved. What is left is to install the hook.
func (w walk) awaitsHook(g *group.Group) bool {
	isOwnRule := func(guard snapshot.Guard) bool { return guard.Rule.File != "" }
	return w.found.AwaitsHook(g) && slices.ContainsFunc(w.found.GuardsOf(g), isOwnRule)
}

// waiting returns the pending reminders, or the other proposals, that this review has not shown.
func (w walk) waiting(reminders bool) ([]protection.Proposal, error) {
	pending, err := w.proposals().Pending()
	aside := map[string]bool{}
	for _, g := range w.found.Groups {
		aside[g.ID] = g.Ignored || g.Snoozed || g.Resolved != nil && !g.CameBack || w.rests[g.ID] != ""
	}
	return slices.DeleteFunc(pending, func(p protection.Proposal) bool {
		isAside := p.Change == "" && (w.shown[p.Group] || aside[p.Group])
		return p.IsReminder() != reminders || w.shown[p.ID] || isAside
	}), err
}

func (w walk) otherProposals() error {
	others, err := w.waiting(false)
	for i, proposal := range others {
		w.Say(strings.TrimRight(fmt.Sprintf("\n%d/%d  %s", i+1, len(others), text.Line(proposal.Title)), " "))
		if err := w.ask(item{offers: others[i : i+1]}); err != nil {
			return err
		}
	}
	return err
}

// ask shows an item's proposals, and goes on until the user decides or passes.
func (w walk) ask(it item) error {
	w.show(it, false)
	for {
		switch answer := w.choose(w.t(it.promptKey())); {
		case View.Has(answer):
			w.show(it, true)
		case edit.Has(answer) && len(it.offers) > 0:
			w.editOneOf(it.offers)
			w.show(it, false)
		case quit.Has(answer):
			return errQuit
		default:
			return w.obey(it, answer)
		}
	}
}

func (it item) promptKey() string {
	switch {
	case it.group == nil:
		return "review.proposal"
	case len(it.offers) == 0:
		return "review.no-offer"
	}
	return "review.offer"
}

func (w walk) show(it item, withPatterns bool) {
	for i, offer := range it.offers {
		w.shown[offer.ID] = true
		if it.group != nil {
			offer.Origin = "" // the item's evidence says that
		}
		number := ""
		if len(it.offers) > 1 {
			number = fmt.Sprintf("(%d) ", i+1)
		}
		w.Say("\n" + number + w.describe().Detail(&offer, withPatterns))
	}
}

// obey takes any other answer for a pass.
func (w walk) obey(it item, answer string) error {
	accepts := accept.Has(answer) || Yes.Has(answer)
	switch g := it.group; {
	case accepts && len(it.offers) > 0:
		return w.approve(it.offers...)
	case reject.Has(answer) && len(it.offers) > 0:
		return w.reject(it.offers...)
	case g == nil:
	case accepts:
		w.tell("review.yours", g.ID)
		return w.putAside(g, decisions.Snooze(w.found, g, record.AddDays(w.garden.Today, ownWorkDays)))
	case snooze.Has(answer):
		return w.putAside(g, decisions.Snooze(w.found, g, record.AddDays(w.garden.Today, snoozeDays)))
	case ignore.Has(answer):
		return w.putAside(g, decisions.About(w.found, group.Ignore, g))
	case fixed.Has(answer):
		return w.putAside(g, decisions.Resolve(w.found, g, g.Target))
	}
	return nil
}

func (w walk) putAside(g *group.Group, decision group.Decision) error {
	w.shown[g.ID] = true
	return w.Decide(decision)
}

func (w walk) doubts() error {
	isMinor := func(d report.Doubt) bool {
		isQueued := func(g *group.Group) bool { return g.Candidate && w.rests[g.ID] == "" }
		return !d.IsClose() || !isQueued(d.A) && !isQueued(d.B)
	}
	doubts := slices.DeleteFunc(report.Doubts(w.found, len(w.found.Groups)), isMinor)
	return w.settle(w.found, doubts[:min(len(doubts), doubtsAsked)])
}

// Settle asks whether each pair of groups is one mistake.
func (s *Session) Settle(found *snapshot.Snapshot, doubts []report.Doubt) error {
	if err := s.settle(found, doubts); !errors.Is(err, errQuit) {
		return err
	}
	return nil
}

func (s *Session) settle(found *snapshot.Snapshot, doubts []report.Doubt) (err error) {
	const join text.List = "juntar join"
	for i, doubt := range doubts {
		s.Say(fmt.Sprintf("\n%s\n%s", s.t("review.doubt-of", i+1, len(doubts)), doubt.Describe()))
		switch answer := s.choose(s.t("review.doubt")); {
		case Yes.Has(answer), join.Has(answer):
			err = s.Decide(decisions.About(found, group.Join, doubt.A, doubt.B))
		case No.Has(answer):
			err = s.Decide(decisions.About(found, group.Distinct, doubt.A, doubt.B))
		case quit.Has(answer):
			err = errQuit
		}
		if err != nil {
			return err
		}
	}
	return nil
}
