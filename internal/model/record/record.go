// Package record defines the evidence that passes between the stages.
package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Kind is what a record came from. The values are JSON and store contents.
type Kind string

// The kinds of record.
const (
	Lesson     Kind = "licao"
	Correction Kind = "correcao"
	Error      Kind = "erro"
	Deviation  Kind = "desvio"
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

// Record is a lesson, a correction, a failed tool call or a deviation.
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

	Origin   string // a lesson's prompt/infra column
	Repeats  int    // a lesson's own count: "3ª vez"
	Evidence string // id of the record that a lesson cites

	Session   string
	Agent     string
	Tool      string
	Command   string // the whole command line that failed
	Culprit   string // the simple command in it that failed
	Retry     string // the near-identical one that then worked
	Signature string
	Class     Class
	Trap      string // id in the catalogue
	Subject   string // what the trap captured, such as the missing program
	Hidden    bool   // a pipe hid the failure
}

// NewID makes a record id from a content hash.
func NewID(kind Kind, hash uint64) string { return fmt.Sprintf("%c%012x", kind[0], hash>>16) }

// Place is the record's file:line.
func (r *Record) Place() string { return fmt.Sprintf("%s:%d", r.File, r.Line) }

// Chronological orders records by date, the undated last, then by place.
func Chronological(a, b *Record) int {
	if a.Date != b.Date && (a.Date == "" || b.Date == "") {
		return cmp.Compare(b.Date, a.Date)
	}
	if order := cmp.Compare(a.Date, b.Date); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.ID, b.ID))
}

// Command is a shell command that an agent asked for, with how it ended.
type Command struct {
	Key     uint64
	Text    string
	Outcome Outcome
	Project string
	Cwd     string
	File    string
	Line    int
	Time    int64
	Session string
	Agent   string
}

// Outcome is how a tool call ended. The values are store and export contents.
type Outcome string

// The outcomes. Only Failed and Masked are failures.
const (
	Pending   Outcome = "pendente"     // no result yet
	Running   Outcome = "rodando"      // went to the background
	Unknown   Outcome = "desconhecido" // ended, with no exit code in the log
	Worked    Outcome = "ok"
	Failed    Outcome = "falhou"
	Masked    Outcome = "falha-oculta" // a pipe hid the failure
	Refused   Outcome = "recusado"     // by the person
	Denied    Outcome = "negado"       // by a rule, a policy or a hook
	Cancelled Outcome = "cancelado"
)

// IsFailure reports whether the call ran and failed.
func (o Outcome) IsFailure() bool { return o == Failed || o == Masked }

// Finished reports whether the call ran to its end.
func (o Outcome) Finished() bool { return o == Worked || o == Unknown || o.IsFailure() }

// Rung is a step of the ladder of protections.
type Rung int

// The ladder, weakest first.
const (
	Text Rung = iota
	Checklist
	Test
	Probe
	Hook
	Architecture
)

var rungNames = [...]string{"texto", "checklist", "teste", "sonda", "gancho", "arquitetura"}

// Rungs is the height of the ladder.
const Rungs = len(rungNames)

func (r Rung) String() string { return rungNames[r] }

// ParseRung reads a rung's name.
func ParseRung(name string) (Rung, error) {
	if at := slices.Index(rungNames[:], strings.ToLower(name)); at >= 0 {
		return Rung(at), nil
	}
	return Text, fmt.Errorf("%q is not a rung: use %s", name, strings.Join(rungNames[:], ", "))
}

// MarshalText writes the rung's name.
func (r Rung) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the rung's name.
func (r *Rung) UnmarshalText(name []byte) (err error) {
	*r, err = ParseRung(string(name))
	return err
}

// Day formats a moment as a date in the user's time zone; 0 is unknown.
func Day(unix int64) string {
	if unix == 0 {
		return ""
	}
	return time.Unix(unix, 0).Format(time.DateOnly)
}

// ParseDay reads AAAA-MM-DD. Anything else gives the zero time.
func ParseDay(date string) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	return day
}

// DaysBetween counts the days from one date to a later one.
func DaysBetween(from, to string) int {
	return int((ParseDay(to).Unix() - ParseDay(from).Unix()) / 86400)
}

// AddDays moves a date.
func AddDays(date string, days int) string {
	return ParseDay(date).AddDate(0, 0, days).Format(time.DateOnly)
}

// Signatures of deviations.
const (
	NeverRun = "nunca-rodou"
	LeftRed  = "parou-no-vermelho"
)
