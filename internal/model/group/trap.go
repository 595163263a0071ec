package group

import (
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// Trap is a well-known mistake, as the catalogue describes it.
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

	// Reminder is what the agent is told, if the remedy is something that only the user can do.
	Reminder   string `toml:"lembrete"`
	ReminderEN string `toml:"lembrete_en"`

	Broad bool `toml:"ampla"` // lessons that match may still be different mistakes
	// Topic says that lessons which only mention it are often different mistakes.
	Topic       bool `toml:"tema"`
	ByClient    bool `toml:"cliente"`      // the client already stops it at little cost
	Environment bool `toml:"ambiente"`     // the machine is at fault, not the command
	PerProgram  bool `toml:"por_programa"` // each program or tool is its own mistake
	VagueError  bool `toml:"erro_vago"`    // its errors have too many causes for one piece of advice
	PlainError  bool `toml:"erro_basta"`   // its errors say by themselves what to do
	Off         bool `toml:"desligada"`

	BuiltInRule string    `toml:"embutida"`
	Rule        *TrapRule `toml:"regra"`
	DiskRule    *DiskRule `toml:"disco"`
	Triggers    []Trigger `toml:"gatilho"`
	Matches     []string  `toml:"sim"`
	Misses      []string  `toml:"nao"`

	Target record.Rung `toml:"-"` // Rung, parsed
}

// TrapRule is the rule that blocks a trap.
type TrapRule struct {
	Pattern string   `toml:"padrao"`
	Except  string   `toml:"exceto"`
	With    string   `toml:"por"`        // the program that means the same, if there is one
	Silent  bool     `toml:"silenciosa"` // the command does its harm with exit code 0
	Blocks  []string `toml:"bloqueia"`
	Passes  []string `toml:"passa"`
}

// DiskRule is a rule that looks at the disk. It is proposed once a command that it matches has failed with its error.
type DiskRule struct {
	ID        string               `toml:"id"`
	Check     protection.DiskCheck `toml:"checagem"`
	Pattern   string               `toml:"padrao"`
	Except    string               `toml:"exceto"`
	Errors    []string             `toml:"erros"` // plain text, in lower case
	Message   string               `toml:"mensagem"`
	MessageEN string               `toml:"mensagem_en"`
	Matches   []string             `toml:"casa"`
}

// Trigger is the risky form of a trap, as it shows in a call. Its keys are those of a rule.
type Trigger struct {
	// These are set only if the trigger needs another id or message than its trap's.
	ID         string `toml:"id"`
	Reminder   string `toml:"lembrete"`
	ReminderEN string `toml:"lembrete_en"`

	Content string   `toml:"conteudo"`
	Pattern string   `toml:"padrao"`
	Tool    string   `toml:"ferramenta"`
	Except  string   `toml:"exceto"`
	Cues    []string `toml:"pistas"` // phrases of the lessons that are about this trigger
	Matches []string `toml:"casa"`
	Misses  []string `toml:"nao_casa"`
}
