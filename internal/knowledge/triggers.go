package knowledge

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/rules/pattern"
)

// SpeaksOf reports whether a lesson is about a trigger: it has one of the
// trigger's cues or, for a trigger with none, one of its keywords.
func SpeaksOf(trigger group.Trigger, lesson string) bool {
	if len(trigger.Cues) == 0 {
		isInLesson := func(keyword string) bool { return containsKeyword(lesson, keyword) }
		return slices.ContainsFunc(keywordsOf(trigger), isInLesson)
	}
	return hasCue(trigger.Cues, lesson)
}

// IsAbout reports whether some prose has one of a trap's cues, or quotes one of its errors.
func IsAbout(trap *Trap, prose string) bool {
	out := newOutput(prose)
	_, _, quoted := newDetector(trap, true).find("", &out)
	return quoted || hasCue(trap.Cues, prose)
}

func hasCue(phrases []string, prose string) bool {
	var cues cueSet[bool]
	for _, phrase := range phrases {
		_ = cues.Add(phrase, true) // Load has already checked these cues
	}
	return len(cues.Find(splitWords(prose))) > 0
}

func keywordsOf(trigger group.Trigger) []string {
	return pattern.New(cmp.Or(trigger.Content, trigger.Pattern)).Keywords()
}

// containsKeyword ignores short plain keywords, such as "run", which any lesson could contain.
func containsKeyword(lesson, keyword string) bool {
	const longWord = 7
	keyword = strings.Trim(keyword, " (=:")
	isCode := len(keyword) > 3 && strings.ContainsAny(keyword, " -_./")
	return (isCode || len(keyword) >= longWord) && strings.Contains(lesson, keyword)
}

const triggerHeader = "[[armadilha.gatilho]]"

// checkUsersTriggers checks the triggers of a file's n-th trap. A test checks the built-in ones.
func checkUsersTriggers(file dataFile, n int, trap *Trap) error {
	if !file.byUser || trap.Off {
		return nil
	}
	for i, trigger := range trap.Triggers {
		key, err := checkTrigger(trigger)
		if err != nil {
			start := nthHeader(file.content, nthHeader(file.content, 0, trapHeader, n), triggerHeader, i)
			return file.errorAt(lineOfKey(file.content, start, key), fmt.Errorf("trap %q: gatilho: %w", trap.ID, err))
		}
	}
	return nil
}

// lineOfKey returns the first line after the offset start that sets a key, or else the line of start.
func lineOfKey(content string, start int, key string) int {
	if at := regexp.MustCompile(`(?m)^[ \t]*` + key + `[ \t]*=`).FindStringIndex(content[start:]); at != nil {
		start += at[0]
	}
	return text.LineAt(content, start)
}

// checkTrigger compiles a trigger and tries its examples. On error it also returns the key that caused the error.
func checkTrigger(trigger group.Trigger) (key string, err error) {
	if trigger.Content == "" && trigger.Pattern == "" {
		return "", errors.New("it needs conteudo or padrao")
	}
	for _, part := range []struct{ key, source string }{
		{"conteudo", trigger.Content}, {"padrao", trigger.Pattern}, {"exceto", trigger.Except},
	} {
		if err := pattern.New(part.source).Check(); err != nil {
			return part.key, fmt.Errorf("%s: %w", part.key, err)
		}
	}
	for _, phrase := range trigger.Cues {
		if err := new(cueSet[bool]).Add(phrase, true); err != nil {
			return "pistas", err
		}
	}
	for _, example := range trigger.Matches {
		if fires, known := firesOn(trigger, example); known && !fires {
			return "casa", fmt.Errorf("it does not match its example %q", example)
		}
	}
	for _, example := range trigger.Misses {
		if fires, known := firesOn(trigger, example); known && fires {
			return "nao_casa", fmt.Errorf("it matches its counter-example %q", example)
		}
	}
	return "", nil
}

// firesOn tries a trigger on an example. Only the hook's engine can match a command, so for a command the result is
// known only if the example has none of the keywords.
func firesOn(trigger group.Trigger, example string) (fires, known bool) {
	if trigger.Content != "" && !strings.HasPrefix(example, "$ ") {
		excepted := trigger.Except != "" && pattern.New(trigger.Except).Matches(example)
		return pattern.New(trigger.Content).Matches(example) && !excepted, true
	}
	keywords := keywordsOf(trigger)
	lacks := func(word string) bool { return !strings.Contains(text.Fold(example), word) }
	isThere := func(keyword string) bool { return !slices.ContainsFunc(text.Words(keyword), lacks) }
	return false, keywords != nil && !slices.ContainsFunc(keywords, isThere)
}
