package propose

import (
	"strings"

	"jardim/internal/base/text"
)

// blames reports whether a failure's output names a word of its command as the fault.
func blames(output, word string) bool {
	if letter, isShort := strings.CutPrefix(word, "-"); isShort && len(letter) == 1 {
		// getopt says: invalid option -- 'a'
		if text.ContainsAny(output+"\n", "-- '"+letter+"'", "-- "+letter+"\n", "switch `"+letter+"'") {
			return true
		}
	}
	bare := strings.TrimLeft(word, "-")
	for field := range strings.FieldsSeq(output) {
		named, _, _ := strings.Cut(strings.Trim(field, "'\"`‘’:,.()[]"), "=")
		isQuoted := strings.ContainsAny(field, "'\"`‘")
		if named == word || len(bare) > 1 && (isQuoted || isOption(named)) && strings.TrimLeft(named, "-") == bare {
			return true
		}
	}
	return false
}
