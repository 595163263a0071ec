package group

import (
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// Action is what a decision does. The values are stored in the user's file.
type Action string

// The actions.
const (
	Join     Action = "juntar"
	Split    Action = "separar"
	Distinct Action = "distintos" // two neighbours are different mistakes
	Ignore   Action = "ignorar"
	Resolve  Action = "resolver"
	Snooze   Action = "adiar"
	// These are about one message, whose words are in the note.
	Correction   Action = "correcao"
	NoCorrection Action = "nao-correcao"
)

// Decision hangs on record ids, which come from content, so it outlives new
// members, moved lines and changed group ids.
type Decision struct {
	ID      string      `json:"id"`
	Action  Action      `json:"acao"`
	Date    string      `json:"data"`
	Note    string      `json:"nota,omitempty"`
	Groups  []string    `json:"grupos,omitempty"`
	Records []string    `json:"registros"`
	Others  []string    `json:"outros,omitempty"`
	Rung    record.Rung `json:"degrau,omitzero"`
	// Of a snooze: the day that it ends, and the occurrences that there were.
	Until string `json:"ate,omitempty"`
	Count int    `json:"ocorrencias,omitempty"`
}

// Identities is what earlier runs called each group.
type Identities struct {
	OfRecord map[string]string // record id to group id
	Born     map[string]int    // group id to its order of first appearance
	Alias    map[string]string // id lost in a merge to the id that won
}

// NewIdentities returns an empty history.
func NewIdentities() *Identities {
	return &Identities{
		OfRecord: map[string]string{},
		Born:     map[string]int{},
		Alias:    map[string]string{},
	}
}

// Fingerprint changes with any record's or alias's group. It is a sum, so the maps' order does not count.
func Fingerprint(known *Identities) (sum uint64) {
	for _, pairs := range [...]map[string]string{known.OfRecord, known.Alias} {
		for id, to := range pairs {
			sum += text.Hash(id, to)
		}
	}
	return sum
}
