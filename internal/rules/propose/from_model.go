package propose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules/approval"
)

// Subject is something that the user's model writes rules for: a mistake, an instruction line, or a rule of its own
// that went wrong.
type Subject struct {
	Group   *group.Group
	Line    *record.Instruction
	Revises *protection.Rule // its Group may be set too
	Card    *group.Card      // nil if the model has not been asked
}

// isStanding is true of what the user asked for. Calls that worked are no evidence against such a rule.
func (s Subject) isStanding() bool {
	if s.Revises != nil {
		return s.Revises.Standing
	}
	return s.Line != nil || s.Group.Said > 0
}

// OfLine returns the subject of an instruction line.
func (p Proposer) OfLine(line *record.Instruction) Subject {
	return Subject{Line: line, Card: p.cards[line.ID()]}
}

func cardsAbout(opinions group.Opinions) map[string]*group.Card {
	cards := map[string]*group.Card{}
	for i := range opinions.Cards {
		if card := &opinions.Cards[i]; card.About != "" {
			cards[card.About] = card
		}
	}
	return cards
}

// Proven returns the proposals for those of a subject's drafts that pass the proof.
func (p Proposer) Proven(s Subject) (proposals []protection.Proposal) {
	for _, proof := range p.Prove(s) {
		if proof.Fault == nil {
			proposals = append(proposals, *proof.Proposal)
		}
	}
	return proposals
}

// lineRules returns the proposals for the instruction lines that the model drafted, the most often broken first.
func (p Proposer) lineRules(decided approval.Decided) []protection.Proposal {
	if len(p.cards) == 0 {
		return nil
	}
	found := make([][]protection.Proposal, len(p.lines))
	parallel.For(len(p.lines), func(i int) {
		if p.written[p.lines[i].ID()] == "" { // or else its standing rule has the proposal
			found[i] = p.Proven(p.OfLine(p.lines[i]))
		}
	})
	all := slices.DeleteFunc(slices.Concat(found...), func(each protection.Proposal) bool {
		return decided.Has(&each.Rule)
	})
	slices.SortStableFunc(all, func(a, b protection.Proposal) int { return b.Replay.Sessions - a.Replay.Sessions })
	return all
}

// placed gives a model's draft what jardim decides: its id, its origin and its projects.
func (p Proposer) placed(s Subject, written group.Draft) protection.Proposal {
	proposal := protection.Proposal{Rule: written.Rule, Title: s.Card.Title}
	rule := &proposal.Rule
	rule.Standing = s.isStanding()
	// The user's decisions are stored by this id.
	identity := rule.Pattern + rule.Content + rule.Error + rule.If.String() + rule.When
	switch {
	case s.Revises != nil:
		old := s.Revises
		rule.Projects, rule.Group, rule.Origin, rule.Learned = old.Projects, old.Group, old.Origin, old.Learned
	case s.Line != nil:
		identity += s.Line.ID()
		rule.Projects, rule.Origin = []string{s.Line.Folder}, group.InstructionPlace(s.Line)
		proposal.Title = group.Shorten(s.Line.Text, group.TitleLimit)
	default:
		rule.Projects, rule.Group, rule.Learned = p.scopeOfDraft(s, written), s.Group.ID, s.Group.Projects
	}
	rule.ID = newID(protection.ModelPrefix+shortName(s.Card.Title), identity)
	return proposal
}

// scopeOfDraft returns the projects of a draft for a group, or nil for all.
func (p Proposer) scopeOfDraft(s Subject, written group.Draft) []string {
	g, rule := s.Group, &written.Rule
	for _, r := range g.Records {
		if r.Confined && slices.Contains(s.Card.Records, r.ID) {
			return p.scopeOf(r.Project)
		}
	}
	// A standing rule acts on ordinary work. No replay shows where a sonda, or a rule with no trigger, is in the way.
	if written.Local || g.Said > 0 || rule.If.Probe != "" || !rule.HasTrigger() || namesOwn(rule, g) {
		return p.scopeOf(g.Projects...)
	}
	return nil
}

// forNewProjects returns a proposal that was approved before, for the projects that have had its mistake only since.
func forNewProjects(proposal protection.Proposal, decided approval.Decided) protection.Proposal {
	left := slices.Clone(proposal.Projects)
	for _, rule := range decided.Rules {
		if !strings.HasPrefix(rule.ID, proposal.ID) {
			continue
		}
		if rule.Off || len(rule.Projects) == 0 {
			return proposal
		}
		left = slices.DeleteFunc(left, func(project string) bool { return slices.Contains(rule.Projects, project) })
	}
	if len(left) > 0 && len(left) < len(proposal.Projects) {
		proposal.ID, proposal.Projects = newID(proposal.ID, left...), left
	}
	return proposal
}

// address matches a host, an IP address, an e-mail address or a private folder.
var address = regexp.MustCompile(`(?i)\b\d{1,3}(?:\.\d{1,3}){3}\b|[\w.-]+@[\w-]+\.\w+|` +
	`\b[\w.-]+\.(?:com|net|org|io|br|cloud|internal|lan|local)\b|(?:~|/(?:home|Users|srv|opt|mnt|var/www))/[\w.-]+`)

// namesOwn reports whether a draft names one of its group's projects, or an address from its records.
func namesOwn(rule *protection.Rule, g *group.Group) bool {
	said := rule.Message + " " + rule.With
	folded := " " + text.Key(said) + " "
	isNamed := func(project string) bool { return strings.Contains(folded, " "+text.Key(project)+" ") }
	if slices.ContainsFunc(g.Projects, isNamed) {
		return true
	}
	return slices.ContainsFunc(address.FindAllString(said, -1), func(named string) bool {
		isOnEveryMachine := named == "127.0.0.1" || named == "0.0.0.0"
		return !isOnEveryMachine && slices.ContainsFunc(g.Records, func(r *record.Record) bool {
			return strings.Contains(r.Problem+r.Fix+cmp.Or(r.Culprit, r.Command)+r.Retry, named)
		})
	})
}
