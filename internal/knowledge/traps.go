package knowledge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules/pattern"
)

// Trap is an entry of the catalogue.
type Trap = group.Trap

// userPriority puts the user's traps ahead of the built-in ones.
const userPriority = 100

// Trap returns the trap with this id, or nil.
func (b *Base) Trap(id string) *Trap { return b.byID[id] }

func (b *Base) loadTraps(files []dataFile) error {
	var contents []string
	for _, file := range files {
		if err := b.addTraps(file); err != nil {
			return err
		}
		contents = append(contents, file.content)
	}
	b.Fingerprint = text.Hash(contents...)
	slices.SortStableFunc(b.detectors, func(x, y detector) int { return y.trap.Priority - x.trap.Priority })
	b.byID = make(map[string]*Trap, len(b.detectors))
	for _, d := range b.detectors {
		trap := d.trap
		b.Traps = append(b.Traps, trap)
		b.byID[trap.ID] = trap
		for _, phrase := range trap.Cues {
			if err := b.trapCues.Add(phrase, trap); err != nil {
				return fmt.Errorf("trap %q: %w", trap.ID, err)
			}
		}
	}
	return nil
}

// addTraps reads one file. An entry replaces or switches off an earlier entry with the same id.
func (b *Base) addTraps(file dataFile) error {
	var parsed struct {
		Traps []*Trap `toml:"armadilha"`
	}
	if err := datafile.DecodeTOML(file.name, file.content, &parsed); err != nil {
		return err
	}
	for i, trap := range parsed.Traps {
		d, culprit, err := prepare(trap, file.byUser)
		if err != nil {
			return file.errorAt(lineInEntry(file.content, i, culprit), fmt.Errorf("trap %q: %w", trap.ID, err))
		}
		if err := checkUsersTriggers(file, i, trap); err != nil {
			return err
		}
		b.detectors = slices.DeleteFunc(b.detectors, func(old detector) bool { return old.trap.ID == trap.ID })
		if !trap.Off {
			b.detectors = append(b.detectors, d)
		}
	}
	return nil
}

// lineInEntry returns the line of culprit in the n-th entry of a file, or else the entry's first line.
func lineInEntry(content string, n int, culprit string) int {
	start := nthHeader(content, 0, trapHeader, n)
	return text.LineAt(content, start+max(0, strings.Index(content[start:], culprit)))
}

const trapHeader = "[[armadilha]]"

// nthHeader returns an offset within the n-th header after from.
func nthHeader(content string, from int, header string, n int) int {
	for range n + 1 {
		from += strings.Index(content[from:], header) + 1
	}
	return from
}

// prepare validates an entry and fills in its defaults. On error it also returns the text that caused the error.
func prepare(trap *Trap, byUser bool) (d detector, culprit string, err error) {
	switch {
	case trap.ID == "":
		return d, "", errors.New("it needs an id")
	case trap.Off:
		return d, "", nil
	case trap.Title == "" || trap.Remedy == "":
		return d, "", errors.New("it needs titulo and remedio")
	case len(trap.Cues)+len(trap.Errors) == 0:
		return d, "", errors.New("it needs pistas or erros")
	case trap.Rule != nil && trap.Rule.Pattern == "":
		return d, "regra", errors.New("its regra needs a padrao")
	case trap.DiskRule != nil && byUser:
		return d, "disco", errors.New("only the built-in traps have disco; write such a rule in ganchos.json")
	}
	trap.Target, err = record.ParseRung(trap.Rung)
	if err != nil {
		return d, "alvo", err
	}
	trap.TitleEN = cmp.Or(trap.TitleEN, trap.Title)
	trap.RemedyEN = cmp.Or(trap.RemedyEN, trap.Remedy)
	trap.ReminderEN = cmp.Or(trap.ReminderEN, trap.Reminder, trap.RemedyEN)
	trap.Reminder = cmp.Or(trap.Reminder, trap.Remedy)
	d = newDetector(trap, byUser)
	if !byUser {
		return d, "", nil // check is slow, so a test runs it on the built-in traps
	}
	trap.Priority += userPriority
	culprit, err = d.check()
	return d, culprit, err
}

// check compiles every pattern and cue of the trap, and tries them on its examples.
func (d detector) check() (culprit string, err error) {
	trap := d.trap
	sources := append([]string{trap.Command}, trap.Errors...)
	if trap.Rule != nil {
		sources = append(sources, trap.Rule.Pattern, trap.Rule.Except)
	}
	for _, source := range sources {
		if err := pattern.New(source).Check(); err != nil {
			return source, err
		}
	}
	alone := Base{detectors: []detector{d}}
	for _, phrase := range trap.Cues {
		if err := alone.trapCues.Add(phrase, trap); err != nil {
			return phrase, err
		}
	}
	for _, example := range trap.Matches {
		if alone.matchExample(example) == nil {
			return example, fmt.Errorf("it does not match its example %q", example)
		}
	}
	for _, example := range trap.Misses {
		if alone.matchExample(example) != nil {
			return example, fmt.Errorf("it matches its counter-example %q", example)
		}
	}
	return "", nil
}

// matchExample returns the trap that matches an example: prose, an error, or "$ command" followed by lines of output.
func (b *Base) matchExample(example string) *Trap {
	if call, isCall := strings.CutPrefix(example, "$ "); isCall {
		command, output, _ := strings.Cut(call, "\n")
		match, _ := b.MatchError(command, output)
		return match.Trap
	}
	if found := b.MatchProse(example, ""); len(found) > 0 {
		return found[0].Trap
	}
	return nil
}
