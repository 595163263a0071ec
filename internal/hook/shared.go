package hook

import (
	"os"
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/project"
	"jardim/internal/rules"
	"jardim/internal/rules/team"
	"jardim/internal/rules/trust"
)

// rulesIn returns the rules that apply in a folder, less a repository's copies of those of the user's that do.
func rulesIn(folder string, all []*rules.Compiled) (kept []*rules.Compiled) {
	for _, rule := range all {
		isOriginal := func(own *rules.Compiled) bool { return !own.Off && rule.IsCopyOf(&own.Rule) }
		if rule.InScope(folder) && !slices.ContainsFunc(kept, isOriginal) {
			kept = append(kept, rule)
		}
	}
	return kept
}

// withUntrusted tells the user, once for each content, that the repository's file is not the one that acts. A trusted
// repository is looked at before each call too, since a pull may change it. Nothing of the file is quoted.
func (h *handler) withUntrusted(answer dialect.Answer) dialect.Answer {
	atStart := h.event.Moment == dialect.SessionStart
	mayTell := h.event.Moment == dialect.BeforeTool && answer.Block == "" && h.takesAdvice()
	if !atStart && (!mayTell || !h.sharedFileIsNewer()) {
		return answer
	}
	list, _ := trust.Read(h.dirs) // loading the rules reports a fault
	repo, checkout := list.At(h.event.Cwd)
	if checkout == "" || repo.Copy == "" && !atStart {
		return answer
	}
	digest := team.Digest(checkout)
	if digest == repo.Seen {
		return answer
	}
	if first, _ := memoryOf(h.dirs, "repository", repo.Path).Claim(fact{repo.Seen, digest}); !first {
		return answer
	}
	key := "trust.changed"
	if repo.Copy == "" {
		key = "trust.unknown"
	}
	message := h.language().T(key, text.Line(team.PathIn(checkout)))
	answer.Notice = joinLines(answer.Notice, "jardim: "+message)
	if h.client.Profile().Hook.HidesNotices {
		answer.Advice = joinLines(answer.Advice, marked("confiar", message+" "+h.language().T("trust.tell")))
	}
	return answer
}

// sharedFileIsNewer reports whether the repository's file was written since the user last trusted anything. It spares
// nearly every call from reading that file.
func (h *handler) sharedFileIsNewer() bool {
	list, err := os.Stat(h.dirs.InConfig(trust.File))
	if err != nil {
		return false
	}
	file, err := os.Stat(team.PathIn(project.Root(h.event.Cwd)))
	return err == nil && !file.ModTime().Before(list.ModTime())
}
