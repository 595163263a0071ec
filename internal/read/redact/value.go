package redact

import (
	"strings"
)

// value returns the quoted or unquoted value at start, if accept returns true for it.
func value(s string, start int, accept func(string) bool) span {
	if start >= len(s) {
		return span{}
	}
	found := extent(s, start)
	isBare := found.start == start
	if v := s[found.start:found.end]; v == "" || isReference(v) || !accept(v) || isBare && isCode(v) {
		return span{}
	}
	return found
}

// extent returns the value at start without its quotes.
func extent(s string, start int) span {
	if strings.HasPrefix(s[start:], `\"`) { // JSON inside a string
		start += len(`\"`)
		return span{start, start + indexOrEnd(s[start:], "\\\n")}
	}
	quote := s[start : start+1]
	if !strings.Contains("\"'`", quote) {
		return span{start, bareEnd(s, start)}
	}
	start++
	if strings.HasPrefix(s[start:], " ") {
		return span{} // that quote closed a string
	}
	if end := start + indexOrEnd(s[start:], quote+"\n"); strings.HasPrefix(s[end:], quote) {
		return span{start, end}
	}
	return span{start, bareEnd(s, start)}
}

// bareEnd finds the end of an unquoted value. A password may contain "&", "," and ";", so these end it only before a
// blank or another name=.
func bareEnd(s string, start int) int {
	const stops = " \t\r\n\"'`,;&|)<>\\}"
	end := start + indexOrEnd(s[start:], stops)
	for end+1 < len(s) && strings.IndexByte("&,;", s[end]) >= 0 && isWordByte(s[end+1]) {
		next := end + 1 + indexOrEnd(s[end+1:], stops)
		if strings.ContainsAny(s[end:next], "=:") {
			break
		}
		end = next
	}
	return end
}

// anyValue accepts any value of three bytes or more, except the words of the [not-values] list.
func anyValue(v string) bool {
	const shortest = 3
	return len(v) >= shortest && !words().notValues.Has(strings.ToLower(strings.TrimRight(v, ".")))
}

// looksSecret accepts a value that is not a word, a path, a short number or an identifier.
func looksSecret(v string) bool {
	const shortest, shortestNumber, shortestWithoutDigit = 6, 12, 20
	if len(v) < shortest || isPath(v) || isFilePath(v) || isQuantity(v) || strings.ContainsAny(v, " (") {
		return false
	}
	if !hasDigit(v) {
		return len(v) >= shortestWithoutDigit && !strings.ContainsAny(v, "._") && !isMadeOfWords(v)
	}
	isNumber := strings.Trim(v, digits+".-/:") == ""
	return !isNumber || len(v) >= shortestNumber
}
