package propose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/read/failure"
	"jardim/internal/read/shell"
)

const (
	maxStableWords = 12
	anyValue       = `.+?`
	anyNumber      = `\d+`
)

var digits = regexp.MustCompile(`\d+`)

// stableError is the part of an error message that will be the same next time.
type stableError struct {
	pattern string
	example string   // the message as far as the pattern goes
	words   []string // those that the pattern asks for, folded
}

// stablePart replaces what changes from one failure to the next: paths, numbers, ids, and what a person left out.
func stablePart(message string) stableError {
	fields := strings.Fields(failure.WithoutShell(message))
	fields = fields[:min(len(fields), maxStableWords)]
	for len(fields) > 0 && varies(fields[0]) {
		fields = fields[1:]
	}
	for len(fields) > 0 && varies(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	stable := stableError{example: strings.TrimRight(strings.Join(fields, " "), ".,;:!")}
	var parts []string
	for field := range strings.FieldsSeq(stable.example) {
		if !varies(field) {
			parts = append(parts, literal(field))
			stable.words = append(stable.words, text.Words(digits.ReplaceAllString(field, " "))...)
		} else if parts[len(parts)-1] != anyValue {
			parts = append(parts, anyValue)
		}
	}
	// People often change an error's case and drop its colons when they copy it.
	stable.pattern = `(?i)` + strings.Join(parts, `:?\s+`)
	return stable
}

// varies is true of a path, an address, an id, a placeholder, and a word that was cut or redacted.
func varies(field string) bool {
	bare := strings.Trim(field, "'\"`()[],;:.")
	isPlaceholder := strings.HasPrefix(bare, "<") || text.ContainsAny(field, "…", "...", "REDACTED")
	isLeftOut := isPlaceholder || bare == "X" || bare == "$"
	return isLeftOut || isFileName(bare) || failure.VariationOf(field) == failure.Wholly
}

func isFileName(word string) bool {
	name, _, _ := strings.Cut(word, ":") // file.go:12
	ending := strings.ToLower(path.Ext(name))
	return fileEndings.Has(ending)
}

// literal returns the pattern for a word. It accepts any quotes, and any number where that may vary.
func literal(field string) string {
	quoted := regexp.QuoteMeta(strings.TrimSuffix(field, ":"))
	if failure.VariationOf(field) == failure.InItsDigits && !isErrorCode(field) {
		quoted = digits.ReplaceAllLiteralString(quoted, anyNumber)
	}
	return anyQuote.Replace(quoted)
}

var anyQuote = strings.NewReplacer("'", "['\"`]", `"`, "['\"`]", "`", "['\"`]")

var errorCode = regexp.MustCompile(`^\(?(?:ERR_[A-Z0-9_]+|[A-Z]{1,3}\d{4,5}|[A-Z]\w+(?:Error|Exception))[):,.]*$`)

// isErrorCode is true of a name that only an error has, such as ERR_REQUIRE_ESM, TS2307 or ENOSPC.
func isErrorCode(word string) bool {
	bare := strings.Trim(word, "():,.")
	if bare == "" || bare[0] < 'A' || bare[0] > 'Z' {
		return false // a quick test first, since patterns are slow
	}
	return errorCode.MatchString(word) || bare == strings.ToUpper(bare) && errnoNames.Has(strings.ToLower(bare))
}

// isDistinctive is false of what any program may say, such as "no such file or directory".
func (e stableError) isDistinctive() bool {
	isOwn := func(word string) bool { return len(word) > 1 && !everydayWords.Has(word) && !isComplaint(word) }
	saysEnough := len(e.words) >= 2 || isErrorCode(e.example)
	return saysEnough && slices.ContainsFunc(e.words, isOwn)
}

// draft reminds after this error. With a program, it does so only after that program's.
func (e stableError) draft(program string, said advice) draft {
	rule := said.on(protection.Rule{
		Error:    e.pattern,
		Action:   protection.Remind,
		Examples: protection.Examples{Match: []string{e.example}},
	})
	if program != "" {
		rule.Pattern = shell.PatternOf(program)
		rule.Examples.Match = []string{"$ " + program + "\n" + e.example}
	}
	rule.ID = newID(slug(strings.Join(e.words, " ")), rule.Pattern, rule.Content, rule.Error, rule.Message)
	return draft{Rule: rule}
}
