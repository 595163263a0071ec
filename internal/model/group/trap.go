package group

import "jardim/internal/model/record"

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

	Broad       bool `toml:"ampla"`        // lessons that match may still be different mistakes
	ByClient    bool `toml:"cliente"`      // the client already stops it at little cost
	Environment bool `toml:"ambiente"`     // the machine is at fault, not the command
	PerProgram  bool `toml:"por_programa"` // each program or tool is its own mistake
	Off         bool `toml:"desligada"`

	BuiltInRule string    `toml:"embutida"`
	Rule        *TrapRule `toml:"regra"`
	Matches     []string  `toml:"sim"`
	Misses      []string  `toml:"nao"`

	Target record.Rung `toml:"-"` // Rung, parsed
}

// TrapRule is the gancho that prevents a trap.
type TrapRule struct {
	Pattern string   `toml:"padrao"`
	Except  string   `toml:"exceto"`
	Silent  bool     `toml:"silenciosa"` // the command does its harm with exit code 0
	Blocks  []string `toml:"bloqueia"`
	Passes  []string `toml:"passa"`
}
