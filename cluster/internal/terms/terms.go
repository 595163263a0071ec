// Package terms turns a text, in Portuguese or English, into the terms by which
// it is compared. It weighs a term by its kind, and knows nothing of how common it is.
package terms

import (
	"strings"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
)

// How much each kind of term counts, against 1 for a word of the symptom.
const (
	fixWeight     = 0.6 // anything in the fix
	codeWeight    = 1.0 // an option or an error name, on top of its words
	pairWeight    = 0.4 // two neighbouring words
	synonymWeight = 0.5 // the exact word, on top of its concept
	weakWeight    = 0.3 // a word that every failure log is full of
	stress        = 0.3 // what repeating a word adds, by the logarithm of its mentions
)

// With few texts, counts say nothing of how common a word is, so every term
// starts as if it had been seen this often in PriorTexts texts.
const (
	PriorTexts   = 200
	rarePrior    = 1
	conceptPrior = 2
	commonPrior  = 12
)

// The marks that begin a term's name, and keep the kinds apart.
const (
	codeMark    = "`"
	conceptMark = "="
	weakMark    = "~"
)

const noTerm vector.Term = -1

// Info is what is known of a term before counting.
type Info struct {
	name   string  // "" for a pair
	Shown  string  // a word that a person would recognise, or ""
	Weight float32 // by its kind
	Prior  float32 // in how many of PriorTexts texts one expects it
}

// Vocabulary numbers terms in the order that it meets them.
type Vocabulary struct {
	Terms []Info // by number

	base  *knowledge.Base
	ids   map[string]vector.Term
	pairs map[[2]vector.Term]vector.Term
	words map[string]word
	found []vector.Entry // in the text being read
}

// word is the terms that one written word gives.
type word struct {
	stem, concept vector.Term
	head          vector.Term // the one of these two that is used in pairs. A weak or ignored word has none.
}

// NewVocabulary returns an empty vocabulary.
func NewVocabulary(base *knowledge.Base) *Vocabulary {
	return &Vocabulary{
		base:  base,
		ids:   map[string]vector.Term{},
		pairs: map[[2]vector.Term]vector.Term{},
		words: map[string]word{},
	}
}

// Read returns the terms of a problem and its fix, each weighed by where it stands.
func (v *Vocabulary) Read(problem, fix string) vector.Vector {
	v.found = v.found[:0]
	v.readField(problem, 1)
	if fix != problem {
		v.readField(fix, fixWeight)
	}
	return vector.Stressed(v.found, stress)
}

func (v *Vocabulary) readField(prose string, weight float32) {
	add := func(term vector.Term) {
		if term != noTerm {
			v.found = append(v.found, vector.Entry{Term: term, Weight: weight})
		}
	}
	previous := noTerm
	for chunk := range strings.FieldsSeq(prose) {
		add(v.code(chunk))
		for written := range strings.FieldsFuncSeq(chunk, text.IsSeparator) {
			w := v.word(written)
			add(w.stem)
			add(w.concept)
			if w.head != noTerm {
				add(v.pair(previous, w.head))
				previous = w.head
			}
		}
		if endsClause(chunk) {
			previous = noTerm
		}
	}
}

func endsClause(chunk string) bool { return strings.ContainsAny(chunk[len(chunk)-1:], ";:.") }

// code returns the term of an option, an error name or an identifier, or noTerm.
func (v *Vocabulary) code(chunk string) vector.Term {
	code := strings.Trim(chunk, "`'\"“”()[]{},;:.!?*")
	if !isCode(code) {
		return noTerm
	}
	return v.intern(Info{name: codeMark + strings.ToLower(code), Shown: code, Weight: codeWeight, Prior: rarePrior})
}

func (v *Vocabulary) word(written string) word {
	w, known := v.words[written]
	if !known {
		w = v.newWord(written)
		v.words[written] = w
	}
	return w
}

func (v *Vocabulary) newWord(written string) word {
	w := word{stem: noTerm, concept: noTerm, head: noTerm}
	folded := text.Fold(written)
	concept := v.base.Concept(folded)
	if concept == knowledge.Ignored || len(folded) < 2 {
		return w
	}
	shown := strings.ToLower(written)
	switch {
	case isQuantity(folded):
		if statusCodes.Has(folded) {
			w.stem = v.intern(Info{name: folded, Shown: shown, Weight: 1, Prior: rarePrior})
			w.head = w.stem
		}
	case concept == knowledge.Weak:
		w.stem = v.intern(Info{name: weakMark + stem(folded), Weight: weakWeight, Prior: commonPrior})
	case concept != "":
		w.stem = v.intern(Info{name: concept + "/" + stem(folded), Weight: synonymWeight, Prior: conceptPrior})
		w.concept = v.intern(Info{name: conceptMark + concept, Shown: shown, Weight: 1, Prior: conceptPrior})
		w.head = w.concept
	default:
		w.stem = v.intern(Info{name: stem(folded), Shown: shown, Weight: 1, Prior: rarePrior})
		w.head = w.stem
	}
	return w
}

// pair is two neighbouring words in either order, since Portuguese and English disagree on it.
func (v *Vocabulary) pair(previous, next vector.Term) vector.Term {
	if previous == noTerm || previous == next {
		return noTerm
	}
	key := [2]vector.Term{min(previous, next), max(previous, next)}
	id, known := v.pairs[key]
	if !known {
		id = v.add(Info{Weight: pairWeight, Prior: rarePrior})
		v.pairs[key] = id
	}
	return id
}

func (v *Vocabulary) intern(info Info) vector.Term {
	id, known := v.ids[info.name]
	if !known {
		id = v.add(info)
		v.ids[info.name] = id
	}
	return id
}

func (v *Vocabulary) add(info Info) vector.Term {
	v.Terms = append(v.Terms, info)
	return vector.Term(len(v.Terms) - 1)
}
