package instructions

import (
	"slices"
	"strings"

	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// force is how far a prohibition reaches.
type force int

const (
	outright  force = iota
	implied         // by the choice of another tool
	permitted       // unless the user allows it
	limited         // to some purpose, place or moment
)

// ban is a record.Ban that has not yet met the file's recommendations.
type ban struct {
	record.Ban
	force force
}

// thingsIn says what an object is: a command, a path or code. It may be several, or none.
func thingsIn(o object) []record.Ban {
	switch {
	case len(o.text) > longestThing, o.text == "":
		return nil
	case toolName.MatchString(o.text):
		return []record.Ban{{Kind: record.BanTool, Text: o.text}}
	case strings.HasPrefix(o.text, "mcp__"):
		return nil
	case o.is(act):
		return commands(acts()[o.text], nil)
	case o.is(toCommit):
		return commands([]string{"git commit"}, nil)
	case o.is(toPush):
		return commands([]string{"git push"}, o.with)
	case o.is(toForcePush):
		return commands([]string{"git push --force"}, o.with)
	case o.does(toEdit, toCreate, toRead, toDelete, toCommit):
		return pathBans(o)
	}
	return namedBans(o)
}

// namedBans reads a name that no verb has made a path of.
func namedBans(o object) []record.Ban {
	if words := commandIn(o.text, o.does(toRun)); words != nil {
		// A program's name may only describe, as in "destructive git commands", or be a caption: "Wrong (Python)".
		isCaption := o.bare && o.verbs == nil && !packageManagers.Has(o.text)
		if len(words) == 1 && !isOption(words[0]) && (o.vague || isCaption || o.described && isEveryday(o.text)) {
			return nil
		}
		return commands([]string{strings.Join(words, " ")}, o.with)
	}
	if o.bare || o.vague || o.does(toRun) || !isCode(o.text) {
		return nil
	}
	return []record.Ban{{Kind: record.BanCode, Text: o.text}}
}

// commands returns each command, once with each of the endings if there are any.
func commands(texts, endings []string) []record.Ban {
	if endings == nil {
		endings = []string{""}
	}
	var all []record.Ban
	for _, command := range texts {
		for _, ending := range endings {
			all = append(all, record.Ban{Kind: record.BanCommand, Text: strings.TrimSpace(command + " " + ending)})
		}
	}
	return all
}

func pathBans(o object) []record.Ban {
	if o.does(toCommit) && isOption(o.text) {
		return commands([]string{"git commit"}, []string{o.text})
	}
	if !isPath(o.text) || o.vague {
		return nil
	}
	path := strings.TrimPrefix(o.text, "./")
	if suffix.MatchString(path) {
		path = "*" + path
	}
	isOneFile := !strings.Contains(path, "*") && !strings.HasSuffix(path, "/")
	var all []record.Ban
	// Only a new file is forbidden by "create", and a hook cannot tell it from its neighbours.
	if o.does(toEdit) || o.does(toCreate) && isOneFile && !o.described {
		all = append(all, record.Ban{Kind: record.BanEdit, Text: path, Unless: templatesOf(path)})
	}
	if o.does(toRead) {
		all = append(all, record.Ban{Kind: record.BanRead, Text: path, Unless: templatesOf(path)})
	}
	if o.does(toDelete) {
		all = append(all, commands([]string{"rm"}, []string{path})...)
	}
	if o.does(toCommit) {
		all = append(all, commands([]string{"git add"}, []string{path})...)
	}
	return all
}

// templatesOf returns the files that a ban on ".env*" is not meant for.
func templatesOf(path string) []string {
	if !strings.HasPrefix(path, ".env") || !strings.Contains(path, "*") {
		return nil
	}
	return strings.Fields(string(templates))
}

// forceAfter reads what qualifies a predicate. unless is the option that lifts it: "never without `--dry-run`".
func (s sentence) forceAfter(p predicate) (f force, unless []string) {
	at := s.pastAside(s.past(p.end, filler, noun, closing, pronoun))
	if next := s.at(s.past(at+1, filler, noun)); s.at(at).is(without) && next.is(named) && isOption(next.text) {
		return outright, []string{next.text}
	}
	switch {
	case s.has(permission, ask), s.at(at).is(without):
		return permitted, nil
	case s.at(0).is(condition, in) || s.at(0).text == "for":
		return limited, nil
	case s.at(at).is(except) && !s.at(s.past(at+1, filler, noun)).is(named):
		return permitted, nil
	case s.at(at).is(in, with, condition, preposition, unknown), s.isQualifiedLater(p.end, at):
		return limited, nil
	}
	return outright, nil
}

// isQualifiedLater finds a qualifier in an aside, after a comma, or at the end of a list that was not followed.
func (s sentence) isQualifiedLater(end, at int) bool {
	if first := s.past(end, filler, noun); s.at(first).is(opening, comma) {
		next := s.at(s.past(first+1, always))
		if next.is(condition) || next.is(in) && s.at(first).is(opening) || next.is(except) && !s[first:].has(named) {
			return true
		}
	}
	goesOn := s.at(at).is(or) || s.at(at).is(comma) && s.at(at+2).is(or)
	return goesOn && s.at(s.past(at, comma, or, unknown, filler, noun, toCommit, toPush)).is(in, condition)
}

// weighed returns a thing as a ban, unless it is limited in a way that no rule can express. Code is
// only reminded of, and the reminder has the line's own words.
func weighed(thing record.Ban, f force) (b ban, worthKeeping bool) {
	if f == limited && thing.Kind == record.BanCommand && packageManagers.Has(thing.Text) {
		f = implied // "for installing packages" is all that it does
	}
	return ban{Ban: thing, force: f}, f != limited || thing.Kind == record.BanCode
}

func isEveryday(program string) bool {
	return shell.OnlyReads(program) || shell.MultiTools.Has(program) || interpreters.Has(program)
}

// spared returns a ban that leaves alone what its own line and the rest of its file recommend.
func (b ban) spared(inLine []record.Ban, inFile [][]string) (spared record.Ban, stands bool) {
	b.Conditional = b.force >= permitted || b.Kind == record.BanChange
	for _, advised := range inLine {
		if advised.Kind != b.Kind {
			continue
		}
		if advised.Text == b.Text {
			return b.Ban, false
		}
		if b.reaches(advised.Text) {
			b.spare(advised.Text)
		}
	}
	if b.Kind != record.BanCommand {
		return b.Ban, true
	}
	words := strings.Fields(b.Text)
	isBroad := b.force != permitted && words[0] != "git" && !slices.ContainsFunc(words, isOption)
	for _, advised := range inFile {
		switch {
		case !covers(words, advised):
		case b.force == implied && !slices.Contains(advised, "-g"):
			return b.Ban, false
		case len(advised) > len(words) && isBroad:
			b.spare(strings.Join(advised, " "))
		}
	}
	return b.Ban, true
}

func (b ban) reaches(other string) bool {
	if b.Kind == record.BanCommand {
		return covers(strings.Fields(b.Text), strings.Fields(other))
	}
	stem, _, _ := strings.Cut(b.Text, "*")
	return strings.Contains(other, strings.TrimSuffix(stem, "()"))
}

// mostExceptions keeps a rule readable.
const mostExceptions = 12

// spare notes the part of a recommended command that makes it right: its runner, or an option that it adds.
func (b *ban) spare(advised string) {
	if b.Kind == record.BanCommand {
		words, banned := strings.Fields(advised), strings.Fields(b.Text)
		inner := unwrapped(words)
		isAdded := func(word string) bool { return isOption(word) && !slices.Contains(banned, word) }
		added := slices.IndexFunc(words, isAdded)
		if len(inner) < len(words) && inner[0] == banned[0] {
			advised = strings.Join(words[:len(words)-len(inner)+1], " ")
		} else if added > 0 && len(banned) > 1 {
			advised = words[added]
		}
	}
	if !slices.Contains(b.Unless, advised) && len(b.Unless) < mostExceptions {
		b.Unless = append(slices.Clip(b.Unless), advised)
	}
}
