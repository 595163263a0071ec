package pattern

import "strings"

// translate respells what Python writes differently from both engines.
func translate(source string) string {
	var t translation
	for source != "" {
		if size := quantifierSize(source); size > 0 {
			quantifier := source[:size]
			var possessive bool
			source, possessive = strings.CutPrefix(source[size:], "+")
			t.repeat(quantifier, possessive)
			continue
		}
		token, size := respell(source)
		t.add(token)
		source = source[size:]
	}
	return string(t.out)
}

// respell returns the engines' spelling of the token that s starts with, and how much of s it stands for.
func respell(s string) (token string, size int) {
	switch {
	case strings.HasPrefix(s, `\Z`):
		return `\z`, len(`\Z`)
	case !strings.HasPrefix(s, "(?"):
		size = atomSize(s)
		return s[:size], size
	case strings.HasPrefix(s, "(?P<"):
		return "(?<", len("(?P<")
	case strings.HasPrefix(s, "(?P=") && strings.Contains(s, ")"):
		end := strings.IndexByte(s, ')')
		return `\k<` + s[len("(?P="):end] + ">", end + 1
	case strings.HasPrefix(s, "(?u)"), strings.HasPrefix(s, "(?a)"):
		return "(?:)", len("(?u)")
	}
	return "(?", len("(?")
}

// A translation remembers where its last atom starts, because a possessive quantifier has to wrap it.
type translation struct {
	out        []byte
	openGroups []int // where each starts in out
	lastAtom   int
}

func (t *translation) add(token string) {
	opensGroup := token[0] == '(' && !strings.HasSuffix(token, ")")
	closesGroup := token == ")" && len(t.openGroups) > 0
	switch {
	case opensGroup:
		t.openGroups = append(t.openGroups, len(t.out))
	case closesGroup:
		innermost := len(t.openGroups) - 1
		t.lastAtom = t.openGroups[innermost]
		t.openGroups = t.openGroups[:innermost]
	default:
		t.lastAtom = len(t.out)
	}
	t.out = append(t.out, token...)
}

func (t *translation) repeat(quantifier string, possessive bool) {
	quantifier = strings.Replace(quantifier, "{,", "{0,", 1)
	if !possessive {
		t.out = append(t.out, quantifier...)
		return
	}
	atomic := "(?>" + string(t.out[t.lastAtom:]) + quantifier + ")"
	t.out = append(t.out[:t.lastAtom], atomic...)
}
