package lessons

import (
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// logNames are the files that hold many lessons, folded and without .md.
const logNames = text.List("falhas licoes lessons learnings mistakes gotchas")

// IsLessonFile reports whether a path is one by its name or its folder.
func IsLessonFile(path string) bool {
	name, isMarkdown := stemOf(path)
	if !isMarkdown {
		return false
	}
	return logNames.Has(name) || inLessonFolder(path) || speaksOfLessons(nameWords(path)) && !isForAnotherUse(path)
}

// MayBeLessonFile reports whether a path is one if its content says so: a list of errors may be a log or a reference.
func MayBeLessonFile(path string) bool {
	if _, isMarkdown := stemOf(path); !isMarkdown || isForAnotherUse(path) {
		return false
	}
	folder := nameWords(filepath.Dir(path))
	return slices.ContainsFunc(nameWords(path), isDoubtfulWord) || speaksOfLessons(folder) ||
		slices.Contains(folder, "incidents") || slices.Contains(folder, "incidentes") || IsAmongMemories(path)
}

// IsAmongMemories reports whether a file may be one of the notes that an agent keeps for itself.
func IsAmongMemories(path string) bool {
	name, isMarkdown := stemOf(path)
	above := text.LowerASCII(filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(filepath.Dir(filepath.Dir(path))))
	return isMarkdown && (strings.HasPrefix(name, "feedback") || strings.Contains(above, "memor"))
}

// IsMarkdownNote is false of a folder's index, and of what is not Markdown.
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

// nameWords splits the last part of a path, also where a capital opens a word.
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

// speaksOfLessons is false of "lesson 1" and of "machine learning".
func speaksOfLessons(words []string) bool {
	for i, word := range words {
		if isLessonWord(word) || i > 0 && isLessonWord(words[i-1]+" "+word) {
			return true
		}
	}
	return false
}

// isForAnotherUse spots a course, a template, or an agent's instructions on how to write lessons down.
func isForAnotherUse(path string) bool {
	const folders = text.List("commands prompts skills agents")
	folder := text.Fold(filepath.Base(filepath.Dir(path)))
	return folders.Has(folder) || isCourseWord(folder) || slices.ContainsFunc(nameWords(path), isCourseWord)
}
