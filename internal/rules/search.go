package rules

import (
	"slices"
	"strings"
)

// separators are the blanks and operators that a match can start or end with.
const separators = " ;&|("

// inCommand returns the first match of the pattern in something that the command would run.
func (r *Compiled) inCommand(call *Call) (matched string, err error) {
	err = r.eachMatch(call, func(m match) bool {
		end := max(m.end, min(m.window.end, m.start+1)) // an empty match shows the character that it stands at
		matched = strings.Trim(m.view.text[m.start:end], separators)
		return false
	})
	return matched, err
}

// eachMatch visits the matches in what the command would run, until visit returns false. One may come several times.
func (r *Compiled) eachMatch(call *Call, visit func(match) bool) error {
	goesOn, err := r.inViews(call.viewsIn(normalised), visit)
	if goesOn {
		goesOn, err = r.inViews(directViews(call.line, r.ignoresRunner), visit)
	}
	if goesOn && needsVerbatim(r.Pattern) {
		_, err = r.inViews(call.viewsIn(verbatim), visit)
	}
	return err
}

func (r *Compiled) inViews(views []view, visit func(match) bool) (goesOn bool, err error) {
	for i := range views {
		v := &views[i]
		if !r.pattern.MayMatch(v.text) {
			continue
		}
		for _, window := range windows(v, r.Pattern) {
			if goesOn, err := r.inWindow(v, window, visit); !goesOn {
				return false, err
			}
		}
	}
	return true, nil
}

func (r *Compiled) inWindow(v *view, window span, visit func(match) bool) (goesOn bool, err error) {
	matches, err := r.pattern.Find(v.text[window.start:window.end], -1)
	for _, offsets := range matches {
		found := span{window.start + offsets[0], window.start + offsets[1]}
		m := match{span: found, view: v, source: r.Pattern, window: window, groups: offsets}
		if m.wouldRun() && !visit(m) {
			return false, nil
		}
	}
	return err == nil, err
}

// maxWindows limits the number of windows that can each cover most of a long line.
const maxWindows = 200

// windows returns the parts of a view to search: the whole line, for patterns that span operators; each command, so
// that $ matches at its end; and from each program on, so that ^ matches after sudo or env.
func windows(v *view, source string) []span {
	anchored := isAnchored(source)
	// Cutting the text would also cut what a lookaround needs to see.
	cutEnd := !looksAhead(source)
	cutStart := anchored || !looksBack(source)

	all := []span{{0, len(v.text)}}
	for _, call := range v.calls {
		starts := []int{0}
		if cutStart {
			starts[0] = call.start
		}
		if anchored {
			starts = append(starts, call.laterPrograms()...)
		}
		for _, start := range starts {
			if cutEnd && (start > 0 || len(all) < maxWindows) {
				all = append(all, span{start, call.end})
			}
			if anchored && start > 0 && len(all) < maxWindows {
				all = append(all, span{start, len(v.text)})
			}
		}
	}
	return slices.Compact(all)
}

// laterPrograms returns where the programs start that have a wrapper or an assignment before them.
func (c *viewCall) laterPrograms() []int {
	var starts []int
	for _, word := range c.words {
		if word.role == program && word.start > c.start {
			starts = append(starts, word.start)
		}
	}
	return starts
}
