package instructions

import (
	"slices"
	"strings"

	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// strictness says when a prohibition applies. The strictest value comes first.
type strictness int

const (
	outright        strictness = iota // always
	implied                           // only implied, because another tool was chosen
	needsPermission                   // unless the user allows it
	limited                           // only for some purpose, place or time
)

// ban is a record.Ban before the exceptions for the file's recommendations are added.
type ban struct {
	record.Ban
	strictness strictness
}

// bansOf returns the commands, paths, tools or code that an object names. There may be several, or none.
func bansOf(o object) []record.Ban {
	switch {
	case len(o.text) > longestName, o.text == "":
		return nil
	case toolName.MatchString(o.text):
		return []record.Ban{{Kind: record.BanTool, Text: o.text}}
	case strings.HasPrefix(o.text, "mcp__"):
		return nil
	case o.is(act):
		return commands(acts()[o.text], nil)
	case o.isCommit() && o.with != nil && !isOption(o.with[0]):
		return []record.Ban{{Kind: record.BanCommand, Text: "git commit", Branches: o.with}}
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

// namedBans returns the command or code that an object names, when no verb marks it as a path.
func namedBans(o object) []record.Ban {
	if words := commandIn(o.text, o.does(toRun)); words != nil {
		// A program's name may be an adjective ("destructive git commands") or a caption ("Wrong (Python)").
		isCaption := o.bare && o.verbs == nil && !packageManagers.Has(o.text)
		if len(words) == 1 && !isOption(words[0]) && (o.vague || isCaption || o.described && isCommonProgram(o.text)) {
			return nil
		}
		return commands([]string{strings.Join(words, " ")}, o.with)
	}
	if o.bare || o.vague || o.does(toRun) || !isCode(o.text) {
		return nil
	}
	return []record.Ban{{Kind: record.BanCode, Text: o.text}}
}

// commands returns a ban for each command. If there are endings, it returns one for each command with each ending.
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
	// "Create" forbids only new files, which a hook cannot tell from existing ones. So it counts only for a single
	// named file.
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

// templatesOf returns the template files that a ban on ".env*" does not cover.
func templatesOf(path string) []string {
	if !strings.HasPrefix(path, ".env") || !strings.Contains(path, "*") {
		return nil
	}
	return strings.Fields(string(templates))
}

// strictnessAfter reads the words that qualify a predicate. unless is an option that lifts the ban, as in "never
// without `--dry-run`".
func (s sentence) strictnessAfter(p predicate) (f strictness, unless []string) {
	at := s.skipParentheses(s.skip(p.end, filler, noun, closing, pronoun))
	if next := s.at(s.skip(at+1, filler, noun)); s.at(at).is(without) && next.is(named) && isOption(next.text) {
		return outright, []string{next.text}
	}
	switch {
	case s.has(permission, ask), s.at(at).is(without):
		return needsPermission, nil
	case s.at(0).is(condition, in) || s.at(0).text == "for":
		return limited, nil
	case s.at(at).is(except) && !s.at(s.skip(at+1, filler, noun)).is(named):
		return needsPermission, nil
	case s.at(at).is(in, appendTokens, condition, preposition, unknown), s.isQualifiedLater(p.end, at):
		return limited, nil
	}
	return outright, nil
}

// isQualifiedLater reports whether a qualifier follows in parentheses, after a comma, or at the end of a list that
// the predicate stopped reading.
func (s sentence) isQualifiedLater(end, at int) bool {
	if first := s.skip(end, filler, noun); s.at(first).is(opening, comma) {
		next := s.at(s.skip(first+1, always))
		if next.is(condition) || next.is(in) && s.at(first).is(opening) || next.is(except) && !s[first:].has(named) {
			return true
		}
	}
	goesOn := s.at(at).is(or) || s.at(at).is(comma) && s.at(at+2).is(or)
	return goesOn && s.at(s.skip(at, comma, or, unknown, filler, noun, toCommit, toPush)).is(in, condition)
}

// withStrictness returns a ban, and false if it is limited in a way that no rule can express. A limited ban on
// code is kept, because it only produces a reminder that quotes the whole line.
func withStrictness(thing record.Ban, f strictness) (b ban, ok bool) {
	if f == limited && thing.Kind == record.BanCommand && packageManagers.Has(thing.Text) {
		f = implied // "for installing packages" does not limit a package manager
	}
	return ban{Ban: thing, strictness: f}, f != limited || thing.Kind == record.BanCode
}

func isCommonProgram(program string) bool {
	return shell.OnlyReads(program) || shell.MultiTools.Has(program) || interpreters.Has(program)
}

// withExceptions adds an exception for each thing that the ban's line or file recommends and the ban would cover. It
// returns false if a recommendation cancels the ban.
func (b ban) withExceptions(inLine []record.Ban, inFile [][]string) (result record.Ban, ok bool) {
	b.Conditional = b.strictness >= needsPermission || b.Kind == record.BanChange
	if b.Limit() != "" {
		return b.Ban, true // its limit already says when the command is allowed
	}
	for _, advised := range inLine {
		if advised.Kind != b.Kind {
			continue
		}
		if advised.Text == b.Text {
			return b.Ban, false
		}
		if b.covers(advised.Text) {
			b.addException(advised.Text)
		}
	}
	if b.Kind != record.BanCommand {
		return b.Ban, true
	}
	return b.withCommandExceptions(inFile)
}

func (b ban) withCommandExceptions(inFile [][]string) (result record.Ban, ok bool) {
	words := strings.Fields(b.Text)
	isBroad := b.strictness != needsPermission && words[0] != "git" && !slices.ContainsFunc(words, isOption)
	for _, advised := range inFile {
		switch {
		case !covers(words, advised):
		case b.strictness == implied && !slices.Contains(advised, "-g"):
			return b.Ban, false
		case len(advised) > len(words) && isBroad:
			b.addException(strings.Join(advised, " "))
		}
	}
	return b.Ban, true
}

func (b ban) covers(other string) bool {
	if b.Kind == record.BanCommand {
		return covers(strings.Fields(b.Text), strings.Fields(other))
	}
	stem, _, _ := strings.Cut(b.Text, "*")
	return strings.Contains(other, strings.TrimSuffix(stem, "()"))
}

// mostExceptions keeps a rule readable.
const mostExceptions = 12

// addException records the part of a recommended command that makes it allowed: its runner, or an option that it adds.
func (b *ban) addException(advised string) {
	if b.Kind == record.BanCommand {
		words, banned := strings.Fields(advised), strings.Fields(b.Text)
		inner := withoutRunner(words)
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
