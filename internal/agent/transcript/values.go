package transcript

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"jardim/internal/base/jsonscan"
)

// OutputEnds is how much is decoded at each end of a large output.
const OutputEnds = 16 << 10

// TextParts returns a string, or the texts of an array of blocks.
func TextParts(v jsonscan.Value) []jsonscan.Value {
	if v.IsString() {
		return []jsonscan.Value{v}
	}
	var parts []jsonscan.Value
	for _, element := range v.Elements() {
		if part := element.Get("text"); part.IsString() {
			parts = append(parts, part)
		}
	}
	return parts
}

// TextOf decodes a string or an array of text blocks. For a long text it keeps only both ends, and drops the
// words at each cut so that no partial secret escapes redaction.
func TextOf(v jsonscan.Value, ends int) string {
	if len(v) <= 2*ends && v.IsString() {
		return v.Text()
	}
	var all []string
	for _, part := range TextParts(v) {
		raw := part.Bare()
		if len(raw) <= 2*ends {
			all = append(all, jsonscan.Unescape(raw))
			continue
		}
		head := jsonscan.Unescape(raw[:ends])
		head = head[:max(0, strings.LastIndexAny(head, " \n"))]
		_, tail, _ := strings.Cut(jsonscan.Unescape(raw[len(raw)-ends:]), "\n")
		all = append(all, head, tail)
	}
	return strings.Join(all, "\n")
}

// ParseTime parses RFC 3339, and the other forms of ISO 8601 found in logs that another tool has rewritten.
func ParseTime(timestamp jsonscan.Value) (time.Time, bool) {
	if !timestamp.IsString() {
		return time.Time{}, false
	}
	written := strings.Replace(string(timestamp.Bare()), " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"} {
		if moment, err := time.Parse(layout, written); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}

// LocalPath turns a file:// URI into a path. net/url is not used because it slows the hook's start.
func LocalPath(path string) string {
	escaped, isURI := strings.CutPrefix(path, "file://")
	if !isURI {
		return path
	}
	if plain, err := strconv.Unquote(`"` + strings.ReplaceAll(escaped, "%", `\x`) + `"`); err == nil {
		return plain
	}
	return escaped
}

// NumberAfter reads the number that follows label in s.
func NumberAfter(s, label string) (int, bool) {
	_, rest, found := strings.Cut(s, label)
	rest = strings.TrimLeft(rest, ` "':`)
	afterNumber := strings.TrimLeft(rest, "-0123456789")
	n, err := strconv.Atoi(rest[:len(rest)-len(afterNumber)])
	return n, found && err == nil
}

// WithoutAdvice removes the advice that jardim's hook appended to an output.
func WithoutAdvice(output jsonscan.Value) jsonscan.Value {
	if before, _, found := bytes.Cut(output.Bare(), []byte(`\n\n`+HookMark)); found {
		return jsonscan.Quoted(before)
	}
	return output
}
