// Package record defines the evidence that passes between the stages.
package record

import (
	"cmp"
	"fmt"
	"strings"
)

// Kind is what a record came from. The values are JSON and store contents.
type Kind string

// The kinds of record.
const (
	Lesson     Kind = "licao"
	Correction Kind = "correcao"
	Error      Kind = "erro"
	Deviation  Kind = "desvio"
	// Standing is a message that states a standing rule. Its Fix is the rule, in the words of the user's model.
	Standing Kind = "regra"
)

// Class says whether a failed tool call is worth preventing.
type Class string

// The classes of error.
const (
	Habit   Class = "habito"   // avoidable
	Unclear Class = "incerto"  // a habit only if it comes back in other sessions
	Work    Class = "trabalho" // ordinary red and green
	Noise   Class = "ruido"    // no failure at all
)

// Signatures of deviations.
const (
	NeverRun = "nunca-rodou"
	LeftRed  = "parou-no-vermelho"
)

// Record is a lesson, a correction, a standing rule as it was said, a failed tool call or a deviation.
type Record struct {
	ID      string // from the content, so it survives moves and edits nearby
	Kind    Kind
	Project string
	File    string
	Line    int
	Date    string // AAAA-MM-DD; "--MM-DD" until the year is known; "" if unknown
	Time    int64  // Unix seconds, for transcripts
	Problem string
	Fix     string
	Rung    Rung
	Gone    bool // the file no longer holds it
	// Confined is true if the record must not be used in another project: its project is in fora, or its transcript
	// came with a repository. It is set in each run.
	Confined bool

	Origin   string // a lesson's prompt/infra column
	Repeats  int    // its own count: a lesson's "3ª vez", a correction's "já falei"
	Entry    int    // the line of the heading whose bullets a lesson is one of, or 0
	Evidence string // id of the record that a lesson cites, or of a standing rule's step

	Session   string
	Agent     string
	Tool      string
	Command   string // the whole command line that failed
	Culprit   string // the simple command in it that failed; "" unless that is certain
	Retry     string // the near-identical one that then worked
	Output    string // the excerpt that Problem is a line of; it is stored with the call
	Signature string
	Class     Class
	Trap      string // id in the catalogue
	Subject   string // what the trap captured, such as the missing program
	Hidden    bool   // a pipe hid the failure

	Broke *Instruction // the line that a breach broke or a message restates; read anew in each run
}

// NewID makes a record id from a content hash.
func NewID(kind Kind, hash uint64) string { return fmt.Sprintf("%c%012x", kind[0], hash>>16) }

// Place is the record's file:line.
func (r *Record) Place() string { return fmt.Sprintf("%s:%d", r.File, r.Line) }

// Chronological orders records by date, the undated last, then by place.
func Chronological(a, b *Record) int {
	switch {
	case a.Date == b.Date && a.Time != b.Time:
		return cmp.Compare(a.Time, b.Time)
	case a.Date == b.Date:
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), strings.Compare(a.ID, b.ID))
	case a.Date == "":
		return 1
	case b.Date == "":
		return -1
	}
	return cmp.Compare(a.Date, b.Date)
}
