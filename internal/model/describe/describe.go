// Package describe says in plain sentences what a rule, a gate or a proposal does.
package describe

import (
	"slices"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
)

const exampleLimit = 150

// Describer words proposals for Markdown or for a terminal, which make the user's text safe in different ways.
type Describer struct {
	say.Language
	Prose, Literal func(string) string
}

// OnTerminal returns the describer for a terminal.
func OnTerminal(language say.Language) Describer {
	return Describer{language, text.Line, func(s string) string { return "`" + text.Line(s) + "`" }}
}

// Detail is a proposal's id, what it would do, where it comes from and what its replay found.
func (d Describer) Detail(p *protection.Proposal, withPatterns bool) string {
	lines := append([]string{d.Sentence(p)}, d.Evidence(p)...)
	if p.Origin != "" {
		lines = append(lines, d.T("origin", d.Prose(p.Origin)))
	}
	if withPatterns {
		lines = append(lines, d.Patterns(p))
	}
	return under(text.Line(p.ID), lines...)
}

// Brief is Detail for a long list.
func (d Describer) Brief(p *protection.Proposal, withPatterns bool) string {
	lines := []string{d.Sentence(p)}
	if withPatterns {
		lines = append(lines, d.Patterns(p))
	}
	return under(strings.TrimSuffix(text.Line(p.ID)+" · "+d.replay(p), " · "), lines...)
}

// Terms is all that an approved proposal says and does.
func (d Describer) Terms(p *protection.Proposal) string {
	return under(d.Sentence(p), d.Patterns(p))
}

// under indents the lines that are not empty below a heading.
func under(heading string, lines ...string) string {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return strings.Join(append([]string{heading}, lines...), "\n  ")
}

// command shows a command whole, with its line breaks, since the user agrees to run it.
func (d Describer) command(s string) string { return d.Literal(strings.ReplaceAll(s, "\n", " ⏎ ")) }

// Sentence says when a proposal would act, where, and what the agent would be told.
func (d Describer) Sentence(p *protection.Proposal) string {
	switch {
	case p.IsGate():
		return d.T("offer."+string(p.GateKind), d.Prose(p.GateProject), d.command(p.GateCommand))
	case p.Change == protection.Retire && (p.Proven || p.Lifts+p.Resent > 0):
		return d.T("revision.off", d.Literal(p.Of)) + " " + d.whyLess(p)
	case p.Change == protection.Narrow:
		return d.T("revision.estreitar", d.Literal(p.Of), d.Scope(p)) + " " + d.whyLess(p)
	case p.Change == protection.Retire && p.Blamed != "":
		return d.T("revision.works", d.Literal(p.Of), d.Literal(p.Blamed))
	case p.Change == protection.Retire:
		return d.T("revision.aposentar", d.Literal(p.Of), p.Spoke)
	case p.AtStart:
		return d.T("when.start", d.Scope(p), d.Prose(p.Message))
	case p.Does() == protection.Rewrite:
		change := d.T("change.root")
		if p.If.Disk != protection.PathFromRoot {
			change = d.T("change.with", d.command(p.With))
		}
		return d.T("does.trocar", d.when(p)+d.conditions(p), d.Scope(p), d.Prose(p.Message), change)
	case p.AtEnd() && p.Does() == protection.Block:
		return d.T("does.hold", d.when(p)+d.conditions(p), d.Scope(p), d.Prose(p.Message))
	}
	return d.T("does."+string(p.Does()), d.when(p)+d.conditions(p), d.Scope(p), d.Prose(p.Message))
}

// whyLess says why a rule should act in fewer places.
func (d Describer) whyLess(p *protection.Proposal) string {
	if p.Proven {
		return d.T("revision.proven")
	}
	return d.T("revision.in-the-way", p.Lifts, p.Resent)
}

// conditions words each of a rule's conditions.
func (d Describer) conditions(p *protection.Proposal) (all string) {
	for _, each := range p.If.List() {
		key := "if." + string(each.Key)
		if each.Key == protection.OnDisk {
			key += "." + each.Value
		}
		all += " " + d.T(key, d.command(each.Value))
	}
	return all
}

func (d Describer) when(p *protection.Proposal) string {
	example := ""
	if len(p.Examples.Match) > 0 {
		example = p.Examples.Match[0]
	}
	command, isCommand := strings.CutPrefix(example, "$ ")
	switch tool := p.ToolOrDefault(); {
	case p.AtEnd():
		return d.T("when.ends")
	case p.Field != "":
		return d.T("when.field", d.Prose(tool), d.Literal(p.Field), d.like(example, p.Pattern))
	case p.ViaShell:
		tools := d.T("or-shell", d.Prose(strings.ReplaceAll(tool, "|", ", ")))
		return d.T("when.uses", tools, d.like(example, p.Pattern))
	case p.Error != "" && isCommand:
		command, output, _ := strings.Cut(command, "\n")
		return d.T("when.command-fails", d.like(command, p.Pattern), d.like(output, p.Error))
	case p.Error != "" && p.Pattern != "":
		return d.T("when.command-fails", d.like("", p.Pattern), d.like(example, p.Error))
	case p.Error != "":
		return d.T("when.fails", d.like(example, p.Error))
	case p.Content != "" && !isCommand:
		return d.whenWritten(p, example)
	case isCommand, tool == protection.ShellTool:
		return d.T("when.runs", d.like(command, p.Pattern))
	default:
		return d.T("when.uses", d.Prose(strings.ReplaceAll(tool, "|", ", ")), d.like(example, p.Pattern))
	}
}

func (d Describer) whenWritten(p *protection.Proposal, example string) string {
	when := d.T("when.writes", d.like(example, p.Content))
	if p.Pattern == "" {
		return when
	}
	return when + " " + d.T("when.only-in", d.Literal(p.Pattern))
}

// like describes a trigger by an example, or by its pattern if the rule has no example.
func (d Describer) like(example, pattern string) string {
	if example == "" {
		return d.T("like.pattern", d.Literal(pattern))
	}
	example = strings.ReplaceAll(strings.TrimSpace(example), "\n", " ⏎ ")
	return d.T("like.example", d.Literal(text.Cut(text.Line(example), exampleLimit)))
}

// Scope says where a proposal would act.
func (d Describer) Scope(p *protection.Proposal) string {
	if len(p.Projects) == 0 {
		return d.T("everywhere")
	}
	return d.T("only-in", d.Prose(strings.Join(p.Projects, ", ")))
}

// Patterns lists a rule's keys that decide whether it matches, by their names in the rule file.
func (d Describer) Patterns(p *protection.Proposal) string {
	if !p.HasTrigger() || p.Change == protection.Retire {
		return ""
	}
	var keys []string
	for _, key := range [...][2]string{
		{"erro", p.Error}, {"conteudo", p.Content}, {"padrao", p.Pattern}, {"exceto", p.Except},
		{"ferramenta", p.ToolOrDefault()},
	} {
		if key[1] != "" {
			keys = append(keys, key[0]+" "+d.Literal(key[1]))
		}
	}
	return strings.Join(keys, " · ")
}

// Evidence lists the calls that a proposal leaves alone, its origin and its replay.
func (d Describer) Evidence(p *protection.Proposal) (lines []string) {
	if len(p.Examples.Pass) > 0 && p.Change != protection.Retire {
		pass := text.Line(strings.TrimPrefix(p.Examples.Pass[0], "$ "))
		lines = append(lines, d.T("spares", d.Literal(text.Cut(pass, exampleLimit))))
	}
	if p.Change == protection.Revise || p.Change == protection.Widen {
		lines = append(lines, d.T("revision."+string(p.Change), d.Literal(p.Of)))
	}
	if p.StandsAlone() && !p.ByAgent() {
		lines = append(lines, d.T("alone"))
	}
	if p.Change == protection.Promote && p.Action != protection.Rewrite {
		lines = append(lines, d.T("revision.promover", d.Literal(p.Of), p.Spoke, p.Unheeded))
	}
	replay := d.replay(p)
	if replay == "" {
		return lines
	}
	lines = append(lines, replay)
	for _, key := range p.Replay.Unjudged {
		lines = append(lines, d.T("replay.unjudged", d.Literal(string(key))))
	}
	for _, command := range p.Replay.FailedSamples {
		lines = append(lines, d.T("replay.failed", d.Literal(command)))
	}
	for _, command := range p.Replay.WorkedSamples {
		lines = append(lines, d.T("replay.worked", d.Literal(command)))
	}
	return lines
}

func (d Describer) replay(p *protection.Proposal) string {
	switch replay := p.Replay; {
	case p.AtStart, p.AtEnd(), p.Change == protection.Retire, p.Change == protection.Narrow:
		return ""
	case p.IsGate():
		return d.T("replay.gate", replay.Sessions)
	case replay.NoCalls:
		return d.T("replay.no-calls")
	case p.IsReminder() && replay.Sessions == 0:
		return d.T("replay.silent")
	case p.IsReminder():
		return d.T("replay.spoke", replay.Sessions, replay.OfSessions)
	case p.Standing && replay.Sessions > 0:
		return d.T("replay.acted", replay.Sessions, replay.OfSessions)
	case replay.Written > 0:
		return d.T("replay", replay.Failed, replay.Worked) + " " + d.T("replay.written", replay.Written)
	case !replay.Proven:
		return d.T("replay.unproven")
	default:
		return d.T("replay", replay.Failed, replay.Worked)
	}
}
