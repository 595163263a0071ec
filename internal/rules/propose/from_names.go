package propose

import (
	"regexp"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

var (
	// properName is a product's or a library's: YuNet, OpenRouter, woff2.
	properName = regexp.MustCompile(`\b(?:[A-Z][a-z]+[A-Z][A-Za-z]+|[A-Za-z]{3,}\d{1,2})\b`)
	// refusal is a service's name and the HTTP status that it failed with, in either order, a few words apart.
	refusal = regexp.MustCompile(`\s([A-Z][a-z][A-Za-z-]{2,})\b[^;.]{0,45}?\s([45]\d\d)\b|` +
		`\b([45]\d\d) (?:d[aoe]|n[ao]|from|at|on) ([A-Z][a-z][A-Za-z-]{2,})`)
)

// fromNamedFailures serves lessons that quote no error, and name who failed. A name says too little before
// a call. In the output of a call that failed, it is enough if it is rare and two lessons share it, or if
// it comes with its status code.
func fromNamedFailures(p Proposer, g *group.Group) []draft {
	lessons := g.Of(record.Lesson)
	lessons = lessons[:min(len(lessons), enoughLessons)]
	var drafts []draft
	for _, lesson := range lessons {
		service, status := refusalIn(lesson.Problem)
		names := p.sharedNames(lesson, lessons, g)
		if service == "" && len(names) == 0 || len(drafts) >= maxErrorReminders || group.FixIn(lesson) == "" {
			continue
		}
		if service != "" {
			name, code := `\b`+regexp.QuoteMeta(service), `\b`+status+`\b`
			pattern := `(?i)` + name + `[\s\S]*` + code + `|` + code + `[\s\S]*` + name
			drafts = append(drafts, p.afterOutput(pattern, service+" "+status, lesson))
		}
		for _, name := range names {
			drafts = append(drafts, p.afterOutput(`(?i)\b`+name+`\b`, name, lesson))
		}
	}
	return drafts
}

func refusalIn(prose string) (service, status string) {
	if !text.ContainsAny(prose, "40", "41", "42", "50") {
		return "", "" // most lessons end here, and patterns are slow
	}
	found := refusal.FindStringSubmatch(" " + prose)
	if found == nil {
		return "", ""
	}
	service, status = found[1]+found[4], found[2]+found[3]
	if !refusalCodes.Has(status) || everydayWords.Has(text.Fold(service)) {
		return "", ""
	}
	return service, status
}

func (p Proposer) sharedNames(lesson *record.Record, lessons []*record.Record, g *group.Group) []string {
	if len(lessons) < 2 {
		return nil
	}
	return slices.DeleteFunc(properName.FindAllString(lesson.Problem, -1), func(name string) bool {
		t := term{name: name}
		return useOf(t, lessons).problems < 2 || p.lessonsElsewhere(t, g) > 0
	})
}

func (p Proposer) afterOutput(pattern, example string, lesson *record.Record) draft {
	output := stableError{pattern: pattern, example: example, words: text.Words(example)}
	return output.draft("", p.lessonReminder(lesson))
}
