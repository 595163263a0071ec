package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/propose"
	"jardim/pipeline"
	"jardim/report"
)

type createFlags struct {
	settings
	given  rules.Rule
	action checked[rules.Action]
	yes    bool
}

func (c *console) createRule() *cobra.Command {
	f := createFlags{action: checked[rules.Action]{kind: "ACTION", parse: rules.ParseAction}}
	command := &cobra.Command{
		Use:   "criar [GROUP]",
		Short: "Draft a rule from a group or from flags, replay it, and ask",
		Example: "  jardim ganchos criar g5e7d7dc4\n" +
			"  jardim ganchos criar --erro EADDRINUSE --mensagem 'Ask the system for a free port.'",
		Args: cobra.MaximumNArgs(1),
		RunE: c.inGarden(&f.settings, func(garden *pipeline.Garden, args []string) error {
			return c.reviewerOf(garden).create(&f, strings.Join(args, ""))
		}),
	}
	f.addLanguage(command)
	f.addDate(command)
	flags := command.Flags()
	flags.StringVar(&f.given.Pattern, "padrao", "", "a `REGEXP` for the command or the path")
	flags.StringVar(&f.given.Content, "conteudo", "", "a `REGEXP` for what the agent is about to write or run")
	flags.StringVar(&f.given.Error, "erro", "", "a `REGEXP` for the output of a call that failed")
	flags.StringVar(&f.given.Except, "exceto", "", "a `REGEXP` for the calls to leave alone")
	flags.StringVar(&f.given.Message, "mensagem", "", "the `TEXT` that the agent is told")
	flags.Var(&f.action, "acao", "bloquear, perguntar, avisar or lembrar (default: bloquear on --padrao alone)")
	flags.StringVar(&f.given.ID, "id", "", "the rule's `NAME` (default: from its trigger)")
	flags.StringArrayVar(&f.given.Projects, "projeto", nil, "only in this `PROJECT`, name or folder; repeatable")
	flags.StringVar(&f.given.Tool, "ferramenta", "", "the `TOOLS` to watch, as in Edit|Write")
	flags.BoolVar(&f.yes, "sim", false, "approve without asking")
	complete(command, "acao", "bloquear", "perguntar", "avisar", "lembrar")
	return command
}

func (f *createFlags) hasTrigger() bool { return f.given.Pattern+f.given.Content+f.given.Error != "" }

func (r reviewer) create(f *createFlags, groupID string) error {
	if groupID == "" && (!f.hasTrigger() || f.given.Message == "") {
		return usage("give a GROUP, or --mensagem with one of --padrao, --conteudo and --erro")
	}
	found, err := r.latest()
	if err != nil && groupID == "" {
		r.warn("there is no history to replay it on: %v", err)
		found, err = &snapshot.Snapshot{Language: r.language}, nil
	}
	if err != nil {
		return err
	}
	proposal, err := f.draft(found, groupID)
	if err != nil {
		return err
	}
	if proposal.IsRule() {
		if err := r.vet(proposal.Rule); err != nil {
			return err
		}
		proposal.Replay = propose.After(found).Replay(proposal.Prepared())
	}
	r.say("%s", report.ProposalDetail(r.language, proposal))
	if !f.yes && !r.confirm("Approve it?") {
		r.say("Nothing was changed.")
		return nil
	}
	return r.approve(proposal)
}

// vet refuses a rule that is broken, or that the user has already.
func (r reviewer) vet(rule rules.Rule) error {
	if err := checkRule(rule, r.garden.Settings.Wrappers); err != nil {
		return usageError{err}
	}
	existing, _ := rules.Load(r.garden.Dirs)
	for _, other := range existing {
		if approval.SameTrigger(other, &rule) && other.Does() == rule.Does() && other.Except == rule.Except {
			return fmt.Errorf("the rule %s has that trigger already; `jardim ganchos listar` shows it", other.ID)
		}
	}
	if slices.ContainsFunc(existing, func(other *rules.Rule) bool { return other.ID == rule.ID }) {
		return fmt.Errorf("%s is a rule already; give this one another --id", rule.ID)
	}
	return nil
}

// draft lays the flags over what the group suggests, if there is one.
func (f *createFlags) draft(found *snapshot.Snapshot, groupID string) (approval.Proposal, error) {
	proposal := approval.Proposal{Rule: rules.Rule{Origin: "jardim ganchos criar"}}
	if groupID != "" {
		g, err := found.Find(groupID)
		if err != nil {
			return proposal, err
		}
		suggested, isWhole := suggestion(found, g)
		if !isWhole && !f.hasTrigger() {
			return proposal, fmt.Errorf("%s suggests no trigger; give one with --padrao, --conteudo or --erro", g.ID)
		}
		if suggested.IsGate() && !f.hasTrigger() {
			return suggested, nil
		}
		proposal = approval.Proposal{Rule: suggested.Rule, Title: suggested.Title}
	}
	proposal.Rule = f.over(proposal.Rule)
	if proposal.Message == "" {
		return proposal, usage("no fix is on record for that group; say what to do with --mensagem")
	}
	return proposal, nil
}

// suggestion is a group's pending proposal or its first draft. Failing both, it is a rule without a trigger.
func suggestion(found *snapshot.Snapshot, g *group.Group) (proposal approval.Proposal, isWhole bool) {
	for _, pending := range found.ProposalsFor(g) {
		if pending.Change == "" {
			return *pending, true
		}
	}
	proposal.Title = report.Title(found, g)
	drafts := propose.After(found).Drafts(g)
	if len(drafts) > 0 {
		proposal.Rule = drafts[0]
	} else {
		proposal.Rule = propose.After(found).Untriggered(g)
	}
	proposal.Group = g.ID
	proposal.Origin = cmp.Or(proposal.Origin, group.Places(found.Folders, g))
	return proposal, len(drafts) > 0
}

// over keeps of a draft only its words, their scope and its origin, if the flags give another trigger.
func (f *createFlags) over(rule rules.Rule) rules.Rule {
	given, wordsScope := f.given, rule.Projects
	if f.hasTrigger() {
		rule = rules.Rule{
			ID: idFor(given), Pattern: given.Pattern, Content: given.Content, Error: given.Error,
			Message: rule.Message, Origin: rule.Origin, Group: rule.Group, Learned: rule.Learned,
		}
		if given.Message == "" {
			rule.Projects = wordsScope
		}
		if given.Content != "" || given.Error != "" {
			rule.Action = rules.Remind
		}
	}
	if given.Except != "" || given.Tool != "" {
		rule.Examples = rules.Examples{}
	}
	rule.ID = cmp.Or(given.ID, rule.ID)
	rule.Except = cmp.Or(given.Except, rule.Except)
	rule.Message = redact.Text(cmp.Or(given.Message, rule.Message))
	rule.Tool = cmp.Or(given.Tool, rule.Prepared().Tool)
	f.action.override(&rule.Action)
	if len(given.Projects) > 0 {
		rule.Projects = scopeOf(given.Projects)
	}
	return rule
}

// scopeOf leaves a project's name as it is, and makes a folder absolute.
func scopeOf(projects []string) []string {
	scope := slices.Clone(projects)
	for i, project := range scope {
		if strings.ContainsAny(project, `/\`) || strings.Trim(project, ".") == "" {
			scope[i] = fsx.Abs(project)
		}
	}
	return scope
}

// idFor names a rule by the first words of its trigger.
func idFor(rule rules.Rule) string {
	const wordsKept = 4
	trigger := strings.Join([]string{rule.Error, rule.Content, rule.Pattern}, " ")
	words := text.Words(strings.NewReplacer(`\b`, " ", `\s`, " ", `\S`, " ", `\w`, " ", `\d`, " ").Replace(trigger))
	if len(words) == 0 {
		return fmt.Sprintf("regra-%04x", uint16(text.Hash(trigger)))
	}
	return strings.Join(words[:min(len(words), wordsKept)], "-")
}
