package instructions

import (
	"slices"
	"strings"

	"jardim/internal/model/record"
)

// lead is a heading or an opening line that forbids what is listed under it: "Never edit:".
type lead struct {
	forbids bool
	verbs   []role
	force   force
	mixed   bool // advice may be listed too
}

// statement is what one passage says.
type statement struct {
	bans    []ban
	advised []record.Ban
	topic   []object // what a later "it" would mean
	lead    lead     // what it says of the list that may follow

	earlier []object // the topic of the passage before
}

// understand reads a passage that stands under a lead.
func understand(sentences []sentence, under lead, earlier []object) statement {
	st := statement{earlier: earlier}
	for i, s := range sentences {
		st.lead = lead{}
		st.noteTopic(s)
		from := 0
		if i == 0 && under.forbids {
			from = st.listed(s, under)
		}
		for from < len(s) {
			from = max(from+1, st.cueAt(s, from))
		}
	}
	return st
}

func (st *statement) noteTopic(s sentence) {
	if at := s.index(produces); at >= 0 {
		st.topic = s.predicateAt(at+1, toEdit).objects
	} else if subject := s.subject(); subject != nil {
		st.topic = subject
		negated := s.index(negation, not, verdict, generated)
		if s.has(toEdit) && (negated < 0 || s[:negated].has(toEdit)) {
			st.topic, st.earlier = nil, nil // it is the thing to edit
		}
	} else if determiners.Has(s.at(0).text) && s.at(1).is(unknown) {
		st.topic, st.earlier = nil, nil // "it" would now mean this sentence's subject
	}
}

// listed reads the start of an item as if its lead stood before it, and returns where that ends.
func (st *statement) listed(s sentence, under lead) int {
	first := s.at(s.past(0, filler))
	mayAdvise := under.mixed && !strings.HasSuffix(first.text, "ing") && s.has(contrast, not, negation, advice)
	if first.isVerb() && (len(under.verbs) > 0 || mayAdvise) {
		return 0 // it is an order of its own
	}
	p := s.predicateAt(0, under.verbs...)
	if len(p.objects) == 0 || s.at(s.past(p.end, dash, colon)).is(advice) {
		return 0
	}
	if s.at(p.end).is(unknown) && slices.Contains(under.verbs, toEdit) && s.has(generated) {
		p.objects[len(p.objects)-1].vague = false
		st.forbid(nil, p, permitted) // a word after the name may mean only some such files, so it asks
		return p.end
	}
	st.forbid(s, p, under.force)
	return st.pastAlternative(s, p.end)
}

// cueAt acts on the token at a position, and returns where to go on from.
func (st *statement) cueAt(s sentence, i int) int {
	t := s[i]
	switch {
	case t.is(negation, verdict), t.is(not) && s.ordersAt(i):
		return st.negated(s, i)
	case t.is(not, contrast), t.text == "over" && s[:i].has(advice):
		return st.contrasted(s, i)
	case t.is(generated, locked):
		st.protected(s, i)
	case t.is(pitfalls):
		st.lead = lead{forbids: true, mixed: true}
	case t.is(ask):
		return st.asked(s, i)
	case t.isVerb(), t.is(advice, always, except):
		return st.recommended(s, i)
	}
	return i
}

// ordersAt tells "não use" and "não faça push" from the "not" of "X, not Y".
func (s sentence) ordersAt(i int) bool {
	next := s.at(s.past(i+1, filler))
	return s[i].text != "not" && (next.isVerb() || next.is(act) || s.at(i+1).is(filler) && next.is(stop, colon))
}

func (st *statement) negated(s sentence, i int) int {
	if s[i].is(verdict) && s[:i].has(named) && !s.at(i+1).is(colon) {
		st.condemned(s, i)
		return i
	}
	p := s.predicateAt(i + 1)
	if examples, found := s.examplesAfter(p); found {
		p.objects, p.end = append(p.objects, examples.objects...), examples.end
	}
	if len(p.objects) == 0 {
		st.leftOpen(s, i, p)
		return p.end
	}
	f, _ := s.forceAfter(p)
	isAbsence := s[i].text == "no" && f == limited // "no `lint` script in this package"
	// "Never commit without running the tests" asks for a step, and a hook cannot see that it was taken.
	asksForStep := s.at(s.past(p.end, filler, noun)).is(without) && f != outright
	before := len(st.bans)
	if !isAbsence && !asksForStep && !s.describesAt(i) {
		st.forbid(s, p, outright)
	}
	if s.speaksOfOther(i) || s[i].text == "no" && !s.isOrder() {
		st.onlyCode(before)
	}
	return st.pastAlternative(s, p.end)
}

// condemned reads "`x` is forbidden".
func (st *statement) condemned(s sentence, i int) {
	things, _ := s.thingsBefore(i)
	if !s.at(i+1).is(unknown, noun, named) && !s.describesAt(i) {
		st.forbid(s, predicate{objects: things, end: i + 1}, outright)
	}
}

// leftOpen reads a prohibition with no object, which speaks of what came before or of the list that follows.
func (st *statement) leftOpen(s sentence, i int, p predicate) {
	ends := s.at(p.end).is(stop, dash, comma, and, closing, reason, permission, without)
	if !ends || p.strange > 0 && p.end < len(s) || s.describesAt(i) {
		return
	}
	// What is listed under "never run tests blindly" is more likely the right way.
	namesList := p.strange == 0 || p.acceptsPlace() || s.at(p.end-1).is(noun)
	if namesList && s.at(p.end).is(stop, permission, closing, dash) {
		f, _ := s.forceAfter(p)
		isOrder := p.acceptsPlace() || s[i].is(verdict) || !s.speaksOfOther(i)
		st.lead = lead{forbids: isOrder && !s.at(i-1).is(and, or), verbs: p.verbs, force: f, mixed: s[i].is(verdict)}
	}
	if p.strange == 0 && (p.nouns == 0 || p.pronoun) {
		st.forbidTopic(s, i, p)
	}
}

// describesAt is true of a negation that is no order: "if you don't run `make`", "o CI não roda `make`".
func (s sentence) describesAt(i int) bool {
	if verb := s.at(i + 1); verb.isVerb() && strings.HasSuffix(verb.text, "a") && s.at(i-1).is(named, noun, unknown) {
		return true
	}
	clause := s.clauseStart(i)
	return s[clause:i].has(condition) && !s[clause:i].has(restated)
}

// pastAlternative takes the better half of "never X instead of Y".
func (st *statement) pastAlternative(s sentence, i int) int {
	if !s.at(i).is(contrast) {
		return i
	}
	p := s.predicateAt(i + 1)
	st.advise(p.objects)
	return p.end
}

// forbidTopic is for a prohibition with no object of its own: "`dist/` is built by CI. Do not edit it".
func (st *statement) forbidTopic(s sentence, i int, p predicate) {
	topic := st.topic
	if near, start := s.thingsBefore(i); near != nil && start > 0 && s.at(start-1).is(in, noun) {
		topic = near
	}
	if topic == nil && p.pronoun && slices.Contains(p.verbs, toEdit) {
		topic = st.earlier
	}
	p.objects = doing(topic, p.verbs...)
	st.forbid(s, p, outright)
}

func doing(things []object, verbs ...role) []object {
	things = slices.Clone(things)
	for i := range things {
		things[i].verbs = verbs
	}
	return things
}

// contrasted reads "use X, not Y", where Y must be the same sort of thing as X.
func (st *statement) contrasted(s sentence, i int) int {
	verbs := s[:i].lastVerb()
	p := s.predicateAt(s.past(i+1, with))
	if len(p.objects) == 0 {
		if s[i].is(contrast) && p.end == len(s) {
			st.lead = lead{forbids: true}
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
	st.forbid(s, p, s.forceBefore(i))
	if first := s[:i].index(named); first >= 0 && s.speaksOfOther(first) {
		st.onlyCode(before)
	}
	return p.end
}

// lastVerb returns the one verb that a contrast would go on with, or nil.
func (s sentence) lastVerb() []role {
	for _, t := range slices.Backward(s) {
		if t.is(toUse, toRun, toEdit) {
			return []role{t.role}
		}
	}
	return nil
}

// forceBefore finds the limit in "use X for Y, not Z".
func (s sentence) forceBefore(i int) force {
	first := s[:i].index(named)
	if first >= 0 && s[first:i].has(in, condition, preposition) {
		return limited
	}
	return outright
}

// protected reads "`x` is generated" and "generated files: `x`".
func (st *statement) protected(s sentence, i int) {
	things, start := s.thingsBefore(i)
	p := s.predicateAt(i+1, toEdit)
	switch {
	case s[:i].has(not, negation, condition, toUse, toRun, toEdit, toCommit, toRead):
	case things != nil:
		// The source is not its output, and "read-only query helpers" are not read-only files.
		isSource := s.at(start-1).is(preposition, with) && !s.at(start-2).is(noun)
		describesOther := s[i].is(locked) && s.at(i+1).is(unknown)
		if !isSource && !describesOther {
			st.forbid(nil, predicate{objects: doing(things, toEdit)}, outright)
		}
	case s.at(i+1).is(noun, colon) && p.strange == 0 && len(p.objects) > 0:
		st.forbid(nil, predicate{objects: p.objects}, outright)
	case p.strange == 0 && (i == 0 || p.end == len(s)):
		st.lead = lead{forbids: true, verbs: []role{toEdit}}
	}
}

// asked reads "ask before X" and "ask first:".
func (st *statement) asked(s sentence, i int) int {
	p := s.predicateAt(i + 1)
	if len(p.objects) == 0 && p.end == len(s) {
		st.lead = lead{forbids: true, verbs: p.verbs, force: permitted}
	}
	st.forbid(s, p, permitted)
	return p.end
}

// recommended notes what the writer asks for, and what that rules out.
func (st *statement) recommended(s sentence, i int) int {
	if !slices.Contains(st.lead.verbs, toEdit) {
		st.lead = lead{} // "never do that — use:"
	}
	from := i
	if !s[i].isVerb() {
		from = s.past(i+1, copula)
	}
	p := s.predicateAt(from)
	if s[i].is(except) {
		p = s.predicateAt(from, toEdit, toRead)
		st.advise(s.predicateAt(from).objects)
	}
	st.advise(p.objects)
	if len(p.objects) == 1 && !s.has(condition) && !s.at(0).is(in) {
		st.ruleOutRivals(s, p)
	}
	if len(p.objects) == 0 {
		return i
	}
	return p.end
}

func (st *statement) ruleOutRivals(s sentence, p predicate) {
	chosen := p.objects[0]
	f, _ := s.forceAfter(p)
	isExclusive := s.has(always) || f == outright && chosen.does(toUse) && packageManagers.Has(chosen.text)
	if !isExclusive || chosen.vague || p.strange > 0 {
		return
	}
	for _, rival := range commands(rivals()[chosen.text], nil) {
		st.bans = append(st.bans, ban{Ban: rival, force: implied})
	}
}

func (st *statement) advise(objects []object) {
	for _, o := range objects {
		o.vague = false
		st.advised = append(st.advised, thingsIn(o)...)
	}
}

func (st *statement) forbid(s sentence, p predicate, atLeast force) {
	f, unless := s.forceAfter(p)
	for _, o := range onSameBranches(p.objects) {
		for _, thing := range thingsIn(s.bound(o)) {
			if thing.Kind == record.BanEdit && (s.has(existing) || strings.Contains(thing.Text, "migrations")) {
				thing.Kind = record.BanChange
			}
			thing.Unless = slices.Concat(thing.Unless, unless)
			if b, worthKeeping := weighed(thing, max(f, atLeast)); worthKeeping {
				st.bans = append(st.bans, b)
			}
		}
	}
}

// onSameBranches reads "never commit or push to main". No rule can tell which branch a commit is on.
func onSameBranches(objects []object) []object {
	last := len(objects) - 1
	if last < 1 || objects[last].with == nil || isOption(objects[last].with[0]) {
		return objects
	}
	var kept []object
	for _, o := range objects {
		if o.with == nil && (o.is(toPush, toForcePush) || strings.HasPrefix(o.text, "git push")) {
			o.with = objects[last].with
		}
		if o.with != nil || !o.is(toCommit, act) && !strings.HasPrefix(o.text, "git ") {
			kept = append(kept, o)
		}
	}
	return kept
}

// bound gives an option the command that its sentence speaks of: "never pass `-f` to `git clean`".
func (s sentence) bound(o object) object {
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
		o.text = "" // one letter means something else to each program
	}
	return o
}
