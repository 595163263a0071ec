package redact

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

const minName, maxName = 3, 80

// secrecy is what a name says of its value.
type secrecy int

const (
	public         secrecy = iota
	secretIfRandom         // a key or a token
	alwaysSecret           // a password
)

// label is a name that is assigned a value, and where it stands in the text.
type label struct {
	name   string
	end    int
	next   int // of its "=" or ":"
	quoted bool
}

// byName finds the value of a variable, key, header or flag with a secret's name.
func byName(s string, start, end int) span {
	name := s[start:end]
	if len(name) < minName || len(name) > maxName {
		return span{}
	}
	closed := skipClosers(s, end)
	next := skipBlanks(s, closed)
	switch {
	case isAssignment(s[next:]):
		return label{name: name, end: end, next: next, quoted: closed > end}.assignedValue(s)
	case name[0] == '-' && next > end:
		return flagValue(s, name, next)
	case mayPrecedeBareValue(name) && classify(name) != public:
		at := afterCopula(s, next)
		return value(s, at, func(v string) bool {
			return looksSecret(v) && hasDigit(v) && (at > next || !isNameOfThing(v))
		})
	}
	return span{}
}

// skipClosers passes the quotes and brackets that end a name, as in \"].
func skipClosers(s string, i int) int {
	const maxClosers = 3
	limit := min(len(s), i+maxClosers)
	for i < limit && (s[i] == '\\' || s[i] == '"' || s[i] == '\'' || s[i] == ']') {
		i++
	}
	return i
}

// isAssignment is true of "=" and ":", but not of "==" and "::".
func isAssignment(rest string) bool {
	if rest == "" || rest[0] != '=' && rest[0] != ':' {
		return false
	}
	return len(rest) == 1 || rest[1] != rest[0]
}

// assignedValue finds the value of NAME=value, "name": "value" and Name: value.
func (l label) assignedValue(s string) span {
	kind := l.secrecyIn(s)
	if kind == public {
		return span{}
	}
	operator := s[l.next]
	at := skipBlanks(s, len(s)-len(strings.TrimLeft(s[l.next:], ":=>")))
	isVariable := operator == '=' && (isUpper(l.name) || strings.ContainsAny(l.name, "_-"))
	if isVariable && s[l.end] == '=' && at > l.end+1 {
		return span{} // "TOKEN= command" sets nothing
	}
	accept := l.acceptor(kind, isVariable)
	if credentials, ok := afterScheme(s, at); ok {
		at = credentials
		accept = anyValue
	}
	if operator == ':' && strings.HasSuffix(strings.ToLower(l.name), "cookie") {
		if cookies := s[at : at+indexOrEnd(s[at:], "\n\"'")]; strings.Contains(cookies, "=") {
			return span{at, at + len(cookies)}
		}
	}
	return value(s, at, accept)
}

// secrecyIn minds that two short names mean a password only in some places.
func (l label) secrecyIn(s string) secrecy {
	kind, start := classify(l.name), l.end-len(l.name)
	switch {
	case strings.EqualFold(l.name, "pwd") && strings.HasSuffix(strings.TrimRight(s[:start], " "), ";"):
		return alwaysSecret // in a connection string
	case kind != public && strings.EqualFold(l.name, "pass") && s[l.next] == ':' && followsProse(s, start):
		return secretIfRandom // as in "second pass: all green"
	}
	return kind
}

// followsProse is true of a place after a word, on a line that has no other field.
func followsProse(s string, at int) bool {
	line := s[max(0, at-commandWithin):at]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	word, spaced := strings.CutSuffix(line, " ")
	return spaced && word != "" && isWordByte(word[len(word)-1]) && !strings.ContainsAny(line, ":=") &&
		!text.ContainsAny(text.LowerASCII(line), "user", "login", "admin", "echo")
}

// acceptor says which values the name makes secret.
func (l label) acceptor(kind secrecy, isVariable bool) func(string) bool {
	const longestCount = 3
	isSetting := (isVariable || l.quoted) && !isOrdinaryKey(l.name)
	if kind != alwaysSecret && !isSetting {
		return looksSecret
	}
	return func(v string) bool {
		// Code passes a variable on under its own name. PASSWORD=password sets one.
		isPassedOn := v == l.name || strings.EqualFold(v, l.name) && !isUpper(l.name)
		if kind != alwaysSecret && (isFigure(v) || isFilePath(v)) || isPassedOn {
			return false
		}
		isCount := onlyDigits(v) && len(v) <= longestCount && strings.EqualFold(l.name, "pass")
		return anyValue(v) && !isCount && !text.HasAnyPrefix(v, "./", "~/", "/run/", "/etc/", "/tmp/")
	}
}

// afterScheme skips the "Bearer " of an Authorization header.
func afterScheme(s string, at int) (next int, ok bool) {
	const schemes = text.List("bearer basic token digest")
	end := wordEnd(s, at)
	return end + 1, schemes.Has(strings.ToLower(s[at:end])) && strings.HasPrefix(s[end:], " ")
}

// flagValue finds the value of --name value.
func flagValue(s, name string, at int) span {
	verb, _, hasVerb := strings.Cut(strings.TrimLeft(name, "-"), "-")
	isSwitch := strings.HasPrefix(s[at:], "-") || hasVerb && words().switchVerbs.Has(verb)
	if isSwitch || classify(name) == public {
		return span{}
	}
	if isOrdinaryKey(name) {
		return value(s, at, looksSecret)
	}
	return value(s, at, label{name: name}.acceptor(classify(name), true))
}

// bareNames end a name that needs no "=" or ":" before its value.
const bareNames = text.List("senha password token secret chave key pass")

// mayPrecedeBareValue covers prose such as "a senha é x" and "config set api_key x".
func mayPrecedeBareValue(name string) bool {
	const maxBareName = 32
	if len(name) > maxBareName || !words().announcing.mayHave(name) {
		return false
	}
	for ending := range strings.FieldsSeq(string(bareNames)) {
		if from := len(name) - len(ending); from >= 0 && strings.EqualFold(name[from:], ending) {
			return true
		}
	}
	return false
}

// afterCopula skips the "do banco é" of "a senha do banco é x".
func afterCopula(s string, at int) int {
	const copulas = text.List("é e eh is era was =")
	const maxWords, maxLabel = 4, 11
	next := at
	for range maxWords {
		end := next + indexOrEnd(s[next:], " \n")
		word := s[next:end]
		next = skipBlanks(s, end)
		isLabel := strings.HasSuffix(word, ":") && len(word) <= maxLabel
		if isLabel || copulas.Has(word) {
			return next
		}
	}
	return at
}

// classify goes by the parts of a name.
func classify(name string) secrecy {
	if name == "PWD" || name == "PASS" {
		return public // the shell's folder, and a test runner's verdict
	}
	known := words()
	if !known.telling.mayBeIn(name) {
		return public
	}
	parts := appendParts(make([]string, 0, usualParts), name)
	kind := public
	for i, part := range parts {
		// Only a variable may go on after the telling word: SENHA_BANCO, API_KEY_2.
		tells := i == len(parts)-1 || isUpper(name) && part != "auth" || part == "senha" || part == "secret"
		if tells && namesPassword(part) {
			kind = alwaysSecret
		} else if tells && known.keys[part] {
			kind = max(kind, secretIfRandom)
		}
	}
	if kind != public && known.harmless.Has(parts[len(parts)-1]) {
		return public
	}
	return kind
}

func namesPassword(part string) bool {
	return words().passwords[part] || strings.HasSuffix(part, "password") || strings.HasSuffix(part, "passwd")
}

const usualParts = 8

// appendParts splits NAME_LIKE_THIS, name-like-this or nameLikeThis, in lower case.
func appendParts(parts []string, name string) []string {
	from := 0
	for i := range len(name) + 1 {
		switch {
		case i == len(name) || name[i] == '_' || name[i] == '-':
			if from < i {
				parts = append(parts, text.LowerASCII(strings.TrimRightFunc(name[from:i], unicode.IsDigit)))
			}
			from = i + 1
		case from < i && classOf(name[i]) == capital && classOf(name[i-1]) == small:
			parts = append(parts, text.LowerASCII(name[from:i]))
			from = i
		}
	}
	return parts
}

// isOrdinaryKey is true of names that mostly mean a map key, a sort key or a language model's token.
func isOrdinaryKey(name string) bool {
	name = strings.ToLower(strings.TrimLeft(name, "-"))
	first := append(appendParts(nil, name), "")[0]
	return text.List("key chave auth").Has(name) || words().ordinary.Has(first) ||
		text.HasAnyPrefix(name, "sort", "primary", "foreign", "cache")
}
