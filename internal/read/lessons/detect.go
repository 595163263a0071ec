package lessons

import (
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// ParseIfLog is Parse for a file that may not be a failure log. It returns no lessons and no warnings unless the file
// records mistakes with their fixes.
func ParseIfLog(path string, data []byte) ([]record.Record, []text.Warning) {
	p, _ := parse(path, data)
	if p == nil || !p.isLog(path) {
		return nil, nil
	}
	return p.results()
}

func (p *parser) isLog(path string) bool {
	const oneIn = 3 // at least one entry in this many must have a fix
	if p.isMemory || mayBeMemoryNote(path) && !slices.ContainsFunc(nameWords(path), isDoubtfulWord) {
		return p.isMemory
	}
	fixed, dated := p.countFixed()
	isReference := dated == 0 && (p.listsCodes || slices.ContainsFunc(text.Words(p.title), referenceWords.Has))
	return !isReference && fixed > 0 && fixed*oneIn >= len(p.drafts)
}

const referenceWords = text.List("code codes codigo codigos reference referencia catalog catalogo handling tratamento")

// countFixed counts the lessons that name a fix, and those of them that have a date.
func (p *parser) countFixed() (fixed, dated int) {
	for _, d := range p.drafts {
		if d.fix == "" || d.fix == d.problem || d.isProse {
			continue
		}
		fixed++
		if d.written.found() {
			dated++
		}
	}
	return fixed, dated
}

// IsProse reports whether a file's extension is that of a text document.
func IsProse(path string) bool {
	return text.List(".md .markdown .mdx .txt").Has(text.LowerASCII(filepath.Ext(path)))
}

// LooksLikeLog reports whether a file that jardim does not read seems to contain lessons.
func LooksLikeLog(path string, data []byte) bool {
	const several = 2
	isNamedSo := mentionsLessons(nameWords(path))
	if isForAnotherUse(path) || !isNamedSo && !hasLogWords(text.DecodeProse(data)) {
		return false
	}
	p, _ := parse(path, data)
	if p == nil {
		return false
	}
	_, dated := p.countFixed()
	return dated >= several || p.hasLessonSection && len(p.drafts) >= several || isNamedSo && len(p.drafts) > 0
}

// hasLogWords is a quick test that avoids parsing most of a project's documents.
func hasLogWords(content string) bool {
	return text.ContainsAny(strings.ToLower(content), "quebrou", "what broke", "went wrong", "sintoma", "symptom",
		"problem", "mistake", "liç", "licoes", "lesson", "learning", "aprendiz", "gotcha", "pitfall", "armadilha",
		" → ")
}
