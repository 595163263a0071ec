package propose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// InvalidError is a fault in a rule as the user typed it.
type InvalidError struct{ error }

// ForGroup returns what a group suggests to a user who wants a rule for it: its pending proposal, or else its
// first draft. With ownTrigger it is never a gate, and may have only a message.
func ForGroup(s *snapshot.Snapshot, id string, ownTrigger bool) (protection.Proposal, error) {
	g, err := s.Find(id)
	if err != nil {
		return protection.Proposal{}, err
	}
	for _, pending := range s.ProposalsFor(g) {
		if pending.IsRule() && !pending.StandsAlone() || pending.IsGate() && !ownTrigger {
			return *pending, nil
		}
	}
	p := After(s)
	proposal := protection.Proposal{Title: group.Title(s.Language, g)}
	switch drafts := p.draftsFrom(g, beforeCall, afterError); {
	case len(drafts) > 0:
		proposal.Rule = drafts[0].Rule
	case !ownTrigger:
		return proposal, fmt.Errorf("%s suggests no trigger; give one with --padrao, --conteudo or --erro", g.ID)
	default:
		said := p.fixOnRecord(g)
		said.message = cmp.Or(said.message, group.TrapRemedy(s.Language, g))
		proposal.Rule = said.on(protection.Rule{})
	}
	proposal.Group = g.ID
	proposal.Origin = cmp.Or(proposal.Origin, group.Places(s.Folders, g))
	return proposal, nil
}

// Custom lays the keys that the user gave over a suggestion. It refuses a rule that is broken, or that exists already.
func Custom(suggested, given protection.Rule, existing []*protection.Rule, wrappers []string) (protection.Rule, error) {
	rule := overlay(suggested, given)
	if rule.Message == "" {
		return rule, InvalidError{errors.New("no fix is on record for that group; say what to do with --mensagem")}
	}
	if err := Check(rule, wrappers); err != nil {
		return rule, InvalidError{err}
	}
	return rule, checkNew(&rule, existing, "--id")
}

// checkNew refuses a rule that exists already. idKey is how its id was given.
func checkNew(rule *protection.Rule, existing []*protection.Rule, idKey string) error {
	for _, other := range existing {
		if approval.SameTrigger(other, rule) && other.Does() == rule.Does() && other.Except == rule.Except {
			return fmt.Errorf("the rule %s has that trigger already; `jardim ganchos listar` shows it", other.ID)
		}
	}
	if slices.ContainsFunc(existing, func(other *protection.Rule) bool { return other.ID == rule.ID }) {
		return fmt.Errorf("%s is a rule already; give this one another %s", rule.ID, idKey)
	}
	return nil
}

// overlay lays the user's keys over a suggestion. Given another trigger, it keeps only the suggestion's message, scope
// and origin.
func overlay(rule, given protection.Rule) protection.Rule {
	if wordsScope := rule.Projects; given.HasTrigger() {
		rule = protection.Rule{
			ID: idFromTrigger(given), Pattern: given.Pattern, Content: given.Content, Error: given.Error,
			Message: rule.Message, Origin: rule.Origin, Group: rule.Group, Learned: rule.Learned,
		}
		if given.Message == "" {
			rule.Projects = wordsScope
		}
		if given.WatchesText() {
			rule.Action = protection.Remind
		}
	}
	if given.Except != "" || given.Tool != "" {
		rule.Examples = protection.Examples{}
	}
	rule.ID = cmp.Or(given.ID, rule.ID)
	rule.With = cmp.Or(given.With, rule.With)
	rule.Except = cmp.Or(given.Except, rule.Except)
	rule.Message = redact.Text(cmp.Or(given.Message, rule.Message))
	rule.Tool = cmp.Or(given.Tool, rule.ToolOrDefault())
	rule.Action = cmp.Or(given.Action, rule.Action)
	if len(given.Projects) > 0 {
		rule.Projects = Scope(given.Projects)
	}
	return rule
}

// Scope returns the projects that the user typed. A name stays as it is, and a folder is made absolute.
func Scope(typed []string) (projects []string) {
	for _, project := range typed {
		project = strings.TrimSpace(project)
		switch {
		case project == "":
		case strings.ContainsAny(project, `/\`) || strings.Trim(project, ".") == "":
			projects = append(projects, fsx.Abs(project))
		default:
			projects = append(projects, project)
		}
	}
	return projects
}

// Check refuses what the user typed, if the hook could not obey it as typed.
func Check(rule protection.Rule, wrappers []string) error {
	switch {
	case rule.Message == "" && rule.Does() == protection.Remind:
		return errors.New("a reminder needs a mensagem")
	case text.HidesText(rule.Message + " " + rule.With + " " + rule.If.Probe):
		return errors.New("its mensagem, por or sonda has a control or an invisible character")
	case rule.Action == protection.Rewrite && rule.With == "" && rule.If.Disk != protection.PathFromRoot:
		return errors.New("trocar needs por, the text to put in")
	case rule.Error != "" && (rule.Action == protection.Block || rule.Action == protection.Ask):
		return fmt.Errorf("after an erro there is no call left to %s; use lembrar", rule.Action)
	}
	return rules.Compile(rule).Check(wrappers)
}
