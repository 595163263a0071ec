// Package schedule sets up the periodic run, with one of the system's schedulers
// or in the foreground, and remembers when that was and how each run ended.
package schedule

import (
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/read/redact"
	"jardim/internal/setup/config"
)

const file = "agenda.json"

// State is what is known of the schedule.
type State struct {
	Service string    `json:"servico,omitempty"` // the foreground scheduler's cron expression
	Since   time.Time `json:"desde,omitzero"`
	LastRun time.Time `json:"ultima,omitzero"`
	Failure string    `json:"erro,omitempty"`
}

// Read returns the state; a damaged file is as good as none.
func Read(dirs config.Dirs) State {
	var state State
	_ = datafile.ReadJSON(dirs.InData(file), &state)
	return state
}

// Update changes the state.
func Update(dirs config.Dirs, change func(*State)) error {
	state := Read(dirs)
	change(&state)
	return datafile.WriteJSON(dirs.InData(file), state, fsx.Private)
}

// Ran records the end of a scheduled run.
func Ran(dirs config.Dirs, outcome error) error {
	return Update(dirs, func(state *State) {
		state.LastRun = time.Now()
		state.Failure = ""
		if outcome != nil {
			state.Failure = redact.Text(outcome.Error())
		}
	})
}

// Base is the moment from which the next run is due.
func (s State) Base() time.Time {
	if s.LastRun.After(s.Since) {
		return s.LastRun
	}
	return s.Since
}
