package datafile

import (
	"iter"
	"strings"
)

// comments yields where each // or /* comment starts and ends.
func comments(content string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		inString := false
		for at := 0; at < len(content); at++ {
			inString = inString != (content[at] == '"')
			if inString && content[at] == '\\' {
				at++
			} else if size := commentSize(content[at:]); size > 0 && !inString {
				if !yield(at, at+size) {
					return
				}
				at += size - 1
			}
		}
	}
}

// withoutComments puts blanks in their place, so that all else keeps its offset and its line.
func withoutComments(content string) string {
	out := []byte(content)
	for start, end := range comments(content) {
		blank(out[start:end])
	}
	return string(out)
}

// commentsIn returns those of a part that is being removed, each on a line of its own.
func commentsIn(part string) (kept string) {
	for start, end := range comments(part) {
		kept += " " + part[start:end] + "\n"
	}
	return kept
}

// commentSize measures the comment that s starts with, if any. One that is never closed is none.
func commentSize(s string) int {
	if strings.HasPrefix(s, "//") {
		line, _, _ := strings.Cut(s, "\n")
		return len(line)
	}
	if inside, opens := strings.CutPrefix(s, "/*"); opens && strings.Contains(inside, "*/") {
		return strings.Index(inside, "*/") + len("/**/")
	}
	return 0
}

func blank(part []byte) {
	for i, c := range part {
		if c != '\n' {
			part[i] = ' '
		}
	}
}
