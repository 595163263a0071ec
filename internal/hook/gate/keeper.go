package gate

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/redact"
	"jardim/internal/setup/config"
	"jardim/internal/verify/conduct"
)

const (
	maxBlocks    = 3
	maxListed    = 15
	maxJournal   = 500
	stateLife    = 7 * 24 * time.Hour
	recentBytes  = 32 << 20 // of a transcript: hours of work, and a few milliseconds to read
	lockPatience = 5 * time.Second
)

// Keeper applies a project's gates to one agent of one session.
type Keeper struct {
	Dirs       config.Dirs
	Language   say.Language
	Gates      []Gate
	Session    string // with the subagent's id, if it is one
	Turn       string // the client's id of the turn, if it sends one
	Transcript string
	Subagent   bool
	// OnFault is told of trouble of the gate's own, which never holds the agent.
	OnFault func(error)

	state state
}

type state struct {
	Baselines map[string]*baseline `json:"bases"`
	Blocks    map[Kind]int         `json:"bloqueios"`
	Warned    []uint64             `json:"avisados"`
	Predicted string               `json:"previsto"` // the turn that has a prediction
	// Journal stands in for a transcript that the client does not name.
	Journal []source.Step `json:"diario"`
}

func (k *Keeper) fault(err error) {
	if err != nil {
		k.OnFault(err)
	}
}

func (k *Keeper) gate(kind Kind) (Gate, bool) {
	at := slices.IndexFunc(k.Gates, func(g Gate) bool { return g.Kind == kind })
	if at < 0 {
		return Gate{}, false
	}
	return k.Gates[at], true
}

// withState runs work under the session's lock, and reports whether the state
// was kept. A gate that cannot count its blocks must not block.
func (k *Keeper) withState(work func()) bool {
	file := k.Dirs.InData("portoes", fmt.Sprintf("sessao-%016x.json", text.Hash(k.Session)))
	unlock, err := fsx.Lock(file+".lock", lockPatience, nil)
	if k.fault(err); err != nil {
		return false
	}
	defer unlock()
	if !fsx.IsFile(file) {
		sweep(filepath.Dir(file))
	}
	k.state = state{Baselines: map[string]*baseline{}, Blocks: map[Kind]int{}}
	k.fault(datafile.ReadJSON(file, &k.state))
	work()
	err = datafile.WriteJSON(file, k.state, fsx.Private)
	k.fault(err)
	return err == nil
}

func sweep(dir string) {
	old, _ := filepath.Glob(filepath.Join(dir, "sessao-*.json"))
	for _, file := range old {
		if info, err := os.Stat(file); err == nil && time.Since(info.ModTime()) > stateLife {
			_, _ = os.Remove(file), os.Remove(file+".lock")
		}
	}
}

// Begin notes the project's content before the agent's first change.
func (k *Keeper) Begin() {
	if g, on := k.gate(Test); on && !k.Subagent {
		k.withState(func() {
			if k.state.Baselines[g.Project] == nil {
				k.state.Baselines[g.Project] = g.snapshot()
			}
		})
	}
}

// Note adds a tool call to the journal.
func (k *Keeper) Note(step source.Step) {
	if _, on := k.gate(Execution); on {
		step.Key, step.Text = text.Hash(step.CallID, step.Text, time.Now().String()), text.Cut(redact.Text(step.Text), 2000)
		k.withState(func() {
			k.state.Journal = append(k.state.Journal[max(0, len(k.state.Journal)-maxJournal):], step)
		})
	}
}

// recent reads the end of the transcript. It is nil if there is none to read.
func (k *Keeper) recent() *transcript.Session {
	file, err := fsx.Open(k.Transcript)
	if err != nil {
		return nil
	}
	defer file.Close()
	var session transcript.Session
	if info, err := file.Stat(); err == nil && info.Size() > recentBytes {
		session.Meta, _ = agent.Sniff(file)
		_, _ = file.Seek(-recentBytes, io.SeekEnd)
	}
	if agent.Read(&session, file) != nil || session.Agent == "" {
		return nil
	}
	return &session
}

// BeforeTool returns the objection that holds a tool call, if there is one.
func (k *Keeper) BeforeTool(command, description string) (Objection, bool) {
	reason := k.BeforeCommand(command, description)
	return Objection{Kind: Prediction, Reason: reason}, reason != ""
}

// BeforeCommand returns why a command must wait for a prediction, or "".
func (k *Keeper) BeforeCommand(command, description string) string {
	if _, on := k.gate(Prediction); !on {
		return ""
	}
	predicted := transcript.CallPredicts(command, description)
	if !predicted && !conduct.Executes(command) {
		return ""
	}
	turn := k.Turn
	if session := k.recent(); session == nil {
		predicted = true
	} else {
		steps := session.Steps
		for i := len(steps) - 1; i >= 0; i-- {
			predicted = predicted || steps[i].Kind == source.Prediction || steps[i].Flags.Has(source.Predicted)
			if conduct.StartsTurn(&steps[i]) {
				turn += fmt.Sprint(steps[i].Key)
				break
			}
		}
	}
	// The transcript lags, so the turn's earlier calls may be missing from it.
	k.withState(func() {
		if predicted = predicted || k.state.Predicted == "turn "+turn; predicted {
			k.state.Predicted = "turn " + turn
		}
	})
	if predicted {
		return ""
	}
	return k.Language.T("gate.predict")
}

// Objection is a gate that holds the agent.
type Objection struct {
	Kind   Kind
	Reason string
}

// AtStop returns what holds the agent, and what the user should be told.
func (k *Keeper) AtStop() (objections []Objection, notices []string) {
	kept := k.withState(func() {
		for _, g := range k.Gates {
			var reason, notice string
			switch {
			case g.Kind == Execution:
				reason, notice = k.unrun(g)
			case k.Subagent: // the project's state is the main agent's to answer for
			case g.Kind == Test:
				reason, notice = k.check(g)
			case g.Kind == Todo:
				reason = k.todo(g)
			}
			if k.state.Blocks[g.Kind]++; reason == "" {
				delete(k.state.Blocks, g.Kind)
			} else if k.state.Blocks[g.Kind] > maxBlocks {
				notice = k.Language.T("gate.gave-up", g.Kind, maxBlocks, reason)
			} else {
				objections = append(objections, Objection{g.Kind, reason})
			}
			if notice != "" {
				notices = append(notices, notice)
			}
		}
		// The count starts again only once the turn really ends, or two gates could take turns for ever.
		if len(objections) == 0 {
			clear(k.state.Blocks)
		}
	})
	if !kept {
		return nil, notices
	}
	return objections, notices
}

func (k *Keeper) unrun(g Gate) (reason, notice string) {
	steps := k.state.Journal
	if session := k.recent(); session != nil && slices.ContainsFunc(session.Steps, func(s source.Step) bool { return s.CallID != "" }) {
		steps = session.Steps
	}
	for i := range steps {
		// The turn is over, so the result of a last call is only late.
		if steps[i].Outcome == record.Pending && i == len(steps)-1 {
			steps[i].Outcome = record.Unknown
		}
	}
	var fresh, warned []string
	for _, edit := range conduct.Audit(steps, g.Project).Unrun {
		key := text.Hash(edit.Path, fmt.Sprint(edit.Step.Key))
		switch {
		case !fsx.IsFile(filepath.FromSlash(edit.Path)):
		case slices.Contains(k.state.Warned, key):
			warned = append(warned, path.Base(edit.Path))
		default:
			k.state.Warned, fresh = append(k.state.Warned, key), append(fresh, path.Base(edit.Path))
		}
	}
	if len(fresh) > 0 {
		return k.Language.T("gate.unrun", strings.Join(fresh[:min(len(fresh), maxListed)], ", ")), ""
	}
	if len(warned) > 0 && k.state.Blocks[Execution] > 0 {
		notice = k.Language.T("gate.still-unrun", strings.Join(warned[:min(len(warned), maxListed)], ", "))
	}
	return "", notice
}

func (k *Keeper) todo(g Gate) string {
	entries, _ := os.ReadDir(g.Project)
	at := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), "TODO.md") })
	if at < 0 {
		return ""
	}
	data, err := fsx.Read(filepath.Join(g.Project, entries[at].Name()))
	k.fault(err)
	var open []string
	for _, line := range text.Unfenced(text.Decode(data)) {
		marker, item, found := strings.Cut(line, " [ ]")
		if marker = strings.TrimSpace(marker); found && marker != "" && len(strings.TrimLeft(marker, "0123456789")) == 1 && strings.ContainsAny(marker, "-*+.)") && strings.TrimSpace(item) != "" {
			open = append(open, "- "+text.Cut(text.Line(redact.Text(item)), 200))
		}
	}
	if len(open) == 0 {
		return ""
	}
	return k.Language.T("gate.todo", len(open), strings.Join(open[:min(len(open), maxListed)], "\n"))
}
