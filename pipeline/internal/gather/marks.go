package gather

import (
	"slices"

	"jardim/extract"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// Marked returns the sources as the user's marks leave them: a message is a correction, or is none,
// by the last decision about it. A source that changes is a copy.
func Marked(sources []*record.Source, decided []group.Decision) []*record.Source {
	marks := map[string]group.Decision{}
	for _, d := range decided {
		if d.Action == group.Correction || d.Action == group.NoCorrection {
			for _, id := range d.Records {
				marks[id] = d
			}
		}
	}
	if len(marks) == 0 {
		return sources
	}
	all := slices.Clone(sources)
	for i, src := range sources {
		for at := range src.Steps {
			if src.Steps[at].Kind != record.Prompt {
				continue
			}
			id := record.NewID(record.Correction, src.Steps[at].Key)
			if mark, found := marks[id]; found {
				all[i] = withMark(*all[i], at, id, mark)
			}
		}
	}
	return all
}

func withMark(src record.Source, step int, id string, mark group.Decision) *record.Source {
	src.Records = slices.DeleteFunc(slices.Clone(src.Records), func(r record.Record) bool { return r.ID == id })
	if mark.Action == group.Correction {
		prompt := src.Steps[step]
		prompt.Text = redact.Text(mark.Note)
		src.Records = append(src.Records, extract.Correction(prompt, src.Steps[:step]))
	}
	return &src
}
