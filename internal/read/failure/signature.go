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
	for word := range strings.FieldsSeq(cause.Line) {
		masked := mask(word, cause.InOwnCode)
		if masked != "" && (len(out) == 0 || masked != out[len(out)-1] || masked[0] != '<') {
			out = append(out, masked)
		}
	}
	return text.Cut(strings.Join(out, " "), signatureLimit)
}

func mask(word string, keepFiles bool) string {
	word = strings.ToLower(strings.Trim(word, "\"'`‘’“”()[]{}<>,;:."))
	switch {
	case word == "":
		return ""
	case strings.Contains(word, "://"):
		return "<url>"
	case strings.Contains(word, "::"): // a test's name
		return word[strings.LastIndexAny(word[:strings.Index(word, "::")], `/\`)+1:]
	case keepFiles && isDiagnostic(word+" x"):
		file, _, _ := strings.Cut(strings.Replace(word, "(", ":", 1), ":")
		return file[strings.LastIndexAny(file, `/\`)+1:]
	case keepFiles && (strings.HasPrefix(word, "test") && !strings.HasPrefix(word, "tests/") || text.ContainsAny(word, ".test.", ".spec.")):
		return word
	case strings.ContainsAny(word, `/\`) && word[0] != '@' && word != "i/o", isDiagnostic(word + " x"):
		return "<path>"
	}
	digits, hexadecimal := 0, true
	for _, r := range word {
		if unicode.IsDigit(r) {
			digits++
		}
		hexadecimal = hexadecimal && strings.ContainsRune("0123456789abcdefx-", r)
	}
	switch {
	case digits == 0:
		return word
	case len(word) == 3 && digits == 3 && (word[0] == '4' && word[1] <= '2' || word[:2] == "50"):
		return word // an HTTP status says what went wrong
	case hexadecimal, unicode.IsDigit(rune(word[0])), len(word) >= 12 && digits >= 4, !unicode.IsLetter(rune(word[0])) && word[0] != '-':
		return "<n>"
	}
	// host:8080, pid=12 and v1.2.3 lose their number; python3 and TS2307 keep it.
	if cut := strings.IndexAny(word, ":=#@."); cut > 0 {
		return strings.TrimRight(word[:cut], "0123456789") + "<n>"
	}
	if stem := strings.TrimRight(word, "0123456789"); strings.HasSuffix(stem, "-") || strings.HasSuffix(stem, "_") {
		return stem + "<n>"
	}
	return word
}
