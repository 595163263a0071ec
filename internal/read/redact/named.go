package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// byName finds the value of a variable, key, header or flag with a secret's name.
func byName(s string, start, end int) span {
	name := s[start:end]
	if len(name) < 3 || len(name) > 80 {
		return span{}
	}
	at := end
	for at < len(s) && at < end+3 && strings.IndexByte(`\"']`, s[at]) >= 0 {
		at++
	}
	quotedName := at > end
	at = skipBlanks(s, at)
	rest := s[at:]
	assigned := text.HasAnyPrefix(rest, "=", ":") && !text.HasAnyPrefix(rest, "==", "::")
	flag := strings.HasPrefix(name, "--")
	if !assigned && !flag && !mayPrecedeBareValue(name) {
		return span{}
	}
	password, key := classify(name)
	if !password && !key {
		return span{}
	}
	accept := looksSecret
	switch {
	case assigned:
		variable := rest[0] == '=' && (flag || name == strings.ToUpper(name) || strings.ContainsAny(name, "_-"))
		if password || (variable || quotedName) && !isOrdinaryKey(name) {
			accept = anyValue
		}
		at = skipBlanks(s, at+len(rest)-len(strings.TrimLeft(rest, ":=>")))
		if at > end+1 && s[end] == '=' && variable {
			return span{} // "TOKEN= command" sets nothing
		}
		if scheme := wordEnd(s, at); text.List("bearer basic token digest").Has(strings.ToLower(s[at:scheme])) && strings.HasPrefix(s[scheme:], " ") {
			at, accept = scheme+1, anyValue
		}
		if strings.HasSuffix(strings.ToLower(name), "cookie") && rest[0] == ':' {
			if line := s[at : at+indexOrEnd(s[at:], "\n\"'")]; strings.Contains(line, "=") {
				return span{at, at + len(line)}
			}
		}
	case flag:
		if strings.HasPrefix(rest, "-") || strings.HasPrefix(name, "--no-") {
			return span{}
		}
		if !isOrdinaryKey(name) {
			accept = anyValue
		}
	default:
		at = afterCopula(s, at)
		accept = func(v string) bool { return looksSecret(v) && strings.ContainsAny(v, "0123456789") }
	}
	return value(s, at, accept)
}

// mayPrecedeBareValue covers prose such as "a senha é x" and "config set api_key x".
func mayPrecedeBareValue(name string) bool {
	if last := name[len(name)-1] | 0x20; len(name) > 24 || strings.IndexByte("adntey", last) < 0 {
		return false
	}
	for _, ending := range [...]string{"senha", "password", "token", "secret", "chave", "key"} {
		if len(name) >= len(ending) && name[len(name)-2]|0x20 == ending[len(ending)-2] && strings.EqualFold(name[len(name)-len(ending):], ending) {
			return true
		}
	}
	return false
}

// afterCopula skips the "do banco é" of "a senha do banco é x".
func afterCopula(s string, at int) int {
	next := at
	for range 4 {
		end := next + indexOrEnd(s[next:], " \n")
		word := s[next:end]
		next = skipBlanks(s, end)
		if text.List("é e eh is era was =").Has(strings.TrimSuffix(word, ":")) || strings.HasSuffix(word, ":") && len(word) < 12 {
			return next
		}
	}
	return at
}

// classify looks at the parts of NAME_LIKE_THIS, name-like-this or nameLikeThis.
func classify(name string) (password, key bool) {
	if name == "PWD" || name == "PASS" {
		return false, false // the shell's folder, and a test runner's verdict
	}
	var parts []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '-' }) {
		from := 0
		for i := 1; i < len(part); i++ {
			if part[i] >= 'A' && part[i] <= 'Z' && part[i-1] >= 'a' {
				parts, from = append(parts, strings.ToLower(part[from:i])), i
			}
		}
		parts = append(parts, strings.TrimRight(strings.ToLower(part[from:]), "0123456789"))
	}
	known := words()
	if len(parts) == 0 || known.harmless.Has(parts[len(parts)-1]) {
		return false, false
	}
	for i, part := range parts {
		// Only a variable may go on after the telling word: SENHA_BANCO, API_KEY_2.
		if i == len(parts)-1 || name == strings.ToUpper(name) || part == "senha" || part == "secret" {
			password, key = password || known.passwords[part], key || known.keys[part]
		}
	}
	return password, key
}

// isOrdinaryKey is true of names that mostly mean a map key or a sort key.
func isOrdinaryKey(name string) bool {
	name = strings.ToLower(strings.TrimLeft(name, "-"))
	return name == "key" || name == "chave" || name == "auth" || text.HasAnyPrefix(name, "sort", "primary", "foreign", "cache")
}

// value returns the quoted or bare value at start, if accept takes it.
func value(s string, start int, accept func(string) bool) span {
	if start >= len(s) {
		return span{}
	}
	stops := " \t\r\n\"'`,;&|)<>\\}"
	if strings.HasPrefix(s[start:], `\"`) {
		start, stops = start+2, "\\\n"
	} else if quote := s[start]; quote == '"' || quote == '\'' || quote == '`' {
		if end := strings.IndexAny(s[start+1:], string(quote)+"\n"); end >= 0 && s[start+1+end] == quote {
			stops = string(quote)
		}
		if start++; strings.HasPrefix(s[start:], " ") {
			return span{} // that quote closed a string
		}
	}
	end := start + indexOrEnd(s[start:], stops)
	// "&", "," and ";" inside a bare password end it only before a blank or another name=.
	for len(stops) > 2 && end+1 < len(s) && strings.IndexByte("&,;", s[end]) >= 0 && isWordByte(s[end+1]) {
		next := end + 1 + indexOrEnd(s[end+1:], stops)
		if strings.ContainsAny(s[end:next], "=:") {
			break
		}
		end = next
	}
	if v := s[start:end]; v == "" || isReference(v) || !accept(v) {
		return span{}
	}
	return span{start, end}
}

// isReference is true of $VAR, $(command), {{template}} and the like.
func isReference(v string) bool {
	if rest, ok := strings.CutPrefix(v, "$"); ok {
		name := rest[:wordEnd(rest, 0)]
		return name == strings.ToUpper(name) || name == strings.ToLower(name) && !strings.ContainsAny(name, "0123456789")
	}
	return text.HasAnyPrefix(v, "{", "<", "***", "...", "…", "%s", "os.", "process.env") || strings.Contains(v, Mark)
}

func anyValue(v string) bool {
	return len(v) >= 3 && !words().plain.Has(strings.ToLower(strings.TrimRight(v, ".")))
}

func looksSecret(v string) bool {
	if len(v) < 6 || text.HasAnyPrefix(v, "/", "./", "~/", "http") || strings.ContainsAny(v, " (") {
		return false
	}
	digits := strings.ContainsAny(v, "0123456789")
	return digits && (len(v) >= 12 || strings.Trim(v, "0123456789.-/:") != "") || len(v) >= 20 && !strings.ContainsAny(v, "._")
}

func skipBlanks(s string, i int) int {
	for i < len(s) && (s[i] == ' ' || s[i] == '\t') {
		i++
	}
	return i
}

func indexOrEnd(s, stops string) int {
	if at := strings.IndexAny(s, stops); at >= 0 {
		return at
	}
	return len(s)
}
