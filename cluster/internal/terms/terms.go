// Package terms turns a Portuguese or English text into the terms by which it is compared. It weights a term by its
// kind. Package space weights it by its rarity.
package terms

import (
	"strings"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
)

// The weight of each kind of term. A word of the problem weighs 1.
const (
	fixWeight     = 0.6 // anything in the fix
	codeWeight    = 1.0 // an option or an error name, on top of its words
	pairWeight    = 0.4 // two neighbouring words
	synonymWeight = 0.5 // the exact word, on top of its concept
	weakWeight    = 0.3 // a word that is common in all failure logs
	repeatBonus   = 0.3 // a repeated word gains this times the logarithm of its count
)

// A few texts cannot show how common a word is. So each term's count starts at one of these priors, as if PriorTexts
// other texts had been read.
const (
	PriorTexts   = 200
	rarePrior    = 1
	conceptPrior = 2
	commonPrior  = 12
)

// Prefixes of a term's name, so that terms of different kinds never have the same name.
const (
	codeMark    = "`"
	conceptMark = "="
	weakMark    = "~"
)

const noTerm vector.Term = -1

// Info describes a term.
type Info struct {
	name   string  // "" for a pair
	Shown  string  // the word to show to the user, or ""
	Weight float32 // by its kind
	Prior  float32 // how many of PriorTexts texts are expected to have it
}

// Vocabulary numbers terms in the order they are first read.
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

// Read returns the terms of a problem and its fix. Terms of the fix weigh less.
func (v *Vocabulary) Read(problem, fix string) vector.Vector {
	v.found = v.found[:0]
	v.readField(problem, 1)
	if fix != problem {
		v.readField(fix, fixWeight)
	}
	return vector.WithRepeatBonus(v.found, repeatBonus)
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

// pair returns the term for two neighbouring words. Their order is ignored, since it differs between Portuguese and
// English.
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
