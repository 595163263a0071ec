// Package rules loads ganchos and judges tool calls against them. The hook and
// the replay of proposals both use it, so a replay predicts the hook exactly.
// It guards against slips, not against someone who means to get round it.
package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// shellTool is the name that rules give to every agent's shell.
const shellTool = "Bash"

const anyTool = "*"

// Action is what happens to a call that matches.
type Action string

// The actions, strongest first.
const (
	Block Action = "bloquear"
	Ask   Action = "perguntar"
	Warn  Action = "avisar"
	// Remind speaks once a session. A command is held once, since a client shows advice only after the call.
	Remind Action = "lembrar"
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
	case "lembrar", "remind":
		return Remind, nil
	}
	return "", fmt.Errorf("acao %q is not bloquear, perguntar, avisar or lembrar", name)
}

// Rule is one entry of a ganchos.json.
type Rule struct {
	ID       string   `json:"id"`
	Tool     string   `json:"ferramenta"`
	Pattern  string   `json:"padrao,omitempty"`
	Content  string   `json:"conteudo,omitempty"` // matches what the agent is about to write or run
	Error    string   `json:"erro,omitempty"`     // matches the output of a call that failed
	AtStart  bool     `json:"inicio,omitempty"`   // a line of the brief at the start of a session
	Except   string   `json:"exceto,omitempty"`
	Message  string   `json:"mensagem"`
	Origin   string   `json:"origem"`
	Action   Action   `json:"acao,omitempty"`
	Projects []string `json:"projetos,omitempty"`
	Learned  []string `json:"aprendido_em,omitempty"` // the projects whose mistake it comes from
	Examples Examples `json:"exemplos,omitzero"`
	Group    string   `json:"grupo,omitempty"`
	Approved string   `json:"aprovado_em,omitempty"`

	Off  bool   `json:"-"`
	File string `json:"-"` // "" for a built-in rule
	Line int    `json:"-"`

	pattern *pattern.Pattern
	// These are nil if the rule lacks their key.
	content, failure, except *pattern.Pattern
}

// Examples are what a rule must and must not match: commands or paths, or else the text that conteudo or erro is
// about, which "$ COMMAND" may come before.
type Examples struct {
	Match []string `json:"casa,omitempty"`
	Pass  []string `json:"nao_casa,omitempty"`
}

// Does returns the action, with its default. Where there is no call left to stop, a rule can only advise.
func (r *Rule) Does() Action {
	if r.AtStart || (r.Error != "" && r.Action != Warn) {
		return Remind
	}
	return cmp.Or(r.Action, Block)
}

// Prepared returns a copy that is ready to match. Call it after changing a pattern.
func (r Rule) Prepared() *Rule {
	if r.watchesText() || r.AtStart {
		r.Tool = cmp.Or(r.Tool, anyTool)
	}
	r.Tool = cmp.Or(r.Tool, shellTool)
	r.pattern = pattern.New(text.NFC(r.Pattern))
	r.content = optional(r.Content)
	r.failure = optional(r.Error)
	r.except = optional(r.Except)
	return &r
}

// Screened is Prepared for a search of the history, where it pays to know more of each pattern.
func (r Rule) Screened() *Rule {
	ready := r.Prepared()
	ready.pattern = ready.pattern.Screened()
	ready.content = ready.content.Screened()
	return ready
}

func optional(source string) *pattern.Pattern {
	if source == "" {
		return nil
	}
	return pattern.New(text.NFC(source))
}

// tools are the names in Tool, which can list several.
func (r *Rule) tools() []string {
	return strings.FieldsFunc(r.Tool, func(c rune) bool { return c == '|' || c == ',' || c == ' ' })
}

func (r *Rule) watches(tool string) bool {
	return r.Tool == tool || r.Tool == anyTool || r.names(tool)
}

func (r *Rule) names(tool string) bool {
	return slices.ContainsFunc(r.tools(), func(name string) bool {
		return strings.EqualFold(name, tool) || agent.StandsFor(tool, name)
	})
}

// Hints returns words of which a matching command or written text holds one as typed, or nil.
// They let a replay pass over most calls without parsing them. They say nothing of a call's output.
func (r *Rule) Hints() []string {
	// The blanks and operators that patterns see may have been typed differently.
	isSeparator := func(c rune) bool { return strings.ContainsRune(" ;&|()", c) }
	var hints []string
	for _, keyword := range pattern.New(text.NFC(cmp.Or(r.Content, r.Pattern))).Keywords() {
		words := strings.FieldsFunc(keyword, isSeparator)
		if len(words) == 0 {
			return nil
		}
		longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
		hints = append(hints, longest)
	}
	return hints
}
