// Package protection defines rules, gates and the proposals for them, as plain data.
// Package rules matches a rule against a call, and package gate runs a gate.
package protection

import (
	"cmp"
	"fmt"
	"strings"
)

// Values of a rule's Tool.
const (
	ShellTool = "Bash" // stands for every agent's shell
	AnyTool   = "*"
)

// Action is what happens to a call that matches.
type Action string

// The actions, strongest first.
const (
	Block Action = "bloquear"
	Ask   Action = "perguntar"
	Warn  Action = "avisar"
	// Remind shows its message once a session. It blocks a command that one time, since a client shows advice only
	// after the call.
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
}

// Examples are what a rule must and must not match. They are commands or paths. For conteudo and erro they are text,
// which may start with "$ COMMAND".
type Examples struct {
	Match []string `json:"casa,omitempty"`
	Pass  []string `json:"nao_casa,omitempty"`
}

// Does returns the action, with its default. A rule that acts after a call, or with no call, can only remind or warn.
func (r *Rule) Does() Action {
	if r.AtStart || (r.Error != "" && r.Action != Warn) {
		return Remind
	}
	return cmp.Or(r.Action, Block)
}

// HasTrigger is false of a line of the brief, and of an entry that only switches another rule.
func (r *Rule) HasTrigger() bool { return r.Pattern != "" || r.WatchesText() }

// WatchesText is true of a rule about what a call writes or prints.
func (r *Rule) WatchesText() bool { return r.Content != "" || r.Error != "" }

// ToolOrDefault returns the tools that the rule watches.
func (r *Rule) ToolOrDefault() string {
	if r.WatchesText() || r.AtStart {
		return cmp.Or(r.Tool, AnyTool)
	}
	return cmp.Or(r.Tool, ShellTool)
}
