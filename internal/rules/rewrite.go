package rules

import (
	"slices"
	"strconv"
	"strings"

	"jardim/internal/read/shell"
)

// An edit replaces a span of the command line.
type edit struct {
	span
	with string
}

// Rewritten returns a matching command with each match replaced by the rule's por. It returns "" if a match is in
// quotes, in a heredoc or in another shell's script, since those are never changed.
func (r *Compiled) Rewritten(call *Call, parts []Part) string {
	done := map[int]bool{} // by the Order of each part
	for _, part := range parts {
		done[part.Command.Order] = false
	}
	var edits []edit
	err := r.eachMatch(call, func(m match) bool {
		order := m.call().order
		if _, isPart := done[order]; !isPart {
			return true
		}
		e, found := m.edit(call.Command, r.With)
		done[order] = done[order] || found
		if found && !slices.ContainsFunc(edits, e.overlaps) {
			edits = append(edits, e)
		}
		return true
	})
	if err != nil || slices.ContainsFunc(parts, func(part Part) bool { return !done[part.Command.Order] }) {
		return ""
	}
	slices.SortFunc(edits, func(a, b edit) int { return b.start - a.start })
	command := call.Command
	for _, e := range edits {
		command = command[:e.start] + e.with + command[e.end:]
	}
	return command
}

func (e edit) overlaps(other edit) bool { return e.start <= other.end && other.start <= e.end }

// edit returns the least change to the command that has the effect of replacing the match.
func (m match) edit(command, template string) (e edit, found bool) {
	change := m.change(template)
	start, hasStart := m.view.offsetOf(change.start, command)
	end, hasEnd := m.view.offsetOf(change.end, command)
	if !hasStart || !hasEnd || start > end {
		return edit{}, false
	}
	typed := command[start:end]
	isSame := slices.Equal(strings.Fields(typed), strings.Fields(m.view.text[change.start:change.end]))
	return edit{span{start, end}, change.with}, isSame && !strings.ContainsAny(typed, "'\"`\\\n")
}

// change returns the replacement as an edit of the view. It leaves out the blanks and operators at the ends of the
// match, and the text that the replacement keeps.
func (m match) change(template string) edit {
	const ends = separators + ")"
	matched := m.view.text[m.start:m.end]
	fromWord := strings.TrimLeft(matched, ends)
	old := strings.TrimRight(fromWord, ends)
	start := m.end - len(fromWord)
	with := strings.TrimPrefix(m.expand(template), m.view.text[m.start:start])
	with = strings.TrimSuffix(with, fromWord[len(old):])
	for old != "" && with != "" && old[len(old)-1] == with[len(with)-1] {
		old, with = old[:len(old)-1], with[:len(with)-1]
	}
	for old != "" && with != "" && old[0] == with[0] {
		old, with = old[1:], with[1:]
		start++
	}
	return edit{span{start, start + len(old)}, with}
}

// expand puts the match's groups in the place of \1 to \9.
func (m match) expand(template string) string {
	searched := m.view.text[m.window.start:m.window.end]
	var pairs []string
	for n := 1; n <= 9 && 2*n < len(m.groups); n++ {
		start, end := max(0, m.groups[2*n]), max(0, m.groups[2*n+1])
		pairs = append(pairs, `\`+strconv.Itoa(n), searched[start:end])
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

// offsetOf maps an offset of the view to the command line. It must be in an unquoted word, or at either end of one.
func (v *view) offsetOf(at int, command string) (offset int, found bool) {
	for _, call := range v.calls {
		for i, typed := range call.typed {
			word := call.words[call.assigns+i]
			if at < word.start || at > word.end {
				continue
			}
			_, isPlaced := typed.StartIn(command)
			isPlain := word.role != mention && shell.IsPlain(typed.Source) &&
				strings.HasSuffix(typed.Source, v.text[word.start:word.end])
			return int(typed.End) - (word.end - at), isPlaced && isPlain
		}
	}
	return 0, false
}
