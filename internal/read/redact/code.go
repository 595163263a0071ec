package redact

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// What only stands where a secret could: code, references, paths and the names of things.

// isReference is true of $VAR, $(command), {{template}} and the like.
func isReference(v string) bool {
	if rest, ok := strings.CutPrefix(v, "$"); ok {
		name := rest[:wordEnd(rest, 0)]
		return isUpper(name) || !hasDigit(name)
	}
	isOfCmd := len(v) > len("%%") && v[0] == '%' && v[len(v)-1] == '%'
	return isOfCmd || strings.Contains(v, Mark) ||
		text.HasAnyPrefix(v, "{", "<", "***", "...", "…", "%s", "os.", "process.env", "op://", "arn:")
}

// isCode is true of a bare value that is a call, an index, or a field of something.
func isCode(v string) bool {
	end := indexOrEnd(v, "([")
	name := strings.TrimRight(v[:end], ".?!")
	parts := strings.Split(strings.ReplaceAll(name, "::", "."), ".")
	for _, part := range parts {
		if part == "" || wordEnd(part, 0) < len(part) || hasDigit(strings.TrimRight(part, digits)) {
			return false
		}
	}
	if end < len(v) {
		return !hasDigit(v[end:]) || len(parts) > 1 || strings.HasSuffix(v, "[0]")
	}
	field := parts[len(parts)-1]
	isField := len(parts) > 1 && !hasDigit(field)
	return isField && (words().notValues.Has(strings.ToLower(parts[0])) || classify(field) != public || !isLower(field))
}

// isPath is true of a file's name, or of an address.
func isPath(v string) bool {
	const longestEnding = len(".jsonl")
	ending := path.Ext(v)
	hasEnding := len(ending) > len(".") && len(ending) <= longestEnding && isLower(ending) &&
		!hasDigit(strings.TrimRight(ending, digits)) && !onlyDigits(ending[1:])
	return hasEnding || text.HasAnyPrefix(v, "/", "./", "../", "~/", "http")
}

// isNameOfThing is true of words joined by hyphens, with at most a version after them: db-login-v2.
func isNameOfThing(v string) bool {
	const longestVersion = 2
	words := strings.TrimRight(v, digits)
	return strings.Contains(v, "-") && isLower(v) && !hasDigit(words) && len(v)-len(words) <= longestVersion
}

// isFigure is true of a short count, an amount, a share, a range or a moment.
func isFigure(v string) bool {
	const longestCount, longestFigure = 5, len("2026-01-02T15:04:05.000Z")
	figure := strings.Trim(v, "~$*%.")
	isMoment := strings.Count(figure, "-") == 2 && strings.Contains(figure, ":")
	if isMoment {
		figure = strings.NewReplacer("T", "", "Z", "").Replace(figure)
	}
	isPunctuated := strings.Trim(figure, digits+".,:/-") == "" && len(figure) <= longestFigure &&
		(isMoment || strings.ContainsAny(figure, ".,/") || len(figure) <= 2*longestCount && !onlyDigits(figure))
	return hasDigit(figure) && (isPunctuated || onlyDigits(figure) && (len(figure) <= longestCount || figure != v))
}

// isFilePath is stricter than isPath, for a value that its name calls secret: keys have slashes and dots too.
func isFilePath(v string) bool {
	file, _, _ := strings.Cut(v, ":") // file.go:12
	isAnchored := text.HasAnyPrefix(file, "/", "./", "../", "~/") && strings.Count(file, "/") > 1 && isLower(file)
	hasFolderOrPlainName := strings.Contains(file, "/") || !hasDigit(file)
	return isAnchored || isPath(file) && path.Ext(file) != "" && hasFolderOrPlainName
}

// isMadeOfWords is true of name-like-this and NameLikeThis, and not of random letters.
func isMadeOfWords(v string) bool {
	const usualWord = 4 // letters
	parts := appendParts(nil, v)
	return len(parts) > 1 && len(v) >= usualWord*len(parts)+len(parts) &&
		!slices.ContainsFunc(parts, func(part string) bool { return !strings.ContainsAny(part, "aeiouy") })
}
