package instructions

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jardim/internal/base/text"
)

// token is a phrase, a named thing or a punctuation mark.
type token struct {
	role role
	text string // as written for the role named, and folded for other roles
	bare bool   // named without backticks
	// capital means that the word is capitalised, as at the start of a sentence.
	capital bool
}

func (t token) is(roles ...role) bool { return slices.Contains(roles, t.role) }

func (t token) isVerb() bool {
	return t.is(toUse, toRun, toEdit, toCreate, toRead, toDelete, toCommit, toPush, toForcePush)
}

// sentence is a list of tokens, none of which has the role stop.
type sentence []token

// at returns the token at i, or a stop if i is out of range.
func (s sentence) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{role: stop}
	}
	return s[i]
}

// skip returns the first position from i on that has none of the roles.
func (s sentence) skip(i int, roles ...role) int {
	for i < len(s) && s[i].is(roles...) {
		i++
	}
	return i
}

// index returns the position of the first token that has one of the roles, or -1.
func (s sentence) index(roles ...role) int {
	return slices.IndexFunc(s, func(t token) bool { return t.is(roles...) })
}

func (s sentence) has(roles ...role) bool { return s.index(roles...) >= 0 }

var (
	link  = regexp.MustCompile(`\[([^\[\]]*)\]\([^()]*\)`)
	marks = map[string]role{
		",": comma, "(": opening, ")": closing, ":": colon, ";": stop, "!": stop, "?": stop, ".": stop,
		"—": dash, "–": dash, "-": dash, "--": dash, "→": dash, "->": dash, "=>": dash, "|": dash,
	}
)

// sentencesOf splits prose into sentences of tokens. In English "no" can forbid, while in Portuguese it is a
// preposition.
func sentencesOf(prose string, english bool) []sentence {
	words := wordsOf(link.ReplaceAllString(prose, "$1"))
	var all []sentence
	current := words[:0] // reuses words; writing never gets ahead of reading
	for i := 0; i < len(words); {
		t, length := words.phraseAt(i)
		i += length
		if english && t.role == in && t.text == "no" {
			t.role = roleOfNo(current)
		}
		if t.role != stop {
			current = append(current, t)
		}
		if len(current) > 0 && (t.role == stop || i == len(words)) {
			all = append(all, slices.Clip(current))
			current = current[len(current):]
		}
	}
	return all
}

// wordsOf splits prose into code spans, punctuation marks and words. A word keeps the punctuation inside it.
func wordsOf(prose string) sentence {
	const bytesInWord = 4
	words := make(sentence, 0, 1+len(prose)/bytesInWord)
	for prose != "" {
		first, length := utf8.DecodeRuneInString(prose)
		switch {
		case first == '`':
			fence := prose[:len(prose)-len(strings.TrimLeft(prose, "`"))]
			code, _, closed := strings.Cut(prose[len(fence):], fence)
			length = len(fence)
			if closed {
				words = append(words, token{role: named, text: strings.Trim(code, "` ")})
				length += len(code) + len(fence)
			}
		case isMark(first):
			words = words.with(prose[:length])
		case !isBlank(first):
			length = strings.IndexFunc(prose, func(r rune) bool { return r == '`' || isMark(r) || isBlank(r) })
			if length < 0 {
				length = len(prose)
			}
			words = words.with(prose[:length])
		}
		prose = prose[length:]
	}
	return words
}

// isMark reports whether r is a token of its own even with no space around it.
func isMark(r rune) bool { return strings.ContainsRune("(),;!?|—–→"+crossesAndTicks, r) }

const crossesAndTicks = "❌🚫⛔✗✘✖✅✓✔"

// isBlank reports whether r is a space, or the variation selector that follows an emoji.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufe0f' }

// roleOfNo returns negation for "No `sudo`", and reason for "there is no `make`".
func roleOfNo(before sentence) role {
	if before.at(len(before)-1).is(stop, comma, dash, colon, opening) {
		return negation
	}
	return reason
}

// with appends the tokens of the text between two spaces or marks. A word of only letters takes a faster path.
func (s sentence) with(piece string) sentence {
	if strings.ContainsFunc(piece, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return append(s, tokensOf(piece)...)
	}
	return append(s, wordToken(piece))
}

func tokensOf(piece string) []token {
	if mark, found := marks[piece]; found {
		return []token{{role: mark, text: piece}}
	}
	const decoration = `*_"'“”‘’[]`
	word := strings.Trim(piece, decoration)
	if _, isAbbreviation := phrases()[text.LowerASCII(word)]; isAbbreviation {
		return wordTokens(word)
	}
	inner := strings.TrimRight(word, ".:"+decoration)
	tokens := wordTokens(inner)
	if ending := strings.Trim(word[len(inner):], decoration); ending != "" {
		tokens = append(tokens, token{role: marks[ending[:1]], text: ending})
	}
	return tokens
}

func wordTokens(piece string) []token {
	parts := strings.Split(piece, "/")
	isChoice := len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !isKnownWord(part) })
	switch {
	case piece == "":
		return nil
	case isChoice && phrases()[piece] == "":
		var tokens []token
		for _, part := range parts {
			tokens = append(tokens, token{role: or}, token{role: unknown, text: fold(part)})
		}
		return tokens[1:]
	case isOption(piece), toolName.MatchString(piece), isClearlyPath(piece) && phrases()[piece] == "":
		return []token{{role: named, text: piece, bare: true}}
	}
	return []token{wordToken(piece)}
}

func wordToken(piece string) token {
	first, size := utf8.DecodeRuneInString(piece)
	second, _ := utf8.DecodeRuneInString(piece[size:])
	return token{role: unknown, text: fold(piece), capital: unicode.IsUpper(first) && unicode.IsLower(second)}
}

func isKnownWord(word string) bool {
	word = fold(word)
	return word != "" && (programs()[word] || branches.Has(word) || phrases()[word] != "")
}

// fold is text.Fold, except that "é" (is) keeps its accent to differ from "e" (and).
func fold(word string) string {
	if word == "é" || word == "É" {
		return "é"
	}
	return text.Fold(strings.ReplaceAll(word, "’", "'"))
}

// phraseAt returns the longest phrase or bare command that starts at a word, and how many words it has.
func (s sentence) phraseAt(i int) (token, int) {
	found, length := s[i], 1
	if found.role != unknown {
		return found, length
	}
	if programs()[found.text] {
		return s.bareCommandAt(i)
	}
	phrase := ""
	for n := 0; s.at(i+n).role == unknown; n++ {
		phrase += s[i+n].text
		if r, known := phrases()[phrase]; known {
			found, length = token{role: r, text: phrase, capital: s[i].capital}, n+1
		}
		if !phrasePrefixes()[phrase] {
			break
		}
		phrase += " "
	}
	return found, length
}

func (s sentence) bareCommandAt(i int) (token, int) {
	words := []string{s[i].text}
	for _, next := range s[i+1:] {
		isSubcommand := next.role == unknown && subcommands.Has(next.text)
		if !isSubcommand && (!next.bare || !isOption(next.text)) {
			break
		}
		words = append(words, next.text)
	}
	return token{role: named, text: strings.Join(words, " "), bare: true}, len(words)
}
