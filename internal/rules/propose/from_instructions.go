package propose

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/instructions"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// toolsOf returns the tool names to write in a rule. The hook maps every agent's tools to them.
var toolsOf = map[record.BanKind]string{
	record.BanCommand: "Bash",
	record.BanEdit:    "Write|Edit|NotebookEdit",
	record.BanCode:    "Write|Edit|NotebookEdit",
	record.BanChange:  "Edit",
	record.BanRead:    "Read",
}

const instructionLimit = 400 // of a line, as a rule's message

// fromInstructions drafts the rule of an instruction line that a group's calls broke, or that its corrections repeat.
func fromInstructions(p Proposer, g *group.Group) []draft {
	at := slices.IndexFunc(g.Records, func(r *record.Record) bool { return r.Broke != nil && r.StandingRule() == "" })
	if at < 0 {
		return nil
	}
	breach := g.Records[at]
	for _, rule := range InstructionRules(p.Language, breach.Broke) {
		if record.BreachSignature(rule.ID) == breach.Signature {
			return []draft{{Rule: rule.Rule, certain: true, written: true}}
		}
	}
	return nil
}

// InstructionRuleID names the rule of a line that enforces a ban, or is "" if the line does not have it.
func InstructionRuleID(line *record.Instruction, ban record.Ban) string {
	for _, bans := range alike(line.Bans) {
		if slices.ContainsFunc(bans, func(b record.Ban) bool { return b.Signature() == ban.Signature() }) {
			return instructionID(line, bans)
		}
	}
	return ""
}

// InstructionRules drafts the rules that enforce a line in its project: one for each kind of thing that it forbids.
// Bans with a condition get separate rules.
func InstructionRules(language say.Language, line *record.Instruction) []*rules.Compiled {
	var all []*rules.Compiled
	for _, bans := range alike(line.Bans) {
		rule := banRule(bans, line.Folder)
		rule.ID = instructionID(line, bans)
		rule.Group = record.GroupID(record.BreachSignature(rule.ID))
		rule.Origin = group.InstructionPlace(line)
		rule.Message = language.T("instruction.message", group.Shorten(line.Text, instructionLimit), rule.Origin)
		rule.Action = instructionAction(bans[0])
		// A file may be edited from any folder of the project, and the pattern has its path.
		rule.Projects = []string{line.Project}
		if rule.Content != "" || bans[0].Kind == record.BanCommand || bans[0].Kind == record.BanTool {
			rule.Projects = []string{line.Folder}
		}
		all = append(all, rules.Compile(rule))
	}
	return all
}

// instructionAction picks the action. A ban on code only reminds, since the name may be in a comment or a string.
func instructionAction(b record.Ban) protection.Action {
	switch {
	case b.Kind == record.BanCode:
		return protection.Remind
	case b.Conditional:
		return protection.Ask
	}
	return protection.Block
}

// alike sorts bans into those that one rule can hold.
func alike(bans []record.Ban) [][]record.Ban {
	var sets [][]record.Ban
	for _, b := range bans {
		at := slices.IndexFunc(sets, func(set []record.Ban) bool {
			return set[0].Kind == b.Kind && set[0].Conditional == b.Conditional && set[0].Limit() == b.Limit()
		})
		if at < 0 {
			sets = append(sets, []record.Ban{b})
		} else {
			sets[at] = append(sets[at], b)
		}
	}
	return sets
}

// instructionID depends on the folder and on what is forbidden, so it outlasts a move or a rewording of the line.
func instructionID(line *record.Instruction, bans []record.Ban) string {
	parts := []string{line.Folder, string(bans[0].Kind), string(instructionAction(bans[0]))}
	for _, b := range bans {
		parts = append(append(parts, b.Text), b.In...)
	}
	if limit := bans[0].Limit(); limit != "" {
		parts = append(parts, limit)
	}
	slices.Sort(parts)
	return shortName(filepath.Base(line.Project)) + "-" + shortName(bans[0].Text) + "-" + text.ID(6, parts...)
}

// banRule is the trigger and the examples for some bans of one kind, whose paths are in a folder.
func banRule(bans []record.Ban, folder string) protection.Rule {
	rule := protection.Rule{Tool: toolsOf[bans[0].Kind]}
	var banned, spared []string
	for _, b := range bans {
		banned = append(banned, b.Text)
		spared = append(spared, b.Unless...)
		rule.Examples.Match = append(rule.Examples.Match, instructions.Example(b))
	}
	slices.Sort(spared)
	spared = slices.Compact(spared)

	switch bans[0].Kind {
	case record.BanCommand:
		rule.Pattern = either(banned, instructions.CommandPattern)
		rule.Except = either(spared, shell.PatternOf)
		rule.Examples.Pass = append(spared, "echo '"+rule.Examples.Match[0]+"'")
		rule.If = conditionsOf(bans[0])
	case record.BanCode:
		rule.Content = either(banned, instructions.CodePattern)
		rule.Except = either(spared, instructions.CodePattern)
		if bans[0].In != nil {
			rule.Pattern = instructions.Under(folder) + either(bans[0].In, instructions.PathPattern)
		}
	case record.BanTool:
		rule.Tool, rule.Pattern = strings.Join(banned, "|"), "." // with any arguments
	case record.BanEdit, record.BanChange, record.BanRead:
		rule.Pattern = instructions.Under(folder) + either(banned, instructions.PathPattern)
		rule.Except = either(spared, instructions.PathPattern)
		rule.ViaShell = bans[0].Kind != record.BanChange // a command does not show whether the file is new
		for i, example := range rule.Examples.Match {
			rule.Examples.Match[i] = filepath.ToSlash(filepath.Join(folder, example))
		}
	}
	return rule
}

func conditionsOf(b record.Ban) (conditions protection.Conditions) {
	if b.Branches != nil {
		conditions.Branch = "^" + either(b.Branches, regexp.QuoteMeta) + "$"
	}
	if b.Until != "" {
		conditions.NotPassed = instructions.CommandPattern(b.Until)
	}
	return conditions
}

// either joins some patterns as alternatives. It returns "" for none.
func either(things []string, patternOf func(string) string) string {
	patterns := make([]string, len(things))
	for i, thing := range things {
		patterns[i] = patternOf(thing)
	}
	if len(patterns) < 2 {
		return strings.Join(patterns, "")
	}
	return "(?:" + strings.Join(patterns, "|") + ")"
}
