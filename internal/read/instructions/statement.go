package instructions

import (
	"slices"
	"strings"

	"jardim/internal/model/record"
)

// intro is a heading or an opening line that forbids what is listed under it, such as "Never edit:".
type intro struct {
	forbids    bool
	verbs      []role
	strictness strictness
	mixed      bool // the list may also contain advice
}

// statement is what one passage says.
type statement struct {
	bans    []ban
	advised []record.Ban
	topic   []object // what "it" would refer to in a later sentence
	intro   intro    // applies to a list that follows the passage

	earlier []object // the topic of the passage before
}

// parseStatement parses the sentences of a passage. under is the intro above it, and earlier is the topic of the
// previous passage.
func parseStatement(sentences []sentence, under intro, earlier []object) statement {
	st := statement{earlier: earlier}
	for i, s := range sentences {
		st.intro = intro{}
		st.updateTopic(s)
		if st.readPrerequisite(s) {
			continue
		}
		from := 0
		if i == 0 && under.forbids {
			from = st.readListItem(s, under)
		}
		for from < len(s) {
			from = max(from+1, st.readAt(s, from))
		}
	}
	return st
}

func (st *statement) updateTopic(s sentence) {
	if at := s.index(produces); at >= 0 {
		st.topic = s.predicateAt(at+1, toEdit).objects
	} else if subject := s.subject(); subject != nil {
		st.topic = subject
		negated := s.index(negation, not, verdict, generated)
		if s.has(toEdit) && (negated < 0 || s[:negated].has(toEdit)) {
			st.topic, st.earlier = nil, nil // the sentence says to edit its subject, so that must not be banned
		}
	} else if determiners.Has(s.at(0).text) && s.at(1).is(unknown) {
		st.topic, st.earlier = nil, nil // "it" now refers to this sentence's subject, which is not a name
	}
}

// readListItem reads the start of an item as a continuation of its intro, and returns the position after what it read.
func (st *statement) readListItem(s sentence, under intro) int {
	first := s.at(s.skip(0, filler))
	mayAdvise := under.mixed && !strings.HasSuffix(first.text, "ing") && s.has(contrast, not, negation, advice)
	if first.isVerb() && (len(under.verbs) > 0 || mayAdvise) {
		return 0 // the item is a complete instruction
	}
	p := s.predicateAt(0, under.verbs...)
	if len(p.objects) == 0 || s.at(s.skip(p.end, dash, colon)).is(advice) {
		return 0
	}
	if s.at(p.end).is(unknown) && slices.Contains(under.verbs, toEdit) && s.has(generated) {
		p.objects[len(p.objects)-1].vague = false
		st.forbid(nil, p, needsPermission) // the word after the name may limit the ban, so the hook only asks
		return p.end
	}
	st.forbid(s, p, under.strictness)
	return st.readAlternative(s, p.end)
}

// readAt handles the token at position i, and returns the position to continue from.
func (st *statement) readAt(s sentence, i int) int {
	t := s[i]
	switch {
	case t.is(negation, verdict), t.is(not) && s.isImperativeAt(i):
		return st.readNegation(s, i)
	case t.is(not, contrast), t.text == "over" && s[:i].has(advice):
		return st.readContrast(s, i)
	case t.is(generated, locked):
		st.readGenerated(s, i)
	case t.is(pitfalls):
		st.intro = intro{forbids: true, mixed: true}
	case t.is(ask):
		return st.readAskFirst(s, i)
	case t.isVerb(), t.is(advice, always, except):
		return st.readAdvice(s, i)
	}
	return i
}

// isImperativeAt is true for "não use" and "não faça push", and false for the "not" of "X, not Y".
func (s sentence) isImperativeAt(i int) bool {
	next := s.at(s.skip(i+1, filler))
	return s[i].text != "not" && (next.isVerb() || next.is(act) || s.at(i+1).is(filler) && next.is(stop, colon))
}

func (st *statement) readNegation(s sentence, i int) int {
	if s[i].is(verdict) && s[:i].has(named) && !s.at(i+1).is(colon) {
		st.readVerdict(s, i)
		return i
	}
	p := s.predicateAt(i + 1)
	if examples, found := s.examplesAfter(p); found {
		p.objects, p.end = append(p.objects, examples.objects...), examples.end
	}
	if len(p.objects) == 0 {
		st.readWithoutObject(s, i, p)
		return p.end
	}
	f, _ := s.strictnessAfter(p)
	isAbsence := s[i].text == "no" && f == limited // "no `lint` script in this package"
	// "Never commit without running the tests" requires a step, and does not name its command.
	asksForStep := s.at(s.skip(p.end, filler, noun)).is(without) && f != outright
	before := len(st.bans)
	if !isAbsence && !asksForStep && !s.isDescriptionAt(i) {
		st.forbid(s, p, outright)
	}
	if s.hasOtherSubject(i) || s[i].text == "no" && !s.isOrder() {
		st.keepOnlyCodeBans(before)
	}
	return st.readAlternative(s, p.end)
}

// readVerdict reads "`x` is forbidden".
func (st *statement) readVerdict(s sentence, i int) {
	things, _ := s.namesBefore(i)
	if !s.at(i+1).is(unknown, noun, named) && !s.isDescriptionAt(i) {
		st.forbid(s, predicate{objects: things, end: i + 1}, outright)
	}
}

// readWithoutObject reads a prohibition that has no object. It applies to what was named before, or to the list
// that follows.
func (st *statement) readWithoutObject(s sentence, i int, p predicate) {
	ends := s.at(p.end).is(stop, dash, comma, and, closing, reason, permission, without)
	if !ends || p.unknownWords > 0 && p.end < len(s) || s.isDescriptionAt(i) {
		return
	}
	// A list under "never run tests blindly" probably shows the right way, so it is not banned.
	namesList := p.unknownWords == 0 || p.takesPath() || s.at(p.end-1).is(noun)
	if namesList && s.at(p.end).is(stop, permission, closing, dash) {
		f, _ := s.strictnessAfter(p)
		isOrder := p.takesPath() || s[i].is(verdict) || !s.hasOtherSubject(i)
		forbids := isOrder && !s.at(i-1).is(and, or)
		st.intro = intro{forbids: forbids, verbs: p.verbs, strictness: f, mixed: s[i].is(verdict)}
	}
	if p.unknownWords == 0 && (p.nouns == 0 || p.pronoun) {
		st.forbidTopic(s, i, p)
	}
}

// isDescriptionAt reports whether a negation describes instead of forbidding: "if you don't run `make`", "o CI não roda
// `make`".
func (s sentence) isDescriptionAt(i int) bool {
	if verb := s.at(i + 1); verb.isVerb() && strings.HasSuffix(verb.text, "a") && s.at(i-1).is(named, noun, unknown) {
		return true
	}
	clause := s.clauseStart(i)
	return s[clause:i].has(condition) && !s[clause:i].has(restated)
}

// readAlternative records Y in "never X instead of Y" as recommended, and returns the position after it.
func (st *statement) readAlternative(s sentence, i int) int {
	if !s.at(i).is(contrast) {
		return i
	}
	p := s.predicateAt(i + 1)
	st.advise(p.objects)
	return p.end
}

// forbidTopic applies a prohibition that has no object to the topic: "`dist/` is built by CI. Do not edit it".
func (st *statement) forbidTopic(s sentence, i int, p predicate) {
	topic := st.topic
	if near, start := s.namesBefore(i); near != nil && start > 0 && s.at(start-1).is(in, noun) {
		topic = near
	}
	if topic == nil && p.pronoun && slices.Contains(p.verbs, toEdit) {
		topic = st.earlier
	}
	p.objects = withVerbs(topic, p.verbs...)
	st.forbid(s, p, outright)
}

func withVerbs(things []object, verbs ...role) []object {
	things = slices.Clone(things)
	for i := range things {
		things[i].verbs = verbs
	}
	return things
}

// readContrast reads "use X, not Y", where Y must be the same kind of thing as X.
func (st *statement) readContrast(s sentence, i int) int {
	verbs := s[:i].lastVerb()
	p := s.predicateAt(s.skip(i+1, appendTokens))
	if len(p.objects) == 0 {
		if s[i].is(contrast) && p.end == len(s) {
			st.intro = intro{forbids: true}
		}
		return i
	}
	isOrder := verbs != nil || s.has(advice, always) || s[i].is(contrast) && s[p.end:].has(toUse, toRun)
	followsCommand := slices.ContainsFunc(s[:i], func(t token) bool {
		return t.is(named) && commandIn(t.text, false) != nil
	})
	p.objects = slices.DeleteFunc(p.objects, func(o object) bool {
		return !isOrder && (!followsCommand || commandIn(o.text, false) == nil || interpreters.Has(o.text))
	})
	for at := range p.objects {
		if p.objects[at].verbs == nil {
			p.objects[at].verbs = verbs
		}
	}
	before := len(st.bans)
	st.forbid(s, p, s.strictnessBefore(i))
	if first := s[:i].index(named); first >= 0 && s.hasOtherSubject(first) {
		st.keepOnlyCodeBans(before)
	}
	return p.end
}

// lastVerb returns the last "use", "run" or "edit", which also applies to the second half of a contrast, or nil.
func (s sentence) lastVerb() []role {
	for _, t := range slices.Backward(s) {
		if t.is(toUse, toRun, toEdit) {
			return []role{t.role}
		}
	}
	return nil
}

// strictnessBefore returns limited for "use X for Y, not Z".
func (s sentence) strictnessBefore(i int) strictness {
	first := s[:i].index(named)
	if first >= 0 && s[first:i].has(in, condition, preposition) {
		return limited
	}
	return outright
}

// readGenerated reads "`x` is generated" and "generated files: `x`".
func (st *statement) readGenerated(s sentence, i int) {
	things, start := s.namesBefore(i)
	p := s.predicateAt(i+1, toEdit)
	switch {
	case s[:i].has(not, negation, condition, toUse, toRun, toEdit, toCommit, toRead):
	case things != nil:
		// In "generated from `x`", x is the source. And "read-only query helpers" are not read-only files.
		isSource := s.at(start-1).is(preposition, appendTokens) && !s.at(start-2).is(noun)
		describesOther := s[i].is(locked) && s.at(i+1).is(unknown)
		if !isSource && !describesOther {
			st.forbid(nil, predicate{objects: withVerbs(things, toEdit)}, outright)
		}
	case s.at(i+1).is(noun, colon) && p.unknownWords == 0 && len(p.objects) > 0:
		st.forbid(nil, predicate{objects: p.objects}, outright)
	case p.unknownWords == 0 && (i == 0 || p.end == len(s)):
		st.intro = intro{forbids: true, verbs: []role{toEdit}}
	}
}

// readAskFirst reads "ask before X" and "ask first:".
func (st *statement) readAskFirst(s sentence, i int) int {
	p := s.predicateAt(i + 1)
	if len(p.objects) == 0 && p.end == len(s) {
		st.intro = intro{forbids: true, verbs: p.verbs, strictness: needsPermission}
	}
	st.forbid(s, p, needsPermission)
	return p.end
}

// readAdvice records what a sentence recommends, and bans the alternatives that it rules out.
func (st *statement) readAdvice(s sentence, i int) int {
	if !slices.Contains(st.intro.verbs, toEdit) {
		st.intro = intro{} // "never do that — use:"
	}
	from := i
	if !s[i].isVerb() {
		from = s.skip(i+1, copula)
	}
	p := s.predicateAt(from)
	if s[i].is(except) {
		p = s.predicateAt(from, toEdit, toRead)
		st.advise(s.predicateAt(from).objects)
	}
	st.advise(p.objects)
	if len(p.objects) == 1 && !s.has(condition) && !s.at(0).is(in) {
		st.banAlternatives(s, p)
	}
	if len(p.objects) == 0 {
		return i
	}
	return p.end
}

func (st *statement) banAlternatives(s sentence, p predicate) {
	chosen := p.objects[0]
	f, _ := s.strictnessAfter(p)
	isExclusive := s.has(always) || f == outright && chosen.does(toUse) && packageManagers.Has(chosen.text)
	if !isExclusive || chosen.vague || p.unknownWords > 0 {
		return
	}
	for _, other := range commands(alternatives()[chosen.text], nil) {
		st.bans = append(st.bans, ban{Ban: other, strictness: implied})
	}
}

func (st *statement) advise(objects []object) {
	for _, o := range objects {
		o.vague = false
		st.advised = append(st.advised, bansOf(o)...)
	}
}

func (st *statement) forbid(s sentence, p predicate, atLeast strictness) {
	f, unless := s.strictnessAfter(p)
	for _, o := range onSameBranches(p.objects) {
		for _, thing := range bansOf(s.withCommand(o)) {
			if thing.Kind == record.BanEdit && (s.has(existing) || strings.Contains(thing.Text, "migrations")) {
				thing.Kind = record.BanChange
			}
			thing.Unless = slices.Concat(thing.Unless, unless)
			if b, ok := withStrictness(thing, max(f, atLeast)); ok {
				st.bans = append(st.bans, b)
			}
		}
	}
}

// onSameBranches applies the branches in "never commit or push to main" to every commit and push. It drops the other
// git commands, whose branch a rule cannot tell.
func onSameBranches(objects []object) []object {
	last := len(objects) - 1
	if last < 1 || objects[last].with == nil || isOption(objects[last].with[0]) {
		return objects
	}
	var kept []object
	for _, o := range objects {
		if o.with == nil && (o.isCommit() || o.is(toPush, toForcePush) || strings.HasPrefix(o.text, "git push")) {
			o.with = objects[last].with
		}
		if o.with != nil || !o.is(toCommit, act) && !strings.HasPrefix(o.text, "git ") {
			kept = append(kept, o)
		}
	}
	return kept
}

// withCommand attaches an option to the command that its sentence names: "never pass `-f` to `git clean`".
func (s sentence) withCommand(o object) object {
	if !o.is(named) || !isOption(o.text) || o.does(toCommit) {
		return o
	}
	for _, t := range s {
		words := commandIn(t.text, false)
		if !t.is(named) || words == nil || isOption(words[0]) || slices.Contains(words, o.text) {
			continue
		}
		if at := slices.IndexFunc(words, isOption); at > 0 {
			words = words[:at]
		}
		o.with, o.text, o.vague = []string{o.text}, strings.Join(words, " "), false
		return o
	}
	if !strings.HasPrefix(o.text, "--") {
		o.text = "" // a short option means different things in different programs
	}
	return o
}
