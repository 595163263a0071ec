package protection

import (
	"slices"
	"strings"
)

// Conditions are a rule's "se". The rule acts only if all that are set hold. Package condition judges them.
type Conditions struct {
	Branch    string    `json:"ramo,omitempty"`
	Exists    []string  `json:"existe,omitempty"`
	Missing   []string  `json:"falta,omitempty"`
	NotPassed string    `json:"sem_passar,omitempty"`
	Changed   []string  `json:"mudou,omitempty"`
	Unchanged []string  `json:"nao_mudou,omitempty"`
	Disk      DiskCheck `json:"disco,omitempty"`
	Probe     string    `json:"sonda,omitempty"`
}

// ConditionKey is a condition's key in a rule file.
type ConditionKey string

// The conditions.
const (
	OnBranch    ConditionKey = "ramo"
	IfExists    ConditionKey = "existe"
	IfMissing   ConditionKey = "falta"
	IfNotPassed ConditionKey = "sem_passar"
	IfChanged   ConditionKey = "mudou"
	IfUnchanged ConditionKey = "nao_mudou"
	OnDisk      ConditionKey = "disco"
	IfProbe     ConditionKey = "sonda"
)

// IsLogged reports whether transcripts can settle the condition for a command.
func (k ConditionKey) IsLogged() bool { return k == OnBranch || k == IfNotPassed }

// DiskCheck names a built-in check of a command's paths.
type DiskCheck string

// The checks.
const (
	PathFromRoot  DiskCheck = "caminho-da-raiz" // a path is written from the project's root, in a subfolder
	UnmatchedGlob DiskCheck = "glob-sem-par"    // zsh will refuse a glob
	IgnoredPath   DiskCheck = "git-ignorado"    // git will refuse to add a path
)

// IsKnown reports whether there is such a check.
func (c DiskCheck) IsKnown() bool { return c == PathFromRoot || c == UnmatchedGlob || c == IgnoredPath }

// Condition is one condition, with its value as text.
type Condition struct {
	Key   ConditionKey
	Value string
}

// List returns the conditions that are set, the quickest to judge first.
func (c Conditions) List() []Condition {
	join := func(globs []string) string { return strings.Join(globs, ", ") }
	return slices.DeleteFunc([]Condition{
		{OnBranch, c.Branch}, {IfExists, join(c.Exists)}, {IfMissing, join(c.Missing)}, {IfNotPassed, c.NotPassed},
		{IfChanged, join(c.Changed)}, {IfUnchanged, join(c.Unchanged)}, {OnDisk, string(c.Disk)}, {IfProbe, c.Probe},
	}, func(each Condition) bool { return each.Value == "" })
}

// IsZero reports whether no condition is set.
func (c Conditions) IsZero() bool { return len(c.List()) == 0 }

// String returns each condition after its key.
func (c Conditions) String() string {
	var all []string
	for _, each := range c.List() {
		all = append(all, string(each.Key)+": "+each.Value)
	}
	return strings.Join(all, "; ")
}
