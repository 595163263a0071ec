package failure

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

const signatureLimit = 160

// Signature masks what varies between two occurrences of a cause: paths,
// numbers, ports, ids and URLs. Names stay, so two missing programs or two
// failing tests are two signatures.
func Signature(cause Cause) string {
	var out []string
	for word := range strings.FieldsSeq(messageOf(cause)) {
		masked := mask(word, cause.InOwnCode)
		if masked == "" {
			continue
		}
		repeatsMask := masked[0] == '<' && len(out) > 0 && masked == out[len(out)-1]
		if !repeatsMask {
			out = append(out, masked)
		}
	}
	return text.Cut(strings.Join(out, " "), signatureLimit)
}

// messageOf returns a cause's line without the program name and the log level before the message.
func messageOf(cause Cause) string {
	line := WithoutShell(InEnglish(cause.Line))
	if cause.InOwnCode {
		return line
	}
	start := 0
	for word := range strings.SplitSeq(line, " ") {
		bare := text.LowerASCII(strings.Trim(word, "[]:"))
		isLabel := strings.HasSuffix(word, "Error:") || strings.HasSuffix(word, "Exception:") || word == "fatal:"
		isLevel := levels.Has(bare) && word == strings.ToUpper(word)
		if isLabel {
			return line[start:]
		}
		if !isLevel && hasPhrase(bare+" ", weakList) { // this word is already part of the message
			break
		}
		start += len(word) + 1
	}
	return line
}

// WithoutShell drops the name and the line number that a shell starts its own messages with.
func WithoutShell(line string) string {
	line, _ = shellMessage(line)
	return line
}

// Variation says how a word of an error changes from one failure to the next.
type Variation int

// The variations.
const (
	Stays Variation = iota
	InItsDigits
	Wholly // a path, a URL or an id
)

// VariationOf returns how a word varies, according to what [Signature] masks in it.
func VariationOf(word string) Variation {
	const shortestID = 7
	switch masked := mask(word, false); {
	case masked == "<path>", masked == "<url>", masked == "<n>" && len(strings.Trim(word, punctuation)) >= shortestID:
		return Wholly
	case strings.HasSuffix(masked, "<n>"):
		return InItsDigits
	}
	return Stays
}

// punctuation is the quotes and punctuation around a word.
const punctuation = "\"'`‘’“”()[]{}<>,;:."

func mask(word string, keepFiles bool) string {
	word = strings.ToLower(strings.Trim(word, punctuation))
	file, isLocation := fileOf(word)
	switch {
	case strings.Contains(word, "://"):
		return "<url>"
	case strings.Contains(word, "::"): // a test's name
		path, test, _ := strings.Cut(word, "::")
		return baseName(path) + "::" + test
	case keepFiles && isLocation:
		return baseName(file)
	case keepFiles && namesTest(word):
		return word
	case isLocation, isPath(word):
		return "<path>"
	}
	return maskNumber(word)
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func namesTest(word string) bool {
	isFunction := strings.HasPrefix(word, "test") && !strings.HasPrefix(word, "tests/")
	return isFunction || text.ContainsAny(word, ".test.", ".spec.")
}

// isPath reports whether a word has a slash, other than in "i/o" and npm's @scope/package.
func isPath(word string) bool {
	return strings.ContainsAny(word, `/\`) && word[0] != '@' && word != "i/o"
}

// maskNumber masks a number or an id, or the one that ends a name.
func maskNumber(word string) string {
	count := countDigits(word)
	if count == 0 || isHTTPStatus(word) {
		return word
	}
	if isNumberOrID(word, count) {
		return "<n>"
	}
	// host:8080, pid=12 and v1.2.3 lose their number; python3 and TS2307 keep it.
	if cut := strings.IndexAny(word, ":=#@."); cut > 0 {
		return strings.TrimRight(word[:cut], digits) + "<n>"
	}
	if stem := strings.TrimRight(word, digits); strings.HasSuffix(stem, "-") || strings.HasSuffix(stem, "_") {
		return stem + "<n>"
	}
	return word
}

func countDigits(word string) int {
	count := 0
	for _, r := range word {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

// isHTTPStatus reports whether a word is an HTTP error status. These are not masked, because they identify the error.
func isHTTPStatus(word string) bool {
	return len(word) == 3 && countDigits(word) == 3 && text.HasAnyPrefix(word, "40", "41", "42", "50")
}

func isNumberOrID(word string, digitCount int) bool {
	const idLength, idDigits = 12, 4
	isHexadecimal := strings.Trim(word, digits+"abcdefx-") == ""
	startsAsName := unicode.IsLetter(rune(word[0])) || word[0] == '-'
	return isHexadecimal || !startsAsName || len(word) >= idLength && digitCount >= idDigits
}
