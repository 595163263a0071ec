package rules

import (
	"cmp"
	"fmt"
	"slices"

	"jardim/internal/read/shell"
	"jardim/internal/rules/pattern"
)

// trigger returns the text that triggers the rule, or "". All of the rule's patterns must match.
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
		return "", withKey("erro", err)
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
	return matched, withKey("padrao", err)
}

func (r *Compiled) inContents(call *Call) (string, error) {
	for _, content := range call.contents() {
		matched, err := firstMatch(r.content, content.Text)
		if err != nil {
			return "", withKey("conteudo", err)
		}
		if matched == "" {
			continue
		}
		within, err := r.covers(content, call)
		if err != nil {
			return "", withKey("padrao", err)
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

// excepts reports whether exceto matches anywhere in the call. For a reminder, that means the fix is already applied.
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
	matched, err := firstMatch(r.except, places...)
	return matched != "", withKey("exceto", err)
}

// firstMatch returns the first match of a pattern in any of the texts, or "". For an empty match it returns the
// whole text.
func firstMatch(p *pattern.Pattern, texts ...string) (string, error) {
	for _, s := range texts {
		if s == "" {
			continue
		}
		found, err := p.Find(s, 1)
		if err != nil {
			return "", err
		}
		if len(found) > 0 {
			return cmp.Or(s[found[0][0]:found[0][1]], s), nil
		}
	}
	return "", nil
}

// withKey prefixes a pattern's error with the pattern's key in the rule file.
func withKey(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", key, err)
}
