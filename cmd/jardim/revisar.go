package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
	"jardim/report"
)

// The answers that only the queue takes.
const (
	snoozeWords text.List = "d z adiar snooze"
	ignoreWords text.List = "i ignorar ignore"
	fixedWords  text.List = "j f ja-resolvi resolvido resolvi fixed already-fixed"
)

const (
	snoozeDays  = 14
	doubtsAsked = 5
)

func (c *console) revisar() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "revisar",
		Short: "Walk the report's queue: accept, edit, snooze, ignore, or mark as fixed",
		Args:  cobra.NoArgs,
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, _ []string) error {
			found, err := garden.Groups()
			if err != nil {
				return err
			}
			return queueWalk{c.reviewerOf(garden), found, map[string]bool{}}.all()
		}),
	}
	s.addLanguage(command)
	s.addDate(command)
	return command
}

// queueWalk saves each answer as it is given, so it can be left at any point.
type queueWalk struct {
	reviewer
	found    *snapshot.Snapshot
	accepted map[string]bool // by proposal id
}

func (w queueWalk) tell(key string, args ...any) { w.say("%s", w.language.T(key, args...)) }

// ask takes only the letters that a prompt shows, since "s" may stand for "sim", "sair" or "skip".
func (w queueWalk) ask(promptKey string) string {
	prompt := w.language.T(promptKey) + " "
	answer := w.choice(prompt)
	for len(answer) == 1 && !strings.Contains(prompt, "["+answer+"]") {
		w.tell("review.unknown", answer)
		answer = w.choice(prompt)
	}
	return answer
}

func (w queueWalk) all() error {
	queue := slices.DeleteFunc(w.found.Queue(), w.isDealtWith)
	for i, g := range queue {
		w.say("\n%d/%d  %s", i+1, len(queue), report.QueueItem(w.found, g))
		goOn, err := w.item(g)
		if err != nil || !goOn {
			return err
		}
	}
	doubts := slices.DeleteFunc(report.Doubts(w.found, len(w.found.Groups)), func(d report.Doubt) bool {
		return !d.IsClose() || !d.A.Candidate && !d.B.Candidate
	})
	for _, doubt := range doubts[:min(len(doubts), doubtsAsked)] {
		goOn, err := w.doubt(doubt)
		if err != nil || !goOn {
			return err
		}
	}
	return w.close()
}

func (w queueWalk) doubt(doubt report.Doubt) (goOn bool, err error) {
	w.say("\n%s", doubt.Describe())
	action, goOn := actionOnDoubt(w.ask("review.doubt"))
	if action == "" {
		return goOn, nil
	}
	return true, w.noted(bookOf(w.garden).Decide(w.found, action, record.Text, doubt.A, doubt.B))
}

// show gives a reminder two lines, since an item may have several and none of them stops anything.
func (w queueWalk) show(offer approval.Proposal) {
	if !offer.IsReminder() {
		w.say("\n%s", report.ProposalDetail(w.language, offer))
		return
	}
	when, message := report.ReminderLines(w.language, offer)
	w.say("\n%s\n  %s", when, message)
}

// isDealtWith is true of a candidate that has its mechanism and nothing more on offer, unless it got worse.
func (w queueWalk) isDealtWith(g *group.Group) bool {
	hasMechanism := g.Shield.Gate != "" || slices.ContainsFunc(w.found.GuardsOf(g), func(guard snapshot.Guard) bool {
		return guard.Rule.File != ""
	})
	return hasMechanism && len(w.found.ProposalsFor(g)) == 0 && !g.CameBack && w.found.News(g) != snapshot.Worse
}

// offersFor leaves out what was approved a moment ago, with another item.
func (w queueWalk) offersFor(g *group.Group) (offers []approval.Proposal) {
	for _, proposal := range w.found.ProposalsFor(g) {
		if !w.accepted[proposal.ID] {
			offers = append(offers, *proposal)
		}
	}
	return offers
}

func (w queueWalk) item(g *group.Group) (goOn bool, err error) {
	offers, book := w.offersFor(g), bookOf(w.garden)
	for err == nil {
		prompt := "review.no-offer"
		for _, offer := range offers {
			prompt = "review.offer"
			w.show(offer)
		}
		switch answer := w.ask(prompt); {
		case approveWords.Has(answer), yesWords.Has(answer):
			return true, w.accept(g, offers)
		case editWords.Has(answer):
			err = w.editAll(offers)
		case snoozeWords.Has(answer):
			return true, w.noted(book.Snooze(w.found, g, record.AddDays(w.garden.Today, snoozeDays)))
		case ignoreWords.Has(answer):
			return true, w.noted(book.Decide(w.found, group.Ignore, record.Text, g))
		case fixedWords.Has(answer):
			return true, w.noted(book.Decide(w.found, group.Resolve, g.Target, g))
		default:
			return !quitWords.Has(answer), nil
		}
	}
	return false, err
}

func (w queueWalk) accept(g *group.Group, offers []approval.Proposal) error {
	if len(offers) == 0 { // the change is the user's to make, and is asked about again in a week
		w.tell("review.yours", g.ID)
		return w.noted(bookOf(w.garden).Snooze(w.found, g, record.AddDays(w.garden.Today, 7)))
	}
	for _, offer := range offers {
		if err := w.desk.Accept(offer, w.garden.Today); err != nil {
			return err
		}
		w.accepted[offer.ID] = true
		w.tell("review.accepted", text.Line(offer.ID))
	}
	if !deploy.InstalledForAny(w.garden.Dirs, offers[0].GateProject) {
		w.tell("review.install")
	}
	return nil
}

func (w queueWalk) editAll(offers []approval.Proposal) (err error) {
	for i := range offers {
		w.say("%s", text.Line(offers[i].ID))
		offers[i], err = w.edit(offers[i])
		if err != nil {
			return err
		}
	}
	return nil
}

func (w queueWalk) noted(decision group.Decision, err error) error {
	if err == nil {
		w.tell("review."+string(decision.Action), decision.ID, w.language.Day(decision.Until, w.garden.Today))
	}
	return err
}

func (w queueWalk) close() error {
	pending, err := w.desk.Pending()
	w.say("")
	w.tell("review.end")
	if len(pending) > 0 {
		w.tell("review.left", len(pending))
	}
	return err
}
