package lessons

import (
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// logNames are the files that hold many lessons, folded and without .md.
const logNames = text.List("falhas licoes lessons learnings mistakes gotchas")

// IsLessonFile reports whether a file's name or folder shows that it holds lessons.
func IsLessonFile(path string) bool {
	name, isMarkdown := stemOf(path)
	if !isMarkdown {
		return false
	}
	return logNames.Has(name) || inLessonFolder(path) || mentionsLessons(nameWords(path)) && !isForAnotherUse(path)
}

// MayBeLessonFile reports whether a file's path suggests lessons, so that its content must decide. A list of errors,
// for example, may be a log or a reference.
func MayBeLessonFile(path string) bool {
	if _, isMarkdown := stemOf(path); !isMarkdown || isForAnotherUse(path) {
		return false
	}
	folder := nameWords(filepath.Dir(path))
	return slices.ContainsFunc(nameWords(path), isDoubtfulWord) || mentionsLessons(folder) ||
		slices.Contains(folder, "incidents") || slices.Contains(folder, "incidentes") || mayBeMemoryNote(path)
}

// mayBeMemoryNote reports whether a file may be one of the notes that an agent keeps for itself.
func mayBeMemoryNote(path string) bool {
	name, isMarkdown := stemOf(path)
	above := text.LowerASCII(filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(filepath.Dir(filepath.Dir(path))))
	return isMarkdown && (strings.HasPrefix(name, "feedback") || strings.Contains(above, "memor"))
}

// IsMarkdownNote reports whether a file is Markdown, and not a README or an index.
func IsMarkdownNote(path string) bool {
	_, isMarkdown := stemOf(path)
	return isMarkdown
}

func stemOf(path string) (name string, isMarkdown bool) {
	ending := text.LowerASCII(filepath.Ext(path))
	if ending != ".md" && ending != ".mdc" {
		return "", false
	}
	name = strings.TrimSuffix(text.Fold(filepath.Base(path)), ending)
	return name, name != "readme" && name != "index"
}

func inLessonFolder(path string) bool {
	dir := strings.ToLower(filepath.ToSlash(filepath.Dir(path))) + "/"
	return strings.HasSuffix(dir, ".learnings/") || strings.Contains("/"+dir, "/docs/solutions/")
}

// nameWords returns the words of the last part of a path. It also splits camelCase.
func nameWords(path string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range filepath.Base(path) {
		if 'A' <= r && r <= 'Z' && 'a' <= previous && previous <= 'z' {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return text.Words(strings.ReplaceAll(spaced.String(), "_", " "))
}

// mentionsLessons reports whether the words include a term for lessons. "lesson 1" and "machine learning" do not.
func mentionsLessons(words []string) bool {
	for i, word := range words {
		if isLessonWord(word) || i > 0 && isLessonWord(words[i-1]+" "+word) {
			return true
		}
	}
	return false
}

// isForAnotherUse reports whether a file is a course, a template, or an agent's instructions on how to write lessons.
func isForAnotherUse(path string) bool {
	const folders = text.List("commands prompts skills agents")
	folder := text.Fold(filepath.Base(filepath.Dir(path)))
	return folders.Has(folder) || isCourseWord(folder) || slices.ContainsFunc(nameWords(path), isCourseWord)
}
