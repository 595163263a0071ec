package group

// Opinions is what the user's own model has answered. Like a [Decision], it hangs on record ids. The keys are stored.
type Opinions struct {
	Causes map[string]string `json:"causas,omitempty"` // by record id; "" for what is no mistake
	// Parts holds the records that one lesson would have prevented. Two parts are different mistakes.
	Parts [][]string `json:"partes,omitempty"`
	Cards []Card     `json:"fichas,omitempty"`
}

// Card is the model's words on one repeat.
type Card struct {
	Records []string     `json:"registros"` // those that it was shown
	Title   string       `json:"titulo"`
	Remedy  string       `json:"remedio"`
	Trigger DraftTrigger `json:"gatilho,omitzero"`
}

// DraftTrigger is when the model would have the remedy said. It is only a draft.
type DraftTrigger struct {
	On      Moment `json:"em"`
	Pattern string `json:"regex"`
	Match   string `json:"casa"`
	Pass    string `json:"nao_casa"`
}

// Moment is what a trigger's pattern is about.
type Moment string

// The moments.
const (
	OnCommand Moment = "comando"
	OnContent Moment = "conteudo"
	OnError   Moment = "erro"
)
