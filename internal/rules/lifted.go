package rules

import (
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/config"
)

// LiftsFile lists, in the config folder, the rules that the user has lifted for a while.
const LiftsFile = "liberadas.json"

// LiftTime is how long a rule stays lifted.
const LiftTime = 30 * time.Minute

// Lift is a rule that does not act until some time.
type Lift struct {
	ID    string    `json:"id"`
	Until time.Time `json:"ate"`
}

// Lifts are the rules that are lifted now.
type Lifts []Lift

// ReadLifts returns the lifts that have not ended.
func ReadLifts(dirs config.Dirs) (Lifts, error) {
	var all Lifts
	err := datafile.ReadJSON(dirs.InConfig(LiftsFile), &all)
	return slices.DeleteFunc(all, func(l Lift) bool { return time.Now().After(l.Until) }), err
}

// Has reports whether a rule is lifted.
func (all Lifts) Has(id string) bool {
	return slices.ContainsFunc(all, func(l Lift) bool { return l.ID == id })
}
