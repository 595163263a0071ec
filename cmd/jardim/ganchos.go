package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) ganchos() *cobra.Command {
	return parent("ganchos", "Review proposed rules, and manage the active ones",
		c.listRules(), c.review(),
		c.byID("aprovar", "Approve proposals, or turn rules back on", "active", approval.Desk.ApproveID),
		c.byID("rejeitar", "Reject proposals for good", "rejected", approval.Desk.RejectID),
		c.byID("desligar", "Switch rules off, the built-in one too", "off", approval.Desk.SwitchOffID),
		c.testRules())
}

func (c *console) listRules() *cobra.Command {
	command := &cobra.Command{Use: "listar", Short: "List rules and proposals, with their state and hits", Args: cobra.NoArgs}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
		statuses, faults, err := approval.Desk{Dirs: garden.Dirs}.Statuses(garden.Settings.Wrappers)
		if err != nil {
			return err
		}
		for _, fault := range faults {
			c.warn("%v", fault)
		}
		if *asJSON {
			return printJSON(c, statuses)
		}
		table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tSTATE\tACTION\tHITS\tLAST HIT\tPATTERN")
		for _, s := range statuses {
			fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n", text.Line(s.ID), s.State, s.Does(), s.Hits, cmp.Or(s.LastHit, "-"), text.Cut(text.Line(s.Pattern), 60))
		}
		return table.Flush()
	})
	return command
}

func (c *console) byID(name, short, outcome string, change func(desk approval.Desk, id, today string) error) *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use: name + " ID...", Short: short, Args: cobra.MinimumNArgs(1),
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, ids []string) error {
			for _, id := range ids {
				if err := change(approval.Desk{Dirs: garden.Dirs}, id, garden.Today); err != nil {
					return err
				}
				c.say("%s: %s", id, outcome)
			}
			if outcome == "active" {
				c.remindToInstall(garden, "")
			}
			return nil
		}),
	}
	s.addDate(command)
	return command
}

func (c *console) remindToInstall(garden *pipeline.Garden, project string) {
	for _, agent := range []string{transcript.Claude, transcript.Codex} {
		if deploy.Installed(garden.Dirs, agent, "") || project != "" && deploy.Installed(garden.Dirs, agent, project) {
			return
		}
	}
	c.warn("this protects nothing until the hook is installed: jardim instalar")
}

func (c *console) review() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use: "revisar", Short: "Go through the proposals: approve, reject, edit or skip each", Args: cobra.NoArgs,
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, _ []string) error {
			desk := approval.Desk{Dirs: garden.Dirs}
			pending, err := desk.Pending()
			if err == nil && len(pending) == 0 {
				c.say("No proposal is waiting.")
			}
			for i, goOn := 0, true; err == nil && goOn && i < len(pending); i++ {
				c.say("\n%d/%d", i+1, len(pending))
				goOn, err = c.reviewOne(garden, desk, pending[i])
			}
			return err
		}),
	}
	s.addLanguage(command)
	s.addDate(command)
	return command
}

func (c *console) reviewOne(garden *pipeline.Garden, desk approval.Desk, proposal approval.Proposal) (goOn bool, err error) {
	for {
		c.say("%s", report.ProposalDetail(say.Language(garden.Settings.Language), proposal))
		switch c.key("[a]pprove  [r]eject  [e]dit  [s]kip  [q]uit: ") {
		case 'a':
			if err = desk.Approve(proposal.Rule, garden.Today); err == nil {
				c.say("%s: active", proposal.ID)
				c.remindToInstall(garden, "")
			}
			return true, err
		case 'r':
			return true, desk.Reject(proposal.Rule, garden.Today)
		case 'e':
			if proposal, err = c.edit(garden, proposal); err != nil {
				return false, err
			}
		case quit:
			return false, nil
		default:
			return true, nil
		}
	}
}

// edit asks for each field, and replays the changed rule. A faulty edit leaves the proposal as it was.
func (c *console) edit(garden *pipeline.Garden, proposal approval.Proposal) (approval.Proposal, error) {
	rule := proposal.Rule
	action := string(rule.Does())
	for _, field := range []struct {
		name  string
		value *string
	}{{"padrao", &rule.Pattern}, {"exceto", &rule.Except}, {"mensagem", &rule.Message}, {"acao", &action}} {
		switch answer, _ := c.line(field.name + " (Enter keeps it, - empties it): "); answer {
		case "":
		case "-":
			*field.value = ""
		default:
			*field.value = answer
		}
	}
	if rule.Pattern != proposal.Pattern || rule.Except != proposal.Except {
		rule.Examples = rules.Examples{} // they were written for the old pattern
	}
	var err error
	if rule.Action, err = rules.ParseAction(action); err == nil {
		err = rule.Prepared().Check(garden.Settings.Wrappers)
	}
	if err != nil {
		c.warn("edit discarded: %v", err)
		return proposal, nil
	}
	found, err := garden.Latest()
	if err == nil {
		proposal.Rule, proposal.Replay = rule, report.Replay(found, rule.Prepared())
	}
	return proposal, err
}

func (c *console) testRules() *cobra.Command {
	command := &cobra.Command{
		Use: "testar ['COMMAND']", Short: "Explain the verdict on a command, or check every rule's examples", Args: cobra.MaximumNArgs(1),
		Long: "Explains the verdict on a command, which is never run; exit 1 means that it would be blocked.\nWith no command, checks every rule's patterns and examples.",
	}
	tool := command.Flags().String("ferramenta", "Bash", "the `TOOL`; for a file tool, the argument is a path")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
		all, faults := rules.Load(garden.Dirs)
		for _, fault := range faults {
			c.warn("%v", fault)
		}
		if len(args) > 0 {
			return c.explain(garden, all, *tool, args[0])
		}
		sound := len(faults) == 0
		for _, rule := range all {
			if err := rule.Check(garden.Settings.Wrappers); err != nil {
				c.say("%s", text.Line(fmt.Sprintf("FAIL %s: %v (%s:%d)", rule.ID, err, rule.File, rule.Line)))
				sound = sound && rule.Off
			} else {
				c.say("ok   %s: %d example(s)", text.Line(rule.ID), len(rule.Examples.Match)+len(rule.Examples.Pass))
			}
		}
		if !sound {
			return errVerdict
		}
		return nil
	})
	return command
}

func (c *console) explain(garden *pipeline.Garden, all []*rules.Rule, tool, subject string) error {
	call := &rules.Call{Cwd: fsx.Abs("."), Paths: []string{subject}}
	if agent.IsShell(tool) {
		call = rules.NewCommand(subject, call.Cwd, garden.Settings.Wrappers)
	}
	call.Tool = tool
	for _, run := range call.Runs() {
		c.say("would run: %s", text.Line(redact.Text(run)))
	}
	fired := map[rules.Action]bool{}
	for _, rule := range all {
		line := ""
		switch verdict, err := rule.Judge(call); {
		case err != nil:
			c.warn("rule %s: %v", rule.ID, err)
		case verdict.Result == rules.Unrelated:
		case rule.Off:
			line = "matches, but is switched off"
		case verdict.Result == rules.Excepted:
			line = "matches, but so does its exception " + rule.Except
		case verdict.Result == rules.OutOfScope:
			line = "matches, but applies only in " + strings.Join(rule.Projects, ", ")
		default:
			fired[rule.Does()] = true
			line = fmt.Sprintf("matches %q (%s): %s", redact.Text(verdict.Text), rule.Does(), hook.Message(rule, say.Language(garden.Settings.Language)))
		}
		if line != "" {
			c.say("%s", text.Line(rule.ID+" "+line))
		}
	}
	switch {
	case fired[rules.Block]:
		c.say("verdict: blocked")
		return errVerdict
	case fired[rules.Ask]:
		c.say("verdict: asks you first")
	case fired[rules.Warn]:
		c.say("verdict: passes with a warning")
	default:
		c.say("verdict: passes")
	}
	return nil
}
