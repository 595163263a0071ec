package deploy

import (
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/read/redact"
)

const file = "agenda.json"

// ScheduleState is what is known of the schedule.
type ScheduleState struct {
	Service string    `json:"servico,omitempty"` // the foreground scheduler's cron expression
	Since   time.Time `json:"desde,omitzero"`
	LastRun time.Time `json:"ultima,omitzero"`
	Failure string    `json:"erro,omitempty"`
}

// ReadState returns the state; a damaged file is as good as none.
func ReadState(dirs config.Dirs) ScheduleState {
	var state ScheduleState
	_ = datafile.ReadJSON(dirs.InData(file), &state)
	return state
}

// UpdateState changes the state.
func UpdateState(dirs config.Dirs, change func(*ScheduleState)) error {
	state := ReadState(dirs)
	change(&state)
	return datafile.WriteJSON(dirs.InData(file), state, fsx.Private)
}

// NoteRun records the end of a scheduled run.
func NoteRun(dirs config.Dirs, outcome error) error {
	return UpdateState(dirs, func(state *ScheduleState) {
		state.LastRun = time.Now()
		state.Failure = ""
		if outcome != nil {
			state.Failure = redact.Text(outcome.Error())
		}
	})
}

// Base is the moment from which the next run is due.
func (s ScheduleState) Base() time.Time {
	if s.LastRun.After(s.Since) {
		return s.LastRun
	}
	return s.Since
}
