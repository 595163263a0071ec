package instructions

import "slices"

// predicate is what follows a word such as "never": its verbs and their objects.
type predicate struct {
	verbs        []role // the verbs that apply to the next object
	objects      []object
	end          int  // the first token that is not part of it
	pronoun      bool // the object is a pronoun such as "it" or "these"
	nouns        int
	unknownWords int // the number of words that are not in the grammar
}

// object is a named thing with the verbs that apply to it. A verb that is itself a command, such as "push", is its
// own object.
type object struct {
	token
	verbs     []role
	with      []string // the options that it is forbidden with, or the branches that it is forbidden on
	described bool     // an adjective comes before it: "overeager `index.ts` files"
	vague     bool     // it may only describe the word after it: "`git` hooks"
}

func (o object) does(verbs ...role) bool {
	return slices.ContainsFunc(o.verbs, func(verb role) bool { return slices.Contains(verbs, verb) })
}

// maxUnknownWords is how many unknown words may come between a verb and its object: "run the whole test suite (`make
// test`)".
const maxUnknownWords = 4

// predicateAt reads the predicate that starts at i. verbs are those that already apply, for example from a heading.
func (s sentence) predicateAt(i int, verbs ...role) predicate {
	p := predicate{verbs: verbs, end: i}
	for p.end < len(s) {
		step := p.beforeObjects
		if len(p.objects) > 0 {
			step = p.afterObject
		}
		if !step(s) {
			break
		}
	}
	return p
}

// beforeObjects consumes the next token, up to the first object, and reports whether the predicate continues.
func (p *predicate) beforeObjects(s sentence) bool {
	t := s[p.end]
	switch {
	case t.is(named, act), s.isActAt(p.end):
		p.takeObject(s)
		return true
	case t.isVerb():
		if !p.takeVerb(s) {
			return false
		}
	case t.is(noun):
		p.nouns++
	case t.is(pronoun):
		p.pronoun = true
	case t.is(unknown):
		if len(p.verbs) == 0 || p.unknownWords == maxUnknownWords || p.pronoun {
			return false
		}
		p.unknownWords++
	case !p.canSkip(s):
		return false
	}
	p.end++
	return true
}

// takeVerb adds the next verb. It returns false for a verb that starts another clause: "never guess, run `make`".
func (p *predicate) takeVerb(s sentence) bool {
	previous := s.at(p.end - 1)
	inSeries := previous.is(or) || previous.is(comma) && s.at(p.end+1).is(or, comma)
	isFirst := len(p.verbs) == 0 && p.nouns == 0 && !p.pronoun
	if !isFirst && !inSeries {
		return false
	}
	p.verbs = append(slices.Clip(p.verbs), s[p.end].role)
	p.unknownWords = 0
	return true
}

// canSkip reports whether the next word or mark may come between the verb and its object.
func (p *predicate) canSkip(s sentence) bool {
	t, previous := s[p.end], s.at(p.end-1)
	switch t.role {
	case filler, example, or, colon:
		return true
	case appendTokens:
		return p.unknownWords <= 1 && (slices.Contains(p.verbs, toRun) || previous.is(toCommit))
	case generated, existing:
		return len(p.verbs) > 0
	case opening:
		return !p.pronoun || p.nouns > 0
	case comma:
		return previous.isVerb() || s.at(p.end+1).is(filler, example)
	case in, preposition:
		// "files in `dist/`" means the whole folder, but "the version in `go.mod`" is only a part of the file.
		isWhole := previous.is(noun) || previous.is(toEdit, filler) && p.unknownWords == 0
		return isWhole && t.is(in) && p.takesPath()
	}
	return false
}

func (p *predicate) takesPath() bool {
	return object{verbs: p.verbs}.does(toEdit, toRead, toDelete, toCommit)
}

// afterObject consumes the next object of a list, and reports whether the list may continue.
func (p *predicate) afterObject(s sentence) bool {
	at := s.skipParentheses(s.skip(p.end, filler, noun))
	if !s.at(at).is(comma, or, and) {
		return false
	}
	next := s.skip(at, comma, or, and, filler, noun)
	switch {
	case s.at(next).is(named, act) && !s.at(next+1).is(copula, advice), s.isActAt(next) && s.continuesList(at, next):
		p.end = next
		p.takeObject(s)
		return true
	case s.at(next).isVerb() && s.at(next-1).is(or):
		more := s.predicateAt(next)
		p.objects = append(p.objects, more.objects...)
		p.end = more.end
	}
	return false
}

// continuesList is true for "never commit, push or tag", and false for "never rebase, push a new commit".
func (s sentence) continuesList(from, next int) bool {
	return s[from:next].has(or, and) || s.at(next+1).is(or, comma)
}

// skipParentheses returns the position after the parentheses that open at i, or i if none do.
func (s sentence) skipParentheses(i int) int {
	if !s.at(i).is(opening) {
		return i
	}
	for i < len(s) && !s[i].is(closing) {
		i++
	}
	return min(i+1, len(s))
}

// isActAt reports whether the token at i is "commit" or "push" with no object.
func (s sentence) isActAt(i int) bool {
	if !s.at(i).is(toCommit, toPush, toForcePush) {
		return false
	}
	next := s.skip(i+1, filler, noun)
	if s[i].is(toCommit) {
		leadsToObject := s.at(next).is(or) && s.at(next+1).isVerb() && !s.isActAt(next+1)
		ends := s.at(next).is(stop, comma, dash, or, and, closing, permission, without, condition, reason)
		return ends && !leadsToObject || s.hasBranchAt(next)
	}
	return !s.at(next).is(unknown, named, pronoun, generated) || s.branchesAt(next) != nil
}

// hasBranchAt reports whether "to main" or the like starts at i.
func (s sentence) hasBranchAt(i int) bool {
	return s.at(i).is(in) && branches.Has(s.at(s.skip(i, in, filler, noun)).text)
}

func (o object) isCommit() bool { return o.is(toCommit) || o.text == "git commit" }

func (s sentence) mayNameBranches(o object, next int) bool {
	return o.is(toPush, toForcePush) || o.text == "git push" || o.isCommit() && s.hasBranchAt(next)
}

func (p *predicate) takeObject(s sentence) {
	o := object{token: s[p.end], verbs: p.verbs, described: p.unknownWords > 0}
	isPartOfPlace := s.at(p.end-1).is(in) && (o.described || s.at(p.end-3).is(generated)) && !isOutput(o.text)
	p.end++
	next := s.skip(p.end, filler, noun)
	switch {
	case s.at(next).is(appendTokens):
		at := s.skip(next+1, filler, noun)
		if t := s.at(at); t.is(named) && isOption(t.text) {
			o.with, p.end = []string{t.text}, at+1
		}
	case isOption(o.text) && s.at(next).is(in) && commandIn(s.at(next+1).text, false) != nil:
		p.end = next + 2 // "pass `-x` to `git clean`"
	case s.mayNameBranches(o, next):
		p.takeBranches(s, &o)
	case o.is(act) && s.at(next).is(toCommit):
		p.end = next + 1 // "amend commits"
	}
	o.vague = s.at(p.end).is(unknown) || isPartOfPlace // "the test files in `src/`"
	p.objects = append(p.objects, o)
}

func (p *predicate) takeBranches(s sentence, o *object) {
	at := s.skip(p.end, filler, noun, in)
	if s.at(at).is(unknown) && s.at(at+1).is(noun, opening) && s.branchesAt(at) == nil {
		at++ // "shared branches (main, staging)"
	}
	at = s.skip(at, noun, opening)
	o.with = s.branchesAt(at)
	switch {
	case o.with != nil:
		p.end = s.skip(at+2*len(o.with)-1, closing)
	case s.at(at).is(stop, dash, permission):
		p.end = at // "to the remote" limits nothing
	}
}

// branchesAt reads a list of branches.
func (s sentence) branchesAt(i int) []string {
	var all []string
	for ; ; i += 2 {
		t := s.at(i)
		isBranch := t.is(unknown) && branches.Has(t.text) || t.is(named) && !t.bare && plainWord.MatchString(t.text)
		if !isBranch {
			return all
		}
		all = append(all, t.text)
		if !s.at(i+1).is(comma, or, and) {
			return all
		}
	}
}

// examplesAfter reads the "such as X, Y" that follows a predicate in its clause.
func (s sentence) examplesAfter(p predicate) (examples predicate, found bool) {
	at := s.skip(p.end, unknown, noun, filler, preposition, comma, opening)
	namesSort := len(p.verbs) > 0 || s.at(at-1).is(noun) || s.at(at-1).is(comma, opening) && s.at(at-2).is(noun)
	if !namesSort || !s.at(at).is(example) {
		return p, false
	}
	examples = s.predicateAt(at+1, p.verbs...)
	return examples, len(examples.objects) > 0
}

// namesBefore returns the names that the word at i describes, as in "`a` and `b` are forbidden" or "`a`
// (generated)", and the position of the first.
func (s sentence) namesBefore(i int) (things []object, start int) {
	at := i - 1
	for s.at(at).is(copula, filler, noun, pronoun, dash, colon, opening, closing, always) {
		at--
	}
	for start = i; s.at(at).is(named); {
		things, start = slices.Insert(things, 0, object{token: s[at]}), at
		at--
		if !s.at(at).is(comma, and, or) {
			break
		}
		for s.at(at).is(comma, and, or) {
			at--
		}
	}
	return things, start
}

// subject returns the names that a sentence starts with.
func (s sentence) subject() (things []object) {
	const mostWords = 3
	at := s.skip(0, filler, noun, pronoun, generated, in)
	label := s.skip(at, unknown, noun, filler)
	if label-at <= mostWords && (s.at(label).is(colon, opening, dash) || s.at(label).is(in) && s.at(label-1).is(noun)) {
		at = s.skip(label+1, filler)
	}
	for s.at(at).is(named) {
		things = append(things, object{token: s[at]})
		if !s.at(at+1).is(comma, and, or) {
			break
		}
		at = s.skip(at+1, comma, and, or)
	}
	return things
}
