package pattern

import "strings"

// translate rewrites Python-only syntax into the syntax of regexp and regexp2.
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
		token, size := translateToken(source)
		t.add(token)
		source = source[size:]
	}
	return string(t.out)
}

// translateToken translates the token at the start of s, and returns its length in s.
func translateToken(s string) (token string, size int) {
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

// A translation is the output so far. It tracks the last atom, because a possessive quantifier must wrap it in a
// group.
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
