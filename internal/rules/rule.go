// Package rules loads ganchos and judges tool calls against them. The hook and
// the replay of proposals both use it, so a replay predicts the hook exactly.
// It guards against slips, not against someone who means to get round it.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// Action is what happens to a call that matches.
type Action string

// The actions, strongest first.
const (
	Block Action = "bloquear"
	Ask   Action = "perguntar"
	Warn  Action = "avisar"
)

// ParseAction takes either language; "" is Block.
func ParseAction(name string) (Action, error) {
	switch strings.ToLower(name) {
	case "", "bloquear", "block":
		return Block, nil
	case "perguntar", "ask":
		return Ask, nil
	case "avisar", "warn":
		return Warn, nil
	}
	return "", fmt.Errorf("acao %q is not bloquear, perguntar or avisar", name)
}

// Rule is one entry of a ganchos.json.
type Rule struct {
	ID       string   `json:"id"`
	Tool     string   `json:"ferramenta"`
	Pattern  string   `json:"padrao"`
	Except   string   `json:"exceto,omitempty"`
	Message  string   `json:"mensagem"`
	Origin   string   `json:"origem"`
	Action   Action   `json:"acao,omitempty"`
	Projects []string `json:"projetos,omitempty"`
	Examples Examples `json:"exemplos,omitzero"`
	Group    string   `json:"grupo,omitempty"`
	Approved string   `json:"aprovado_em,omitempty"`

	Off  bool   `json:"-"`
	File string `json:"-"` // "" for a built-in rule
	Line int    `json:"-"`

	pattern, except *pattern.Pattern
}

// Examples are commands or paths that a rule must and must not match.
type Examples struct {
	Match []string `json:"casa,omitempty"`
	Pass  []string `json:"nao_casa,omitempty"`
}

// Does returns the action, with its default.
func (r *Rule) Does() Action { return cmp.Or(r.Action, Block) }

// Prepared returns a copy that is ready to match. Call it after changing a pattern.
func (r Rule) Prepared() *Rule {
	r.Tool, r.pattern, r.except = cmp.Or(r.Tool, "Bash"), pattern.New(text.NFC(r.Pattern)), nil
	if r.Except != "" {
		r.except = pattern.New(text.NFC(r.Except))
	}
	return &r
}

// Check compiles the rule and runs its examples.
func (r *Rule) Check(wrappers []string) error {
	if r.Pattern == "" {
		return errors.New("it has no padrao")
	}
	if err := r.pattern.Check(); err != nil {
		return fmt.Errorf("padrao: %w", err)
	}
	if r.except != nil {
		if err := r.except.Check(); err != nil {
			return fmt.Errorf("exceto: %w", err)
		}
	}
	everywhere := *r
	everywhere.Projects = nil
	for i, example := range slices.Concat(r.Examples.Match, r.Examples.Pass) {
		call := NewCommand(example, "", wrappers)
		if !r.watches(call.Tool) {
			call = &Call{Tool: r.tools()[0], Paths: []string{example}}
		}
		verdict, err := everywhere.Judge(call)
		switch must := i < len(r.Examples.Match); {
		case err != nil:
			return err
		case must && verdict.Result != Matched:
			return fmt.Errorf("it does not match its example %q", example)
		case !must && verdict.Result == Matched:
			return fmt.Errorf("it matches its counter-example %q", example)
		}
	}
	return nil
}

func (r *Rule) tools() []string {
	return append(strings.FieldsFunc(r.Tool, func(c rune) bool { return c == '|' || c == ',' || c == ' ' }), "")
}

func (r *Rule) watches(tool string) bool {
	if r.Tool == tool || r.Tool == "*" {
		return true
	}
	return slices.ContainsFunc(r.tools(), func(name string) bool {
		return name != "" && strings.EqualFold(name, tool) || agent.StandsFor(tool, name)
	})
}

// InScope reports whether the rule applies in a folder. A project is a folder's
// name, or an absolute path.
func (r *Rule) InScope(cwd string) bool {
	cwd = strings.ReplaceAll(cwd, `\`, "/") + "/"
	return len(r.Projects) == 0 || slices.ContainsFunc(r.Projects, func(project string) bool {
		project = strings.TrimPrefix(strings.TrimSuffix(strings.ReplaceAll(project, `\`, "/"), "/"), "~")
		return strings.Contains("/"+cwd, "/"+strings.TrimPrefix(project, "/")+"/")
	})
}

// Hints returns words of which a matching command holds one as typed, or nil.
// They let a replay pass over most commands without parsing them.
func (r *Rule) Hints() []string {
	var hints []string
	for _, keyword := range r.pattern.Keywords() {
		words := strings.FieldsFunc(keyword, func(c rune) bool { return strings.ContainsRune(" ;&|()", c) })
		if len(words) == 0 {
			return nil
		}
		hints = append(hints, slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) }))
	}
	return hints
}
