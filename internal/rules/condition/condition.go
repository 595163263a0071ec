// Package condition judges a rule's conditions: the branch, the files, what has passed, and a command of the user's.
// Each is judged where the call is aimed, and as things will stand once the earlier commands of its line have run.
// The gates use the same probe, journal and transcript.
package condition

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/rules"
)

// Answer says whether a condition holds.
type Answer int

// The answers. A rule acts only on Holds.
const (
	Unknown Answer = iota
	Holds
	Fails
)

// Finding is the answer for one condition.
type Finding struct {
	protection.Condition
	Answer Answer
	Seen   string // the branch, the file or the output that decided it
	Fault  error  // why it is Unknown, if the user can do something about it

	mended string // the corrected command, from a check of the disk
}

func found(holds bool, seen string) Finding {
	if holds {
		return Finding{Answer: Holds, Seen: seen}
	}
	return Finding{Answer: Fails, Seen: seen}
}

// Findings are the answers for one part of a call.
type Findings []Finding

// With returns the findings that have an answer.
func (all Findings) With(answer Answer) Findings {
	return slices.DeleteFunc(slices.Clone(all), func(f Finding) bool { return f.Answer != answer })
}

// Hold reports whether every condition holds.
func (all Findings) Hold() bool { return len(all.With(Holds)) == len(all) }

// Situation is what conditions are judged against.
type Situation struct {
	Wrappers []string
	// Past holds accounts of the session's steps, each newest first. The first that settles a question is used.
	Past []iter.Seq[record.Step]
	// ProbesEnd is when all probes must have ended.
	ProbesEnd time.Time
	// Thorough goes on after a condition that does not hold, though it then runs no probe.
	Thorough bool

	logged *record.Command // set in a replay, which runs nothing and does not judge by today's files
}

// Result is what a rule comes to on a call.
type Result struct {
	rules.Hit
	Acts bool
	// Findings are for the first part at which the conditions hold, or else for the last part.
	Findings Findings
}

// Judge judges the conditions of a rule that has matched a call, and works out its corrected command.
func (s Situation) Judge(hit rules.Hit, call *rules.Call) Result {
	result := Result{Hit: hit}
	if hit.If.IsZero() && hit.Does() != protection.Rewrite {
		result.Acts = true
		return result
	}
	var holding []rules.Part
	for _, part := range hit.Parts(call) {
		findings := s.at(hit.Compiled, call, part).judge()
		if !result.Acts {
			result.setFindings(findings)
		}
		if findings.Hold() {
			holding = append(holding, part)
		}
		if result.Acts && hit.Does() != protection.Rewrite {
			break
		}
	}
	if result.Acts && hit.Does() == protection.Rewrite && hit.If.Disk != protection.PathFromRoot {
		result.Mended = hit.Rewritten(call, holding)
	}
	return result
}

// JudgeAtEnd judges a rule for the end of a turn, in one folder.
func (s Situation) JudgeAtEnd(rule *rules.Compiled, folder string) Result {
	result := Result{Hit: rules.Hit{Compiled: rule}}
	result.setFindings(s.at(rule, &rules.Call{Cwd: folder}, rules.Part{Folder: folder}).judge())
	return result
}

func (r *Result) setFindings(findings Findings) {
	r.Findings, r.Acts = findings, findings.Hold()
	for _, f := range findings {
		switch {
		case r.Acts && f.Key == protection.OnDisk:
			r.Detail, r.Mended = "→ "+f.Seen, f.mended
		case r.Acts && f.Key == protection.IfProbe:
			r.Detail = strings.TrimSpace(r.Detail + "\n" + f.Seen)
		}
	}
}

// site is one part of a call, in its project.
type site struct {
	Situation
	rules.Part
	rule *rules.Compiled
	call *rules.Call

	root  string
	inGit bool
}

func (s Situation) at(rule *rules.Compiled, call *rules.Call, part rules.Part) site {
	root := project.Root(part.Folder)
	_, err := os.Stat(filepath.Join(root, ".git"))
	if err != nil && fsx.Within(part.Folder, call.Cwd) {
		root = call.Cwd // outside git, the session's folder stands for the project
	}
	return site{Situation: s, Part: part, rule: rule, call: call, root: root, inGit: err == nil}
}

// has reports whether a folder is in the site's project, and not in a checkout inside it.
func (s site) has(folder string) bool {
	if s.inGit {
		return project.Root(folder) == s.root
	}
	return fsx.Within(folder, s.root)
}

func (s site) judge() (all Findings) {
	for _, condition := range s.rule.If.List() {
		var finding Finding
		if condition.Key != protection.IfProbe || all.Hold() {
			finding = s.judgeOne(condition.Key)
		}
		finding.Condition = condition
		all = append(all, finding)
		if finding.Answer != Holds && !s.Thorough {
			break
		}
	}
	return all
}

func (s site) judgeOne(key protection.ConditionKey) Finding {
	isYetToBeMade := s.logged == nil && s.Command.Words != nil && !fsx.IsDir(s.Folder)
	if s.logged != nil && !key.IsLogged() || isYetToBeMade || s.Folder == "" {
		return Finding{}
	}
	switch key {
	case protection.OnBranch:
		return s.onBranch()
	case protection.IfNotPassed:
		return s.notPassed()
	case protection.IfExists:
		return s.exists(s.rule.If.Exists)
	case protection.IfMissing:
		return s.missing()
	case protection.IfChanged:
		return s.changed(s.rule.If.Changed)
	case protection.IfUnchanged:
		return s.changed(s.rule.If.Unchanged).negated()
	case protection.OnDisk:
		return s.checkDisk()
	default:
		return s.probe()
	}
}

func (f Finding) negated() Finding {
	if f.Answer == Unknown {
		return f
	}
	return found(f.Answer == Fails, f.Seen)
}
