package propose

import (
	"cmp"
	"regexp"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/protection"
)

// The user's decisions are stored by a proposal's id, so how an id is made must not change.

// slug is the first words of some text, joined by hyphens.
func slug(s string) string {
	const wordsKept = 5
	words := text.Words(s)
	return strings.Join(words[:min(len(words), wordsKept)], "-")
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// shortName is a slug for a name in any script or of any length. It is ASCII, and never empty.
func shortName(s string) string {
	const limit = 24
	s = strings.Trim(notInID.ReplaceAllString(text.Fold(s), "-"), "-")
	return cmp.Or(strings.TrimRight(s[:min(len(s), limit)], "-"), "x")
}

// newID adds a fingerprint to a name that other proposals may have too.
func newID(name string, parts ...string) string { return name + "-" + text.ID(4, parts...) }

// exactName is a slug that keeps apart names with the same words, such as g++ and g.
func exactName(name, fingerprint string) string {
	if words := strings.Join(text.Words(name), "-"); words != name {
		return strings.TrimPrefix(words+"-"+fingerprint, "-")
	}
	return name
}

// idFromTrigger names a rule of the user's by the first words of its patterns.
func idFromTrigger(rule protection.Rule) string {
	const wordsKept = 4
	trigger := strings.Join([]string{rule.Error, rule.Content, rule.Pattern}, " ")
	words := text.Words(strings.NewReplacer(`\b`, " ", `\s`, " ", `\S`, " ", `\w`, " ", `\d`, " ").Replace(trigger))
	return cmp.Or(strings.Join(words[:min(len(words), wordsKept)], "-"), newID("regra", trigger))
}
