package group

import (
	"maps"
	"slices"

	"jardim/internal/model/protection"
)

// Opinions is what the user's own model has answered. Like a [Decision], it names records by id. The keys are stored.
type Opinions struct {
	// Readings has an entry for each message that was read, by the message's id.
	Readings map[string]Reading `json:"mensagens,omitempty"`
	// Standing words each standing rule, by its id. The wording is lost if one of its messages is forgotten.
	Standing map[string]string `json:"regras,omitempty"`
	// Routine holds the rules that, seen whole, the model took for no standing rule, with how often each had been said.
	Routine map[string]int `json:"rotina,omitempty"`
	// Written names the standing rule that an instruction line states, by the line's id.
	Written map[string]string `json:"escritas,omitempty"`
	// Causes are by the id of a record or a standing rule; "" for what is no mistake.
	Causes map[string]string `json:"causas,omitempty"`
	// Parts are sets of such ids that the model took for one mistake. Two parts are different mistakes.
	Parts [][]string `json:"partes,omitempty"`
	Cards []Card     `json:"fichas,omitempty"`
}

// Clone returns a copy whose maps and lists can be changed.
func (o Opinions) Clone() Opinions {
	return Opinions{
		Readings: writable(o.Readings), Standing: writable(o.Standing), Routine: writable(o.Routine),
		Written: writable(o.Written), Causes: writable(o.Causes),
		Parts: slices.Clone(o.Parts), Cards: slices.Clone(o.Cards),
	}
}

func writable[T any](original map[string]T) map[string]T {
	if original == nil {
		return map[string]T{}
	}
	return maps.Clone(original)
}

// Reading is what one message says of the standing rules. Most say nothing.
type Reading struct {
	States []string `json:"diz,omitempty"`
	Waives []string `json:"dispensa,omitempty"` // the rules that it makes an exception to
}

// Card is what the model wrote for a mistake, an instruction line or a rule that went wrong. With no title, it
// says that the model found nothing to write.
type Card struct {
	Records []string `json:"registros,omitempty"` // those that it was shown of a mistake
	About   string   `json:"sobre,omitempty"`     // or else the id of a line, or the fingerprint of a rule
	Project string   `json:"projeto,omitempty"`   // the folder of a line's
	Title   string   `json:"titulo,omitempty"`
	Remedy  string   `json:"remedio,omitempty"`
	Drafts  []Draft  `json:"rascunhos,omitempty"`
	// Asked is 1 once rules were asked for, and 2 once those that failed went back. Returned counts those.
	Asked    int `json:"vezes,omitempty"`
	Returned int `json:"devolvidos,omitempty"`
}

// IsLike reports whether two cards are about the same thing.
func (c *Card) IsLike(other *Card) bool {
	return c.About == other.About && slices.Equal(c.Records, other.Records)
}

// Draft is a rule as the model wrote it. It has no id and no projects, and is proven again in each run.
type Draft struct {
	Rule  protection.Rule `json:"regra"`
	Local bool            `json:"local,omitempty"` // the model says that it fits no other project
	Fault string          `json:"falha,omitempty"` // why it could not be read as a rule
}
