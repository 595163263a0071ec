package propose

import (
	"regexp"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// addRewrites turns each of a group's blocks into a rewrite, where there is one.
func (p Proposer) addRewrites(proposals []protection.Proposal, g *group.Group) {
	for i := range proposals {
		if proposals[i].Does() != protection.Block || proposals[i].ByModel() {
			continue
		}
		if rewrite, mends := p.asRewrite(proposals[i].Rule, g.Of(record.Error)); mends {
			proposals[i].Rule = rewrite
		}
	}
}

// asRewrite returns a block as a rewrite, if one of its failures has a mended form that means the same and has been
// seen to work. So a form that never ran, such as one that the user's permissions deny, is never rewritten.
func (p Proposer) asRewrite(block protection.Rule, failures []*record.Record) (rewrite protection.Rule, mends bool) {
	const mostTried = 5
	if block.WatchesText() || block.Field != "" || !block.If.IsZero() {
		return block, false
	}
	for _, r := range failures[max(0, len(failures)-mostTried):] {
		old, with := p.mendOf(r)
		if with == "" {
			continue
		}
		rewrite = block
		rewrite.Action, rewrite.With, rewrite.Blamed = protection.Rewrite, with, old[len(old)-1]
		rewrite.Message = p.Language.T("message.rewrite", strings.Join(old, " "), with)
		// The rule must match exactly the words that are to be replaced.
		compiled := rules.Compile(rewrite)
		call := rules.NewCommand(strings.Join(old, " ")+" x", p.Folders[r.Project], p.Wrappers)
		if compiled.Matches(call) && compiled.Rewritten(call, compiled.Parts(call)) == with+" x" {
			return rewrite, true
		}
	}
	return block, false
}

// mendOf returns the first words of a command that failed, and what can take their place.
func (p Proposer) mendOf(r *record.Record) (old []string, with string) {
	argv := argvOf(r.Culprit)
	if len(argv) == 0 {
		return nil, ""
	}
	program := argv[0]
	switch trap := knowledge.OrBuiltIn(p.Knowledge).Trap(r.Trap); {
	case trap != nil && trap.Rule != nil && trap.Rule.With != "" && p.hasWorked(trap.Rule.With):
		return argv[:1], trap.Rule.With
	case r.Trap == missingProgram && strings.EqualFold(program, r.Subject):
		return argv[:1], p.sameProgram(program, argvOf(r.Retry))
	case r.Trap == unknownWord && len(argv) > 1 && strings.EqualFold(r.Subject, program+" "+argv[1]):
		if p.isWrapper(argv) && p.hasWorked(argv[1:min(len(argv), maxHeadWords)]...) {
			return argv[:2], argv[1]
		}
	}
	return nil, ""
}

// sameProgram returns the name under which a missing program has worked: with a version, or with its folder.
func (p Proposer) sameProgram(program string, retry []string) string {
	if len(retry) > 0 && shell.IsPlain(retry[0]) {
		version, isLonger := strings.CutPrefix(retry[0], program)
		hasVersion := isLonger && version != "" && strings.Trim(version, "0123456789.") == ""
		// A folder such as a virtual environment's would not suit the next project.
		hasFolder := strings.HasPrefix(retry[0], "/") && strings.HasSuffix(retry[0], "/bin/"+program) &&
			!text.ContainsAny(retry[0], "env/", "/tmp/", "node_modules")
		if hasVersion || hasFolder {
			return retry[0]
		}
	}
	if p.hasWorked(program + "3") {
		return program + "3"
	}
	return ""
}

// isWrapper reports whether a program only runs the command after it. The word that it refused must be a well-known
// program that runs code, and the program itself must not be well known: "gh ls" does not mean "ls".
func (p Proposer) isWrapper(argv []string) bool {
	inner := argv[1]
	runsCode := shell.IsKnownProgram(inner) && !shell.OnlyReads(inner) && !shell.FileTools.Has(inner)
	if shell.IsKnownProgram(argv[0]) || !runsCode {
		return false
	}
	return len(argv) > 2 && shell.MultiTools.Has(inner) || p.hasWorked(argv[0], "git")
}

// hasWorked reports whether some stored command that starts with these words has worked.
func (p Proposer) hasWorked(words ...string) bool {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	rule := protection.Rule{Pattern: "^" + strings.Join(quoted, " ") + `(?:\s|$)`}
	for c := range p.history.Commands(rules.CompileForReplay(rule), "") {
		if c.Outcome == record.Worked && !c.Cloned {
			return true
		}
	}
	return false
}
