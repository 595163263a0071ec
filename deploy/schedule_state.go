package deploy

import (
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/read/redact"
)

const stateFile = "agenda.json"

// ScheduleState is what jardim stores about the schedule and its last run.
type ScheduleState struct {
	Service string    `json:"servico,omitempty"` // the foreground scheduler's cron expression
	Since   time.Time `json:"desde,omitzero"`
	LastRun time.Time `json:"ultima,omitzero"`
	Failure string    `json:"erro,omitempty"`
}

// ReadState returns the stored state. A damaged file is treated as missing.
func ReadState(dirs config.Dirs) ScheduleState {
	var state ScheduleState
	_ = datafile.ReadJSON(dirs.InData(stateFile), &state)
	return state
}

func updateState(dirs config.Dirs, change func(*ScheduleState)) error {
	state := ReadState(dirs)
	change(&state)
	return datafile.WriteJSON(dirs.InData(stateFile), state, fsx.Private)
}

// NoteRun records the end of a scheduled run.
func NoteRun(dirs config.Dirs, outcome error) error {
	return updateState(dirs, func(state *ScheduleState) {
		state.LastRun = time.Now()
		state.Failure = ""
		if outcome != nil {
			state.Failure = redact.Text(outcome.Error())
		}
	})
}

// CountFrom returns the time from which the next run is computed: the last run, or the installation if that is later.
func (s ScheduleState) CountFrom() time.Time {
	if s.LastRun.After(s.Since) {
		return s.LastRun
	}
	return s.Since
}
