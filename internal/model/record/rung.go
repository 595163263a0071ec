package record

import (
	"fmt"
	"slices"
	"strings"
)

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
