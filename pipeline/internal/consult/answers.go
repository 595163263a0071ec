package consult

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
)

// Answers keeps the model's answers.
type Answers struct{ Dirs config.Dirs }

func (s Answers) path() string { return s.Dirs.InData(config.AnswersFile) }

// Load returns the answers so far.
func (s Answers) Load() (opinions group.Opinions, err error) {
	err = datafile.ReadJSON(s.path(), &opinions)
	if err == nil && slices.ContainsFunc(opinions.Cards, func(c group.Card) bool { return c.Asked == 0 }) {
		err = s.addTriggers(opinions.Cards)
	}
	return opinions, err
}

// addTriggers makes a draft of the one trigger that earlier releases stored in a card.
func (s Answers) addTriggers(cards []group.Card) error {
	var stored struct {
		Fichas []struct {
			Gatilho struct {
				Em, Regex, Casa string
				NaoCasa         string `json:"nao_casa"`
			}
		}
	}
	err := datafile.ReadJSON(s.path(), &stored)
	for i, card := range stored.Fichas[:min(len(stored.Fichas), len(cards))] {
		t := card.Gatilho
		examples := protection.Examples{Match: []string{t.Casa}, Pass: []string{t.NaoCasa}}
		rule := protection.Rule{Action: protection.Remind, Message: cards[i].Remedy, Examples: examples}
		keys := map[string]*string{"comando": &rule.Pattern, "conteudo": &rule.Content, "erro": &rule.Error}
		if key := keys[t.Em]; key != nil && t.Regex != "" {
			*key = t.Regex
			cards[i].Drafts = []group.Draft{{Rule: rule}}
		}
	}
	return err
}

// Version changes with the stored answers.
func (s Answers) Version() uint64 {
	data, _ := fsx.Read(s.path()) // Load reports a file that cannot be read
	return text.Hash(string(data))
}

// Replace writes the answers, unless they have changed since a version. It returns the new version.
func (s Answers) Replace(version uint64, opinions group.Opinions) (uint64, error) {
	unlock, err := fsx.Lock(s.Dirs.InData("consulta.lock"), time.Minute, nil)
	if err != nil {
		return version, err
	}
	defer unlock()
	if s.Version() != version {
		return version, errors.New("the answers changed meanwhile; try again")
	}
	data, err := json.Marshal(opinions) // not indented, since it is large and is written after each answer
	if err != nil {
		return version, err
	}
	return text.Hash(string(data)), fsx.Write(s.path(), data, fsx.Private)
}

// Clear forgets every answer.
func (s Answers) Clear() error { return fsx.Remove(s.path()) }
