package cluster

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/portuguese"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// term is a feature of a text: a stem, a concept, a piece of code, a pair or a trap.
type term int32

const noTerm term = -1

// termInfo is what is known of a term before counting.
type termInfo struct {
	name   string
	shown  string  // a word that a person would recognise
	weight float32 // by its kind
	prior  float32 // in how many of priorTexts texts one expects it
}

// word is the terms that one written word gives.
type word struct{ stem, concept term }

// vocabulary turns texts into terms.
type vocabulary struct {
	base  *knowledge.Base
	terms []termInfo
	ids   map[string]term
	pairs map[[2]term]term
	words map[string]word
}

func (v *vocabulary) intern(info termInfo) term {
	id, known := v.ids[info.name]
	if !known {
		id = term(len(v.terms))
		v.ids[info.name], v.terms = id, append(v.terms, info)
	}
	return id
}

// restored gives Snowball back the accents that its Portuguese suffixes need,
// so that a word stems alike with and without them.
var restored = [...][2]string{
	{"coes", "ções"}, {"cao", "ção"}, {"oes", "ões"}, {"avel", "ável"}, {"ivel", "ível"}, {"aveis", "ável"}, {"iveis", "ível"},
	{"encia", "ência"}, {"encias", "ências"}, {"ancia", "ância"},
}

const stemLength = 7

// stem tries both languages and keeps the shorter: a Portuguese lesson is full
// of English words, and the same word must always give the same stem.
func stem(folded string) string {
	accented := folded
	for _, ending := range restored {
		if root, found := strings.CutSuffix(folded, ending[0]); found {
			accented = root + ending[1]
			break
		}
	}
	pt, en := snowballstem.NewEnv(accented), snowballstem.NewEnv(folded)
	portuguese.Stem(pt)
	english.Stem(en)
	best := text.Fold(pt.Current())
	if len(en.Current()) < len(best) {
		best = en.Current()
	}
	if len(best) < 3 {
		best = folded
	}
	if runes := []rune(best); len(runes) > stemLength {
		return string(runes[:stemLength])
	}
	return best
}

func (v *vocabulary) word(written string) word {
	if known, found := v.words[written]; found {
		return known
	}
	folded := text.Fold(written)
	w := word{noTerm, noTerm}
	concept := v.base.Concept(folded)
	digits := strings.TrimLeft(folded, "0123456789")
	switch shown := strings.ToLower(written); {
	case concept == knowledge.Ignored, len(folded) < 2:
	case digits == "" && isStatusCode(folded):
		w.stem = v.intern(termInfo{folded, shown, 1, rarePrior})
	case len(digits) < len(folded) && len(digits) <= 2: // a quantity: 30, 5s, 390px
	case concept == knowledge.Weak:
		w.stem = v.intern(termInfo{"~" + stem(folded), "", weakWeight, commonPrior})
	case concept != "":
		w.stem = v.intern(termInfo{concept + "/" + stem(folded), "", synonymWeight, conceptPrior})
		w.concept = v.intern(termInfo{"=" + concept, shown, 1, conceptPrior})
	default:
		w.stem = v.intern(termInfo{stem(folded), shown, 1, rarePrior})
	}
	v.words[written] = w
	return w
}

func isStatusCode(number string) bool {
	return text.List("400 401 403 404 409 413 422 429 502 503 504 124 126 127 137 139 143 144").Has(number)
}

// weighted is a term in one text.
type weighted struct {
	term   term
	weight float32
}

// read returns a record's terms, sorted and each once.
func (v *vocabulary) read(r *record.Record) []weighted {
	found := make([]weighted, 0, 128)
	found = v.field(found, r.Problem, 1)
	if r.Fix != r.Problem {
		found = v.field(found, r.Fix, fixWeight)
	}
	return merged(found)
}

// merged sorts terms and keeps each once: a second mention adds nothing.
func merged(found []weighted) []weighted {
	slices.SortFunc(found, func(a, b weighted) int { return int(a.term - b.term) })
	kept := found[:0]
	for _, t := range found {
		if last := len(kept) - 1; last >= 0 && kept[last].term == t.term {
			kept[last].weight = max(kept[last].weight, t.weight)
		} else {
			kept = append(kept, t)
		}
	}
	return slices.Clone(kept)
}

func (v *vocabulary) field(into []weighted, prose string, weight float32) []weighted {
	previous := noTerm
	for chunk := range strings.FieldsSeq(prose) {
		if code := strings.Trim(chunk, "`'\"“”()[]{},;:.!?*"); isCode(code) {
			into = append(into, weighted{v.intern(termInfo{"`" + strings.ToLower(code), code, codeWeight, rarePrior}), weight})
		}
		for written := range strings.FieldsFuncSeq(chunk, text.IsSeparator) {
			w := v.word(written)
			if w.stem == noTerm {
				continue
			}
			into = append(into, weighted{w.stem, weight})
			head := w.stem
			if w.concept != noTerm {
				into, head = append(into, weighted{w.concept, weight}), w.concept
			}
			if v.terms[head].shown == "" {
				continue
			}
			if previous != noTerm && previous != head {
				into = append(into, weighted{v.pair(previous, head), weight})
			}
			previous = head
		}
		if strings.ContainsAny(chunk[len(chunk)-1:], ";:.") {
			previous = noTerm
		}
	}
	return into
}

// pair is two neighbouring words in either order, since Portuguese and English disagree on it.
func (v *vocabulary) pair(a, b term) term {
	key := [2]term{min(a, b), max(a, b)}
	id, known := v.pairs[key]
	if !known {
		id = term(len(v.terms))
		v.pairs[key], v.terms = id, append(v.terms, termInfo{weight: pairWeight, prior: rarePrior})
	}
	return id
}

// isCode spots options, error names and identifiers. Files and paths are left
// out: they say where a mistake happened, not what it was.
func isCode(s string) bool {
	if len(s) < 2 || len(s) > 40 || strings.ContainsAny(s, "/.") {
		return false
	}
	if option := strings.TrimLeft(s, "-"); s[0] == '-' {
		return option != "" && unicode.IsLetter(rune(option[0]))
	}
	return strings.Contains(s, "_") || strings.HasSuffix(s, "Error") || strings.HasSuffix(s, "Exception") || len(s) >= 6 && s[0] == 'E' && s == strings.ToUpper(s)
}

// misspellings maps each stem seen once to a commoner one a letter away.
func (v *vocabulary) misspellings(frequency []int32) map[term]term {
	const shortest = 6
	shapes := func(name string, visit func(string)) {
		visit(name)
		for i := 1; i < len(name); i++ {
			visit(name[:i] + name[i+1:])
		}
	}
	plain := func(id int) (string, bool) {
		info := v.terms[id]
		name := text.Fold(info.shown)
		return name, len(name) >= shortest && info.name != "" && info.name[0] != '`' && !strings.ContainsAny(name, "0123456789")
	}
	common := map[string]term{}
	for id := range v.terms {
		if name, ok := plain(id); ok && (frequency[id] > 1 || v.terms[id].name[0] == '=') {
			shapes(name, func(shape string) {
				if _, taken := common[shape]; !taken {
					common[shape] = term(id)
				}
			})
		}
	}
	fixed := map[term]term{}
	for id := range v.terms {
		if name, ok := plain(id); ok && frequency[id] == 1 && v.terms[id].name[0] != '=' {
			shapes(name, func(shape string) {
				// Two swapped letters are a distance of 2, which only a long word can afford.
				if right, found := common[shape]; found && levenshtein.ComputeDistance(name, text.Fold(v.terms[right].shown)) <= 1+len(name)/8 {
					fixed[term(id)] = right
				}
			})
		}
	}
	return fixed
}
