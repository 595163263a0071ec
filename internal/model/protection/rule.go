// Package protection defines rules, gates and the proposals for them, as plain data.
// Package rules matches a rule against a call, and package gate runs a gate.
package protection

import (
	"cmp"
	"fmt"
	"strings"

	"jardim/internal/base/text"
)

// Values of a rule's Tool.
const (
	ShellTool = "Bash" // stands for every agent's shell
	AnyTool   = "*"
)

// EndOfTurn is the When of a rule that acts when the agent tries to end its turn.
const EndOfTurn = "fim"

// Action is what happens to a call that matches.
type Action string

// The actions, strongest first.
const (
	Block Action = "bloquear"
	// Rewrite replaces the part of a command that matched, and lets the call go on.
	Rewrite Action = "trocar"
	Ask     Action = "perguntar"
	Warn    Action = "avisar"
	// Remind shows its message once a session. It blocks a command that one time, since a client shows advice only
	// after the call.
	Remind Action = "lembrar"
)

// ParseAction takes either language; "" is Block.
func ParseAction(name string) (Action, error) {
	switch strings.ToLower(name) {
	case "", "bloquear", "block":
		return Block, nil
	case "trocar", "rewrite":
		return Rewrite, nil
	case "perguntar", "ask":
		return Ask, nil
	case "avisar", "warn":
		return Warn, nil
	case "lembrar", "remind":
		return Remind, nil
	}
	return "", fmt.Errorf("acao %q is not bloquear, trocar, perguntar, avisar or lembrar", name)
}

// Rule is one entry of a ganchos.json.
type Rule struct {
	ID       string     `json:"id"`
	Tool     string     `json:"ferramenta"`
	Pattern  string     `json:"padrao,omitempty"`
	Content  string     `json:"conteudo,omitempty"`   // matches what the agent is about to write or run
	Error    string     `json:"erro,omitempty"`       // matches the output of a call that failed
	AtStart  bool       `json:"inicio,omitempty"`     // a line of the brief at the start of a session
	When     string     `json:"quando,omitempty"`     // EndOfTurn, or "" for a rule about a call
	Field    string     `json:"campo,omitempty"`      // the one field of a tool's input that Pattern is about
	ViaShell bool       `json:"pelo_shell,omitempty"` // a rule about files also holds for commands and searches
	Except   string     `json:"exceto,omitempty"`
	If       Conditions `json:"se,omitzero"`
	Message  string     `json:"mensagem"`
	Origin   string     `json:"origem"`
	Action   Action     `json:"acao,omitempty"`
	With     string     `json:"por,omitempty"` // what Rewrite puts in the place of the match
	Projects []string   `json:"projetos,omitempty"`
	Folders  []string   `json:"pastas,omitempty"`       // in a repository's file, the folders that it is limited to
	Standing bool       `json:"dita,omitempty"`         // the user asked for it, in messages or in instructions
	Blamed   string     `json:"culpa,omitempty"`        // the word that an error refused
	Learned  []string   `json:"aprendido_em,omitempty"` // the projects whose mistake it comes from
	Examples Examples   `json:"exemplos,omitzero"`
	Group    string     `json:"grupo,omitempty"`
	Approved string     `json:"aprovado_em,omitempty"`
	// Repository is the main checkout whose trusted file the rule comes from, or "" for the user's own.
	Repository string `json:"repositorio,omitempty"`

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

// ModelPrefix starts the id of each rule that the user's model wrote.
const ModelPrefix = "modelo-"

// ByModel reports whether the user's model wrote the rule.
func (r *Rule) ByModel() bool { return strings.HasPrefix(r.ID, ModelPrefix) }

// AgentOrigin is the Origin of a rule that an agent proposed in a session.
const AgentOrigin = "jardim ganchos propor"

// ByAgent reports whether an agent proposed the rule in a session.
func (r *Rule) ByAgent() bool { return r.Origin == AgentOrigin }

// Fingerprint changes with anything that the rule says or does.
func (r *Rule) Fingerprint() string {
	return text.ID(12, r.ID, r.ToolOrDefault(), r.Pattern, r.Content, r.Error, r.Field, r.Except, r.When,
		r.If.String(), string(r.Does()), r.With, r.Message, fmt.Sprint(r.ViaShell, r.Projects))
}

// IsCopyOf reports whether the rule is a repository's copy of one of the user's. A copy's message lacks its origin.
func (r *Rule) IsCopyOf(own *Rule) bool {
	return r.Repository != "" && own.Repository == "" && r.ID == own.ID && r.Does() == own.Does() &&
		strings.HasPrefix(own.Message, r.Message)
}

// Terms returns the patterns and the commands of the rule.
func (r *Rule) Terms() []string {
	return []string{r.Pattern, r.Content, r.Error, r.Except, r.With, r.If.String()}
}

// AtEnd reports whether the rule acts at the end of a turn.
func (r *Rule) AtEnd() bool { return r.When == EndOfTurn }

// Stops reports whether a call that matches does not run as it was sent.
func (r *Rule) Stops() bool { return r.Does() == Block || r.Does() == Rewrite || r.Does() == Ask }

// HasTrigger is false of a rule for the start of a session or the end of a turn, and of an entry
// that only switches another rule.
func (r *Rule) HasTrigger() bool { return r.Pattern != "" || r.WatchesText() }

// IsOnlySwitch is true of an entry that never acts, and only turns another rule on or off.
func (r *Rule) IsOnlySwitch() bool { return !r.HasTrigger() && !r.AtStart && r.When == "" }

// WatchesText is true of a rule about what a call writes or prints.
func (r *Rule) WatchesText() bool { return r.Content != "" || r.Error != "" }

// ToolOrDefault returns the tools that the rule watches.
func (r *Rule) ToolOrDefault() string {
	if r.WatchesText() || r.AtStart || r.AtEnd() {
		return cmp.Or(r.Tool, AnyTool)
	}
	return cmp.Or(r.Tool, ShellTool)
}
