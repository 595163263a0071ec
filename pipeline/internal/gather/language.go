package gather

import (
	"maps"

	"jardim/internal/base/say"
	"jardim/internal/model/record"
)

// Language returns the main language of the lessons and messages, or "" if there are none or it is unclear.
func (g Gathered) Language() say.Language {
	if len(g.Records) == 0 {
		return ""
	}
	votes := maps.Clone(g.messages)
	for _, r := range g.Records {
		if r.Kind == record.Lesson || r.Kind == record.Correction {
			votes[say.Detect(r.Problem+"\n"+r.Fix)]++
		}
	}
	return say.Majority(votes[say.English], votes[say.Portuguese])
}

// countMessages counts those that the user typed, by language. Only a session's first few count, so that
// some long sessions do not outweigh all the lessons. A transcript that came with a repository is not the user's.
func countMessages(sources []placed) map[say.Language]int {
	const mostInSession = 3
	counts, inSession := map[say.Language]int{}, map[string]int{}
	for _, src := range sources {
		for i := range src.Steps {
			language := languageOf(&src.Steps[i])
			if language != "" && src.clonedIn == "" && inSession[src.session] < mostInSession {
				inSession[src.session]++
				counts[language]++
			}
		}
	}
	return counts
}

func languageOf(step *record.Step) say.Language {
	switch {
	case step.Flags.Has(record.InEnglish):
		return say.English
	case step.Flags.Has(record.InPortuguese):
		return say.Portuguese
	}
	return ""
}
