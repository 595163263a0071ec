package record

import (
	"strings"

	"jardim/internal/base/text"
)

// Instruction is a line of a project's instruction file that a hook could enforce.
type Instruction struct {
	File    string
	Line    int
	Text    string
	Folder  string // what the file speaks for: its project, or a part of it
	Project string // the project's folder
	Bans    []Ban
}

// BanKind says what sort of thing is forbidden.
type BanKind string

// The kinds of ban.
const (
	BanCommand BanKind = "comando"
	BanEdit    BanKind = "edicao"
	BanChange  BanKind = "alteracao" // of the files that exist; new ones may be written
	BanRead    BanKind = "leitura"
	BanCode    BanKind = "codigo"
	BanTool    BanKind = "ferramenta" // an MCP server's
)

// Ban is one thing that some words forbid.
type Ban struct {
	Kind BanKind
	Text string // a command's words, a path with its wildcards, or a piece of code
	// Conditional says that it depends on something that no hook can see, such as the user's permission.
	Conditional bool
	Unless      []string // what it would cover, and the writer recommends
	In          []string // the globs of the only files in which code is forbidden
}

// brokeInstruction starts the signature of a call that an instruction forbids.
const brokeInstruction = "instrucao:"

// BreachSignature is that of the calls which the rule drafted for an instruction would have stopped.
func BreachSignature(ruleID string) string { return brokeInstruction + ruleID }

// GroupID derives a group's id. That of a signature's breaches comes from the signature alone. So it is known
// before there are any, and a rule approved early still answers for them.
func GroupID(parts ...string) string { return "g" + text.ID(8, parts...) }

// IsBreach reports whether the record is a call that broke a written instruction.
func (r *Record) IsBreach() bool {
	return r.Kind == Deviation && strings.HasPrefix(r.Signature, brokeInstruction)
}
