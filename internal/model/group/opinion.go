package group

// Opinions is what the user's own model has answered. Like a [Decision], it names records by id. The keys are stored.
type Opinions struct {
	Causes map[string]string `json:"causas,omitempty"` // by record id; "" for what is no mistake
	// Parts are sets of records that the model took for one mistake. Two parts are different mistakes.
	Parts [][]string `json:"partes,omitempty"`
	Cards []Card     `json:"fichas,omitempty"`
}

// Card is the title, remedy and trigger that the model gave to a repeated mistake.
type Card struct {
	Records []string     `json:"registros"` // those that it was shown
	Title   string       `json:"titulo"`
	Remedy  string       `json:"remedio"`
	Trigger DraftTrigger `json:"gatilho,omitzero"`
}

// DraftTrigger is the trigger that the model suggested for a reminder.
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
