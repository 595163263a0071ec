package effect

import (
	"cmp"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

const startsFile = "regras-desde.json"

// Starts holds, by rule id, the day on which each rule was first seen with the hook installed.
type Starts map[string]string

// installation is the key of the day on which the hook was first installed. It cannot be a rule's id.
const installation = ""

// ReadStarts takes a damaged file for none: at worst the rules start their count again.
func ReadStarts(dirs config.Dirs) Starts {
	starts := Starts{}
	_ = datafile.ReadJSON(dirs.InData(startsFile), &starts)
	return starts
}

// Save keeps the days for later runs.
func (s Starts) Save(dirs config.Dirs) error {
	return datafile.WriteJSON(dirs.InData(startsFile), s, fsx.Private)
}

// NoteInstalled records the first installation of the hook: a mistake before it is no leak.
func NoteInstalled(dirs config.Dirs, today string) error {
	starts := ReadStarts(dirs)
	starts[installation] = cmp.Or(starts[installation], today)
	return starts.Save(dirs)
}
