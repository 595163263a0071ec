package rules

import (
	"fmt"
	"slices"

	"jardim/internal/read/shell"
	"jardim/internal/rules/pattern"
)

// trigger returns the text that sets the rule off, or "". Every pattern that the rule has must match.
func (r *Compiled) trigger(call *Call) (string, error) {
	switch {
	case r.AtStart || !r.HasTrigger():
		return "", nil
	case r.Error == "" && r.Content == "":
		return r.inSubject(call)
	case r.Error == "":
		return r.inContents(call)
	}
	matched, err := firstMatch(r.failure, call.Failure)
	if matched == "" || err != nil {
		return "", keyed("erro", err)
	}
	narrowed := matched
	if r.Content != "" {
		narrowed, err = r.inContents(call)
	} else if r.Pattern != "" {
		narrowed, err = r.inSubject(call)
	}
	if narrowed == "" {
		return "", err
	}
	return matched, nil
}

func (r *Compiled) inSubject(call *Call) (string, error) {
	matched, err := r.find(call)
	return matched, keyed("padrao", err)
}

func (r *Compiled) inContents(call *Call) (string, error) {
	for _, content := range call.contents() {
		matched, err := firstMatch(r.content, content.Text)
		if err != nil {
			return "", keyed("conteudo", err)
		}
		if matched == "" {
			continue
		}
		within, err := r.covers(content, call)
		if err != nil {
			return "", keyed("padrao", err)
		}
		if within {
			return matched, nil
		}
	}
	return "", nil
}

// covers reports whether padrao, if there is one, matches the call or the file that the content goes to.
func (r *Compiled) covers(content shell.Content, call *Call) (bool, error) {
	if r.Pattern == "" {
		return true, nil
	}
	if content.File != "" {
		matched, err := r.inPath(content.File, call.Cwd)
		if matched != "" || err != nil || call.Command == "" {
			return matched != "", err
		}
	}
	matched, err := r.find(call)
	return matched != "", err
}

// excepts reports whether exceto is anywhere in the call: for a reminder, that the fix is already there.
func (r *Compiled) excepts(call *Call) (bool, error) {
	if r.except == nil {
		return false, nil
	}
	places := append([]string{call.Command}, call.Arguments...)
	if r.WatchesText() {
		places = slices.Concat(places, []string{call.Written}, call.Paths)
		for _, content := range call.Files {
			places = append(places, content.Text)
		}
	}
	for _, place := range places {
		matched, err := firstMatch(r.except, place)
		if matched != "" || err != nil {
			return matched != "", keyed("exceto", err)
		}
	}
	return false, nil
}

// firstMatch returns what a pattern matches in s, or "". A match of no length shows all of s.
func firstMatch(p *pattern.Pattern, s string) (string, error) {
	if s == "" {
		return "", nil
	}
	found, err := p.Find(s, 1)
	if len(found) == 0 {
		return "", err
	}
	if start, end := found[0][0], found[0][1]; end > start {
		return s[start:end], nil
	}
	return s, nil
}

// keyed names the key whose pattern is at fault.
func keyed(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", key, err)
}
