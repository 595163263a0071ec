// Package breach reads instruction files, and finds the stored calls that broke
// their lines. It judges with the hook's own engine, and stores nothing.
package breach

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/parallel"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/read/instructions"
	"jardim/internal/rules"
	"jardim/internal/rules/propose"
)

// Line is an instruction with its drafts.
type Line struct {
	*record.Instruction
	Drafts []*Draft
}

// Draft is a rule drafted for a line, and the calls that it would have stopped.
type Draft struct {
	*rules.Compiled
	Calls []*Call
}

// Sessions counts the sessions in which any of the drafts would have fired.
func Sessions(drafts ...*Draft) int {
	seen := map[string]bool{}
	for _, draft := range drafts {
		for _, call := range draft.Calls {
			seen[call.Session] = true
		}
	}
	return len(seen)
}

// Files is what some instruction files hold.
type Files struct {
	// Enforceable are by file and line. Of a folder's lines that forbid the same thing, only the first is kept.
	Enforceable []Line
	All         []*record.Instruction // those, and the lines that the grammar left alone, each wording once
	Warnings    []text.Warning
}

// Read reads instruction files.
func Read(files []string, language say.Language) (read Files) {
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	found := make([][]record.Instruction, len(files))
	faults := make([]error, len(files))
	parallel.For(len(files), func(i int) {
		found[i], faults[i] = instructions.ReadFile(files[i], project.Root(instructions.FolderOf(files[i])))
	})

	seen, worded := known{}, map[string]bool{}
	for i, file := range files {
		if faults[i] != nil {
			read.Warnings = append(read.Warnings, text.Warning{File: file, Message: "not read: " + faults[i].Error()})
		}
		for at := range found[i] {
			instruction := &found[i][at]
			isLeftAlone := len(instruction.Bans) == 0
			instruction.Bans = seen.addNew(instruction)
			if line := draftRules(instruction, language); line.Drafts != nil {
				read.Enforceable = append(read.Enforceable, line)
			} else if !isLeftAlone || worded[instruction.ID()] {
				continue
			}
			worded[instruction.ID()] = true
			read.All = append(read.All, instruction)
		}
	}
	return read
}

// known holds what is already forbidden. The value is false if that has a condition.
type known map[forbidden]bool

type forbidden struct {
	folder, text, in string
	kind             record.BanKind
}

// addNew returns the bans of a line that no earlier line has.
func (k known) addNew(line *record.Instruction) []record.Ban {
	var added []record.Ban
	for _, b := range line.Bans {
		key := forbidden{folder: line.Folder, text: b.Text, in: strings.Join(b.In, " ") + b.Limit(), kind: b.Kind}
		if outright, found := k[key]; !found || !outright && !b.Conditional {
			k[key] = !b.Conditional
			added = append(added, b)
		}
	}
	return added
}

func draftRules(instruction *record.Instruction, language say.Language) Line {
	line := Line{Instruction: instruction}
	for _, rule := range propose.InstructionRules(language, instruction) {
		line.Drafts = append(line.Drafts, &Draft{Compiled: rule})
	}
	return line
}

// Sound returns the lines without the rules that fail their own examples.
func Sound(lines []Line, wrappers []string) []Line {
	parallel.For(len(lines), func(i int) {
		isFaulty := func(draft *Draft) bool { return draft.Check(wrappers) != nil }
		lines[i].Drafts = slices.DeleteFunc(lines[i].Drafts, isFaulty)
	})
	return slices.DeleteFunc(lines, func(line Line) bool { return len(line.Drafts) == 0 })
}

// Find gives each draft the calls that it would have stopped.
func Find(lines []Line, calls Calls, wrappers []string) {
	byProject := map[string][]*Draft{}
	var projects []string
	for _, line := range lines {
		if byProject[line.Project] == nil {
			projects = append(projects, line.Project)
		}
		byProject[line.Project] = append(byProject[line.Project], line.Drafts...)
	}
	parallel.For(len(projects), func(i int) {
		made := calls.In(projects[i])
		for _, draft := range byProject[projects[i]] {
			draft.Calls = stoppedBy(draft.Compiled, made, wrappers)
		}
	})
}

func stoppedBy(rule *rules.Compiled, calls []*Call, wrappers []string) []*Call {
	if rule.Content != "" || rule.Pattern == "" {
		return nil // what was written is not stored
	}
	type asked struct{ tool, text, cwd string }
	verdicts := map[asked]bool{}
	hints := rule.Hints()
	var stopped []*Call
	for _, call := range calls {
		if call.Tool == "" && hints != nil && !text.ContainsAny(call.Text, hints...) {
			continue
		}
		key := asked{tool: call.Tool, text: call.Text, cwd: call.Cwd}
		matches, judged := verdicts[key]
		if !judged {
			matches = call.suits(rule) && rule.Matches(call.forHook(wrappers))
			verdicts[key] = matches
		}
		if matches && call.metConditions(rule) {
			stopped = append(stopped, call)
		}
	}
	return stopped
}

// Records returns a deviation for each session's first breach of a line. A rule that only asks has none: the user may
// have agreed.
func Records(lines []Line) []*record.Record {
	var all []*record.Record
	for _, line := range lines {
		for _, draft := range line.Drafts {
			if draft.Does() != protection.Block {
				continue
			}
			seen := map[string]bool{}
			for _, call := range slices.SortedStableFunc(slices.Values(draft.Calls), byTime) {
				if !seen[call.Session] {
					seen[call.Session] = true
					all = append(all, recordOf(call, line.Instruction, draft.Compiled))
				}
			}
		}
	}
	return all
}

func byTime(a, b *Call) int { return cmp.Compare(a.Time, b.Time) }

func recordOf(call *Call, line *record.Instruction, rule *rules.Compiled) *record.Record {
	signature := record.BreachSignature(rule.ID)
	r := &record.Record{
		ID:        record.NewID(record.Deviation, text.Hash(signature, record.NewID(record.Deviation, call.Key))),
		Kind:      record.Deviation,
		Project:   call.Project,
		File:      call.File,
		Line:      call.Line,
		Date:      record.Day(call.Time),
		Time:      call.Time,
		Problem:   group.InstructionPlace(line),
		Fix:       line.Text,
		Gone:      call.Gone,
		Session:   call.Session,
		Agent:     call.Agent,
		Tool:      call.Tool,
		Signature: signature,
		Broke:     line,
	}
	if call.Tool == "" {
		r.Command = call.Text
	} else {
		r.Problem = text.Cut(text.Line(call.files()), group.QuoteLimit) + " → " + r.Problem
	}
	return r
}
