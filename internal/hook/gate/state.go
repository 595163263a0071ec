package gate

import (
	"os"
	"path/filepath"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

const (
	stateFolder = "portoes" // in the data folder
	stateLife   = 7 * 24 * time.Hour
	lockTimeout = 5 * time.Second
)

// state is what the gates remember of one agent's session, from one run of the hook to the next.
type state struct {
	Baselines map[string]*baseline `json:"bases"`             // by what a gate watches
	Blocks    map[string]int       `json:"bloqueios"`         // in a row, by gate
	Changed   map[string]string    `json:"mudados,omitempty"` // by gate, the project that changed since it passed
	SawCall   bool                 `json:"chamou,omitempty"`
	Warned    []uint64             `json:"avisados"` // the edits for which the agent was already held
	Predicted string               `json:"previsto"` // the turn that has a prediction
}

// withState loads r.state, calls work and saves r.state, under the session's lock. It reports whether it saved.
func (r *Runner) withState(work func()) (kept bool) {
	file := r.stateFile()
	unlock, err := fsx.Lock(file+".lock", lockTimeout, nil)
	if err != nil {
		r.fault(err)
		return false
	}
	defer unlock()
	if !fsx.IsFile(file) {
		sweepOldStates(filepath.Dir(file)) // once for each new session
	}
	r.state = state{Baselines: map[string]*baseline{}, Blocks: map[string]int{}, Changed: map[string]string{}}
	r.fault(datafile.ReadJSON(file, &r.state))
	work()
	err = datafile.WriteJSON(file, r.state, fsx.Private)
	r.fault(err)
	return err == nil
}

func (r *Runner) stateFile() string {
	return r.Dirs.InData(stateFolder, "sessao-"+text.ID(16, r.Session+"/"+r.SubagentID)+".json")
}

func sweepOldStates(dir string) {
	files, _ := filepath.Glob(filepath.Join(dir, "sessao-*.json"))
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && time.Since(info.ModTime()) > stateLife {
			_ = os.Remove(file)
			_ = os.Remove(file + ".lock")
		}
	}
}
