package record

import (
	"strings"

	"jardim/internal/base/text"
)

// Instruction is a line of a project's instruction file. It has no bans if the grammar left it alone.
type Instruction struct {
	File    string
	Line    int
	Text    string
	Folder  string // where the file applies: its project, or a subfolder
	Project string // the project's folder
	Bans    []Ban
}

// ID depends on the line's folder and words, so it outlasts a move within the file.
func (line *Instruction) ID() string { return "i" + text.ID(12, line.Folder, line.Text) }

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
	Unless      []string // exceptions: matching things that the writer recommends
	In          []string // the globs of the only files in which code is forbidden
	Branches    []string // the only branches on which a command is forbidden
	Until       string   // the command that must have passed before this one
}

// Limit returns the ban's branches and prior command as text, or "" if it has neither.
func (b Ban) Limit() string { return strings.Join(b.Branches, " ") + b.Until }

// brokeInstruction starts the signature of a call that an instruction forbids.
const brokeInstruction = "instrucao:"

// BreachSignature is the signature of the calls that an instruction's rule would have stopped.
func BreachSignature(ruleID string) string { return brokeInstruction + ruleID }

// GroupID makes a group's id. A group of breaches takes it from their signature alone, so a rule can name the group
// before there is any breach.
func GroupID(parts ...string) string { return "g" + text.ID(8, parts...) }

// IsBreach reports whether the record is a call that broke a written instruction.
func (r *Record) IsBreach() bool {
	return r.Kind == Deviation && strings.HasPrefix(r.Signature, brokeInstruction)
}
