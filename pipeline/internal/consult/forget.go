package consult

import (
	"maps"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// Left is the evidence that remains after some was forgotten.
type Left struct {
	Records  map[string]bool // by id
	Messages []record.Message
	// IsForgotten reports whether the project in a folder was forgotten.
	IsForgotten func(folder string) bool
}

// Keep forgets what was said of anything that is not left.
func (s Answers) Keep(left Left) error {
	if !fsx.IsFile(s.path()) {
		return nil
	}
	version := s.Version()
	o, err := s.Load()
	if err != nil {
		return err
	}
	kept := keepMessages(&o, left.Messages)
	isGone := func(id string) bool { return !left.Records[id] && !kept[id] }
	maps.DeleteFunc(o.Causes, func(id, _ string) bool { return isGone(id) || kept[id] && o.Standing[id] == "" })
	maps.DeleteFunc(o.Written, func(_, rule string) bool { return isGone(rule) })
	maps.DeleteFunc(o.Routine, func(rule string, _ int) bool { return isGone(rule) })
	for i := range o.Parts {
		o.Parts[i] = slices.DeleteFunc(o.Parts[i], isGone)
	}
	o.Parts = slices.DeleteFunc(o.Parts, func(part []string) bool { return len(part) == 0 })
	o.Cards = slices.DeleteFunc(o.Cards, func(c group.Card) bool {
		isRevision := c.About != "" && c.Project == "" // it may quote any call
		return isRevision || slices.ContainsFunc(c.Records, isGone)
	})
	for i, card := range o.Cards {
		if card.Project != "" && left.IsForgotten(card.Project) {
			o.Cards[i] = group.Card{About: card.About, Project: "-", Asked: 1} // so that the line is not sent again
		}
	}
	_, err = s.Replace(version, o)
	return err
}

// keepMessages drops the readings of the other messages, and the wording of each rule that one of those stated. It
// returns the ids of the rules and the records that are left.
func keepMessages(o *group.Opinions, messages []record.Message) map[string]bool {
	kept, isLeft := map[string]bool{}, map[string]bool{}
	for _, message := range messages {
		isLeft[message.ID] = true
		for n, rule := range o.Readings[message.ID].States {
			kept[rule], kept[message.StandingID(n)] = true, true
		}
	}
	for id, reading := range o.Readings {
		if isLeft[id] {
			continue
		}
		delete(o.Readings, id)
		for _, rule := range reading.States {
			delete(o.Standing, rule)
		}
	}
	return kept
}
