package record

import (
	"strings"
)

// StepKind says what a step is. The values are store contents.
type StepKind string

// The kinds of step.
const (
	Prompt     StepKind = "mensagem"    // a person's own words
	Turn       StepKind = "turno"       // a turn that no person began
	Interrupt  StepKind = "interrupcao" // the person stopped the agent
	Prediction StepKind = "previsao"    // the agent wrote a prediction
	ShellCall  StepKind = "comando"
	EditCall   StepKind = "edicao"
	Helper     StepKind = "ajudante" // a subagent or a browser, which may run code that the log omits
	OtherTool  StepKind = "ferramenta"
)

// Flags qualify a step. The values are store contents.
type Flags int

// The flags.
const (
	First          Flags = 1 << iota // the agent had done nothing yet
	AfterInterrupt                   // the person had just stopped the agent
	AfterQuestion                    // the agent's last words were a question
	AfterEdit                        // the agent edited files since the last prompt
	Repeated                         // opens like the previous prompt
	Feedback                         // typed while refusing a tool call
	Queued                           // typed in the middle of a turn
	Provisional                      // dropped if the log repeats it in a better form
	Sidechain                        // a subagent's step inside its parent's file
	Predicted                        // the call itself carries a prediction
	NeverRan                         // failed before it started
	Confirmed                        // its outcome comes from an event that states it
	Orphan                           // a result whose call has not been seen
	Judged                           // its text was judged, and dropped unless it corrects
	Task                             // given to a slash command or a skill
	Relayed                          // a subagent's call, known only from its parent's log
	Silent                           // a command that worked and printed nothing
	FoundNothing                     // one that worked, and said that it had no test or file to work on
	InEnglish                        // a prompt, as far as its words tell
	InPortuguese
)

// Has reports whether any of the flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Step is a prompt or a tool call with its result.
type Step struct {
	Kind       StepKind
	Key        uint64 // the same in every copy of the event
	CallID     string
	Line       int
	ResultLine int
	Time       int64
	Tool       string
	Text       string // a prompt, a command, or an edit's paths, one on each line
	Typed      string // of a prompt, the part that the person typed, cut short; Text stays only for a correction
	Digest     uint64 // of a prompt's text, which may be dropped
	Cwd        string
	Branch     string // of a command, if the log names it
	Fields     string // of another tool's input; see FieldOf
	Outcome    Outcome
	ExitCode   int
	Output     string // the excerpt of a failure
	Flags      Flags
}

// RemovedPath marks a path that an edit deleted.
const RemovedPath = "-"

// Paths returns what an edit touched.
func (s *Step) Paths() []string {
	return strings.FieldsFunc(s.Text, func(r rune) bool { return r == '\n' })
}

// Meta describes a transcript.
type Meta struct {
	Agent    string `json:"agente"`
	ID       string `json:"sessao"`
	Parent   string `json:"mae,omitempty"` // the session that it was forked or spawned from
	Cwd      string `json:"cwd,omitempty"`
	Subagent bool   `json:"subagente,omitempty"`
	Start    int64  `json:"inicio,omitempty"`
	// What the log says of its repository, for when Cwd was a worktree that is gone.
	Remote   string `json:"remoto,omitempty"`    // "host/owner/name", never with credentials
	MainCopy string `json:"principal,omitempty"` // the folder that the worktree was made from
}
