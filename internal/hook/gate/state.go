package gate

import (
	"os"
	"path/filepath"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

const (
	stateFolder  = "portoes" // in the data folder
	stateLife    = 7 * 24 * time.Hour
	lockPatience = 5 * time.Second
)

// state is what the gates remember of one agent's session, from one run of the hook to the next.
type state struct {
	Baselines map[string]*baseline `json:"bases"`             // by what a gate watches
	Blocks    map[string]int       `json:"bloqueios"`         // in a row, by gate
	Changed   map[string]string    `json:"mudados,omitempty"` // the project of each gate that the session owes
	SawCall   bool                 `json:"chamou,omitempty"`
	Warned    []uint64             `json:"avisados"` // the edits that already held the agent
	Predicted string               `json:"previsto"` // the turn that has a prediction
	// Journal stands in for a transcript that the client does not name.
	Journal []record.Step `json:"diario"`
}

// withState runs work on k.state under the session's lock, and reports whether the state was kept.
func (k *Keeper) withState(work func()) (kept bool) {
	file := k.stateFile()
	unlock, err := fsx.Lock(file+".lock", lockPatience, nil)
	if err != nil {
		k.fault(err)
		return false
	}
	defer unlock()
	if !fsx.IsFile(file) {
		sweepOldStates(filepath.Dir(file)) // once for each new session
	}
	k.state = state{Baselines: map[string]*baseline{}, Blocks: map[string]int{}, Changed: map[string]string{}}
	k.fault(datafile.ReadJSON(file, &k.state))
	work()
	err = datafile.WriteJSON(file, k.state, fsx.Private)
	k.fault(err)
	return err == nil
}

func (k *Keeper) stateFile() string {
	return k.Dirs.InData(stateFolder, "sessao-"+text.ID(16, k.Session+"/"+k.SubagentID)+".json")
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
