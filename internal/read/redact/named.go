package redact

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

const minName, maxName = 3, 80

// secrecy is how likely a value is to be secret, judging by its name.
type secrecy int

const (
	public         secrecy = iota
	secretIfRandom         // a key or a token
	alwaysSecret           // a password
)

// assignment is a name that is assigned a value, with its position in the text.
type assignment struct {
	name   string
	end    int
	next   int // the offset of the "=" or ":"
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
		return assignment{name: name, end: end, next: next, quoted: closed > end}.assignedValue(s)
	case name[0] == '-' && next > end:
		return flagValue(s, name, next)
	case mayPrecedeBareValue(name) && classify(name) != public:
		at := afterLinkingVerb(s, next)
		return value(s, at, func(v string) bool {
			return looksSecret(v) && hasDigit(v) && (at > next || !isResourceName(v))
		})
	}
	return span{}
}

// skipClosers skips the quotes and brackets after a name, as in \"].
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
func (a assignment) assignedValue(s string) span {
	kind := a.secrecyIn(s)
	if kind == public {
		return span{}
	}
	operator := s[a.next]
	at := skipBlanks(s, len(s)-len(strings.TrimLeft(s[a.next:], ":=>")))
	isVariable := operator == '=' && (isUpper(a.name) || strings.ContainsAny(a.name, "_-"))
	if isVariable && s[a.end] == '=' && at > a.end+1 {
		return span{} // "TOKEN= command" sets nothing
	}
	accept := a.secretTest(kind, isVariable)
	if credentials, ok := afterScheme(s, at); ok {
		at = credentials
		accept = anyValue
	}
	if operator == ':' && strings.HasSuffix(strings.ToLower(a.name), "cookie") {
		if cookies := s[at : at+indexOrEnd(s[at:], "\n\"'")]; strings.Contains(cookies, "=") {
			return span{at, at + len(cookies)}
		}
	}
	return value(s, at, accept)
}

// secrecyIn is classify, except that "pwd" and "pass" depend on the text before them.
func (a assignment) secrecyIn(s string) secrecy {
	kind, start := classify(a.name), a.end-len(a.name)
	switch {
	case strings.EqualFold(a.name, "pwd") && strings.HasSuffix(strings.TrimRight(s[:start], " "), ";"):
		return alwaysSecret // in a connection string
	case kind != public && strings.EqualFold(a.name, "pass") && s[a.next] == ':' && followsProse(s, start):
		return secretIfRandom // as in "second pass: all green"
	}
	return kind
}

// followsProse reports whether a word comes right before the offset, on a line with no other field or login word.
func followsProse(s string, at int) bool {
	line := s[max(0, at-commandWindow):at]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	word, spaced := strings.CutSuffix(line, " ")
	return spaced && word != "" && isWordByte(word[len(word)-1]) && !strings.ContainsAny(line, ":=") &&
		!text.ContainsAny(text.LowerASCII(line), "user", "login", "admin", "echo")
}

// secretTest returns the test for whether a value of this name is a secret.
func (a assignment) secretTest(kind secrecy, isVariable bool) func(string) bool {
	const longestCount = 3
	isSetting := (isVariable || a.quoted) && !isOrdinaryKey(a.name)
	if kind != alwaysSecret && !isSetting {
		return looksSecret
	}
	return func(v string) bool {
		// In code, password=password only passes a variable on. PASSWORD=password does set a password.
		isPassedOn := v == a.name || strings.EqualFold(v, a.name) && !isUpper(a.name)
		if kind != alwaysSecret && (isQuantity(v) || isFilePath(v)) || isPassedOn {
			return false
		}
		isCount := onlyDigits(v) && len(v) <= longestCount && strings.EqualFold(a.name, "pass")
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
	return value(s, at, assignment{name: name}.secretTest(classify(name), true))
}

// bareNames are the endings of names that need no "=" or ":" before their value.
const bareNames = text.List("senha password token secret chave key pass")

// mayPrecedeBareValue reports whether a name ends in one of bareNames, as in "a senha é x" and "config set api_key x".
func mayPrecedeBareValue(name string) bool {
	const maxBareName = 32
	if len(name) > maxBareName || !words().triggers.mayEnd(name) {
		return false
	}
	for ending := range strings.FieldsSeq(string(bareNames)) {
		if from := len(name) - len(ending); from >= 0 && strings.EqualFold(name[from:], ending) {
			return true
		}
	}
	return false
}

// afterLinkingVerb skips the "do banco é" of "a senha do banco é x".
func afterLinkingVerb(s string, at int) int {
	const linkingVerbs = text.List("é e eh is era was =")
	const maxWords, maxLabel = 4, 11
	next := at
	for range maxWords {
		end := next + indexOrEnd(s[next:], " \n")
		word := s[next:end]
		next = skipBlanks(s, end)
		isLabel := strings.HasSuffix(word, ":") && len(word) <= maxLabel
		if isLabel || linkingVerbs.Has(word) {
			return next
		}
	}
	return at
}

// classify returns the secrecy of a name, from the words in it.
func classify(name string) secrecy {
	if name == "PWD" || name == "PASS" {
		return public // the shell's folder, and a test runner's verdict
	}
	known := words()
	if !known.secretWords.mayBeIn(name) {
		return public
	}
	parts := nameParts(name)
	kind := public
	for i, part := range parts {
		// The secret word must come last, except in a variable such as SENHA_BANCO or API_KEY_2.
		counts := i == len(parts)-1 || isUpper(name) && part != "auth" || part == "senha" || part == "secret"
		if counts && namesPassword(part) {
			kind = alwaysSecret
		} else if counts && known.keys[part] {
			kind = max(kind, secretIfRandom)
		}
	}
	if kind != public && known.metadata.Has(parts[len(parts)-1]) {
		return public
	}
	return kind
}

func namesPassword(part string) bool {
	return words().passwords[part] || strings.HasSuffix(part, "password") || strings.HasSuffix(part, "passwd")
}

// nameParts splits NAME_LIKE_THIS, name-like-this or nameLikeThis into lower-case words.
func nameParts(name string) (parts []string) {
	from := 0
	for i := range len(name) + 1 {
		switch {
		case i == len(name) || name[i] == '_' || name[i] == '-':
			if from < i {
				parts = append(parts, text.LowerASCII(strings.TrimRightFunc(name[from:i], unicode.IsDigit)))
			}
			from = i + 1
		case from < i && classOf(name[i]) == upperCase && classOf(name[i-1]) == lowerCase:
			parts = append(parts, text.LowerASCII(name[from:i]))
			from = i
		}
	}
	return parts
}

// isOrdinaryKey is true of names that mostly mean a map key, a sort key or a language model's token.
func isOrdinaryKey(name string) bool {
	name = strings.ToLower(strings.TrimLeft(name, "-"))
	first := append(nameParts(name), "")[0]
	return text.List("key chave auth").Has(name) || words().ordinary.Has(first) ||
		text.HasAnyPrefix(name, "sort", "primary", "foreign", "cache")
}
