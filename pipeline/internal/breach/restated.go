package breach

import (
	"slices"
	"strings"

	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
	"jardim/internal/read/instructions"
	"jardim/internal/rules/propose"
)

// Restated returns the records, with a ban's signature on a copy of each correction that forbids something and of each
// lesson that forbids the same. If an instruction of the project has that ban, the signature is the instruction's. A
// correction counts twice if its rule was already written, or if it says that it was said before.
func Restated(records []*record.Record, lines []Line, folders map[string]string) []*record.Record {
	signed := slices.Clone(records)
	var said []statement
	orders := make([]order, len(records))
	parallel.For(len(records), func(i int) {
		if records[i].Kind == record.Correction {
			orders[i].bans, orders[i].again = instructions.Said(records[i].Problem)
		}
	})
	for i, r := range records {
		if len(orders[i].bans) == 0 {
			continue
		}
		var ban record.Ban
		signed[i], ban = signCorrection(r, orders[i], lines, folders[r.Project])
		isSame := func(s statement) bool { return s.Signature() == ban.Signature() }
		if ban.Text != "" && !slices.ContainsFunc(said, isSame) {
			said = append(said, statement{Ban: ban, signature: signed[i].Signature})
		}
	}
	parallel.For(len(records), func(i int) {
		if records[i].Kind == record.Lesson {
			signed[i] = signLesson(records[i], said)
		}
	})
	return signed
}

// statement is a ban, with the signature of the first correction that said it.
type statement struct {
	record.Ban
	signature string
}

// order is what a correction forbids.
type order struct {
	bans  []record.Ban
	again bool // it claims to have been said before
}

func signCorrection(r *record.Record, told order, lines []Line, project string) (*record.Record, record.Ban) {
	signed := *r
	if told.again {
		signed.Repeats = 2
	}
	for _, ban := range told.bans {
		if line, rule := writtenAs(ban, lines, project); line != nil {
			signed.Signature, signed.Broke, signed.Repeats = record.BreachSignature(rule), line, 2
			return &signed, ban
		}
	}
	signed.Signature = told.bans[0].Signature()
	return &signed, told.bans[0]
}

// writtenAs returns the line of a project's instructions that has a ban, and the id of its rule.
func writtenAs(ban record.Ban, lines []Line, project string) (line *record.Instruction, rule string) {
	for _, each := range lines {
		if each.Project != project {
			continue
		}
		if rule := propose.InstructionRuleID(each.Instruction, ban); rule != "" {
			return each.Instruction, rule
		}
	}
	return nil, ""
}

func signLesson(lesson *record.Record, said []statement) *record.Record {
	mayBeSaid := func(s statement) bool {
		lastWord := strings.Trim(s.Text[strings.LastIndex(s.Text, " ")+1:], "*/")
		return strings.Contains(lesson.Fix, lastWord)
	}
	if !slices.ContainsFunc(said, mayBeSaid) {
		return lesson
	}
	bans, _ := instructions.Said(lesson.Fix)
	for _, ban := range bans {
		if at := slices.IndexFunc(said, func(s statement) bool { return s.Signature() == ban.Signature() }); at >= 0 {
			signed := *lesson
			signed.Signature = said[at].signature
			return &signed
		}
	}
	return lesson
}
