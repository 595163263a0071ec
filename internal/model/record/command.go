package record

// Command is a shell command that an agent asked for, with how it ended.
type Command struct {
	Key     uint64
	Text    string
	Outcome Outcome
	Output  string // the excerpt of a failure
	Project string
	Cwd     string
	File    string
	Line    int
	Time    int64
	Session string
	Agent   string
	Tool    string
	Branch  string
	Edits   int32 // how many edits of the project came before it in its transcript
	// Cloned is true if its transcript came with a repository, where anyone may have written it.
	Cloned bool
}

// Outcome is how a tool call ended. The values are store and export contents.
type Outcome string

// The outcomes. Only Failed and Masked are failures.
const (
	Pending   Outcome = "pendente"     // no result yet
	Running   Outcome = "rodando"      // went to the background
	Unknown   Outcome = "desconhecido" // ended, with no exit code in the log
	Worked    Outcome = "ok"
	Failed    Outcome = "falhou"
	Masked    Outcome = "falha-oculta" // a pipe hid the failure
	Refused   Outcome = "recusado"     // by the person
	Denied    Outcome = "negado"       // by a rule, a policy or a hook
	Cancelled Outcome = "cancelado"
)

// IsFailure reports whether the call ran and failed.
func (o Outcome) IsFailure() bool { return o == Failed || o == Masked }

// Finished reports whether the call ran to its end.
func (o Outcome) Finished() bool { return o == Worked || o == Unknown || o.IsFailure() }

// Ran reports whether the call started, and was not stopped.
func (o Outcome) Ran() bool { return o.Finished() || o == Running }
