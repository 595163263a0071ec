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

// standsWhole reports whether the shell would see word as a word of the command.
func standsWhole(command, word string) bool {
	for from := 0; ; {
		at := strings.Index(command[from:], word)
		if at < 0 {
			return false
		}
		start := from + at
		opens := isEdge(command, start-1) || strings.HasSuffix(command[:start], "bin/")
		if opens && isEdge(command, start+len(word)) {
			return true
		}
		from = start + 1
	}
}

func isEdge(command string, at int) bool {
	const edges = " \t\r\n;&|()'\"`=\\"
	return at < 0 || at >= len(command) || strings.IndexByte(edges, command[at]) >= 0
}
