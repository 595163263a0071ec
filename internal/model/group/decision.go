package group

import (
	"maps"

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

// Decision is what the user decided about some records. It names them by their ids, which come from content, so it
// still applies when the group grows, a line moves or the group's id changes.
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

// Clone returns a copy whose maps can be written to.
func (known Identities) Clone() Identities {
	clone := Identities{OfRecord: map[string]string{}, Born: map[string]int{}, Alias: map[string]string{}}
	maps.Copy(clone.OfRecord, known.OfRecord)
	maps.Copy(clone.Born, known.Born)
	maps.Copy(clone.Alias, known.Alias)
	return clone
}

// Equal reports whether every record and alias has the same group in both.
func (known Identities) Equal(other Identities) bool {
	return maps.Equal(known.OfRecord, other.OfRecord) && maps.Equal(known.Alias, other.Alias)
}
