package knowledge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/rules/pattern"
)

// Trap is a well-known mistake.
type Trap struct {
	ID       string   `toml:"id"`
	Title    string   `toml:"titulo"`
	TitleEN  string   `toml:"titulo_en"`
	Remedy   string   `toml:"remedio"`
	RemedyEN string   `toml:"remedio_en"`
	Rung     string   `toml:"alvo"`
	Cues     []string `toml:"pistas"`
	Errors   []string `toml:"erros"`
	Command  string   `toml:"comando"`
	Priority int      `toml:"prioridade"`

	Broad       bool `toml:"ampla"`        // lessons that match may still be different mistakes
	ByClient    bool `toml:"cliente"`      // the client already stops it at little cost
	Environment bool `toml:"ambiente"`     // the machine is at fault, not the command
	PerProgram  bool `toml:"por_programa"` // each program or tool is its own mistake
	Off         bool `toml:"desligada"`

	BuiltInRule string    `toml:"embutida"`
	Rule        *TrapRule `toml:"regra"`
	Matches     []string  `toml:"sim"`
	Misses      []string  `toml:"nao"`

	Target  record.Rung `toml:"-"`
	errors  []*pattern.Pattern
	command *pattern.Pattern
}

// TrapRule is the gancho that prevents a trap.
type TrapRule struct {
	Pattern string   `toml:"padrao"`
	Except  string   `toml:"exceto"`
	Silent  bool     `toml:"silenciosa"` // the command does its harm with exit code 0
	Blocks  []string `toml:"bloqueia"`
	Passes  []string `toml:"passa"`
}

// Trap returns the trap with this id, or nil.
func (b *Base) Trap(id string) *Trap { return b.byID[id] }

func (b *Base) loadTraps(files []dataFile) error {
	var contents []string
	for _, file := range files {
		var parsed struct {
			Traps []*Trap `toml:"armadilha"`
		}
		if err := datafile.DecodeTOML(file.name, file.content, &parsed); err != nil {
			return err
		}
		contents = append(contents, file.content)
		users := !strings.HasPrefix(file.name, "data/")
		for i, trap := range parsed.Traps {
			if culprit, err := trap.prepare(users); err != nil {
				return file.fault(lineInEntry(file.content, i, culprit), fmt.Errorf("trap %q: %w", trap.ID, err))
			}
			b.Traps = slices.DeleteFunc(b.Traps, func(old *Trap) bool { return old.ID == trap.ID })
			if users {
				trap.Priority += 100
			}
			if !trap.Off {
				b.Traps = append(b.Traps, trap)
			}
		}
	}
	b.Fingerprint = text.Hash(contents...)
	slices.SortStableFunc(b.Traps, func(x, y *Trap) int { return y.Priority - x.Priority })
	for _, trap := range b.Traps {
		b.byID[trap.ID] = trap
		for _, phrase := range trap.Cues {
			if err := b.trapCues.Add(phrase, trap); err != nil {
				return fmt.Errorf("trap %q: %w", trap.ID, err)
			}
		}
	}
	return nil
}

// lineInEntry finds culprit in the n-th entry of a file, or else the entry's first line.
func lineInEntry(content string, n int, culprit string) int {
	start := 0
	for range n + 1 {
		start += strings.Index(content[start:], "[[armadilha]]") + 1
	}
	return text.LineAt(content, start+max(0, strings.Index(content[start:], culprit)))
}

// prepare checks an entry. Checking every pattern and example takes time, so
// for the built-in ones a test does it. On error it returns the text at fault.
func (t *Trap) prepare(thorough bool) (culprit string, err error) {
	switch {
	case t.ID == "":
		return "", errors.New("it needs an id")
	case t.Off:
		return "", nil
	case t.Title == "" || t.Remedy == "":
		return "", errors.New("it needs titulo and remedio")
	case len(t.Cues)+len(t.Errors) == 0:
		return "", errors.New("it needs pistas or erros")
	case t.Rule != nil && t.Rule.Pattern == "":
		return "regra", errors.New("its regra needs a padrao")
	}
	if t.Target, err = record.ParseRung(t.Rung); err != nil {
		return "alvo", err
	}
	t.TitleEN, t.RemedyEN = cmp.Or(t.TitleEN, t.Title), cmp.Or(t.RemedyEN, t.Remedy)
	for _, source := range t.Errors {
		if thorough && source != strings.ToLower(source) {
			source = "(?i)" + source // the text it meets is in lower case
		}
		t.errors = append(t.errors, pattern.New(source))
	}
	if t.Command != "" {
		t.command = pattern.New(t.Command)
	}
	if thorough {
		return t.check()
	}
	return "", nil
}

func (t *Trap) check() (culprit string, err error) {
	sources := append([]string{t.Command}, t.Errors...)
	if t.Rule != nil {
		sources = append(sources, t.Rule.Pattern, t.Rule.Except)
	}
	for _, source := range sources {
		if err := pattern.New(source).Check(); err != nil {
			return source, err
		}
	}
	alone := Base{Traps: []*Trap{t}}
	for _, phrase := range t.Cues {
		if err := alone.trapCues.Add(phrase, t); err != nil {
			return phrase, err
		}
	}
	for _, example := range t.Matches {
		if alone.matchExample(example) == nil {
			return example, fmt.Errorf("it does not match its example %q", example)
		}
	}
	for _, example := range t.Misses {
		if alone.matchExample(example) != nil {
			return example, fmt.Errorf("it matches its counter-example %q", example)
		}
	}
	return "", nil
}

// matchExample takes prose, an error, or "$ command" with its output on the next lines.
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
