package redact

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// This file recognises values that look like secrets but are not: code, references, paths and resource names.

// isReference is true of $VAR, $(command), {{template}} and the like.
func isReference(v string) bool {
	if rest, ok := strings.CutPrefix(v, "$"); ok {
		name := rest[:wordEnd(rest, 0)]
		return isUpper(name) || !hasDigit(name)
	}
	isCmdVariable := len(v) > len("%%") && v[0] == '%' && v[len(v)-1] == '%'
	return isCmdVariable || strings.Contains(v, Mark) ||
		text.HasAnyPrefix(v, "{", "<", "***", "...", "…", "%s", "os.", "process.env", "op://", "arn:")
}

// isCode reports whether an unquoted value is a function call, an index or a field access.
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

// isPath reports whether v looks like a file name, a path or a URL.
func isPath(v string) bool {
	const longestEnding = len(".jsonl")
	ending := path.Ext(v)
	hasEnding := len(ending) > len(".") && len(ending) <= longestEnding && isLower(ending) &&
		!hasDigit(strings.TrimRight(ending, digits)) && !onlyDigits(ending[1:])
	return hasEnding || text.HasAnyPrefix(v, "/", "./", "../", "~/", "http")
}

// isResourceName reports whether v is lower-case words joined by hyphens, with an optional version: db-login-v2.
func isResourceName(v string) bool {
	const longestVersion = 2
	words := strings.TrimRight(v, digits)
	return strings.Contains(v, "-") && isLower(v) && !hasDigit(words) && len(v)-len(words) <= longestVersion
}

// isQuantity reports whether v is a short count, an amount, a percentage, a range or a timestamp.
func isQuantity(v string) bool {
	const longestCount, longestFigure = 5, len("2026-01-02T15:04:05.000Z")
	figure := strings.Trim(v, "~$*%.")
	isTimestamp := strings.Count(figure, "-") == 2 && strings.Contains(figure, ":")
	if isTimestamp {
		figure = strings.NewReplacer("T", "", "Z", "").Replace(figure)
	}
	isPunctuated := strings.Trim(figure, digits+".,:/-") == "" && len(figure) <= longestFigure &&
		(isTimestamp || strings.ContainsAny(figure, ".,/") || len(figure) <= 2*longestCount && !onlyDigits(figure))
	return hasDigit(figure) && (isPunctuated || onlyDigits(figure) && (len(figure) <= longestCount || figure != v))
}

// isFilePath is a stricter isPath, for values with a secret's name, because keys can contain slashes and dots too.
func isFilePath(v string) bool {
	file, _, _ := strings.Cut(v, ":") // file.go:12
	isAnchored := text.HasAnyPrefix(file, "/", "./", "../", "~/") && strings.Count(file, "/") > 1 && isLower(file)
	hasFolderOrPlainName := strings.Contains(file, "/") || !hasDigit(file)
	return isAnchored || isPath(file) && path.Ext(file) != "" && hasFolderOrPlainName
}

// isMadeOfWords is true of name-like-this and NameLikeThis, and not of random letters.
func isMadeOfWords(v string) bool {
	const usualWord = 4 // letters
	parts := nameParts(v)
	return len(parts) > 1 && len(v) >= usualWord*len(parts)+len(parts) &&
		!slices.ContainsFunc(parts, func(part string) bool { return !strings.ContainsAny(part, "aeiouy") })
}
