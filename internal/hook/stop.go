package hook

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/rules"
)

// stop asks the gates and the rules whether the agent may end its turn.
func (h *handler) stop() (answer dialect.Answer) {
	runner := h.gateRunner()
	if h.event.Planning || h.event.Waiting && !h.event.Subagent {
		return answer
	}
	ofRules := h.demandsOfRules()
	if len(runner.All)+len(ofRules) == 0 {
		return answer
	}
	unmet, notices := runner.AtStop(ofRules...)
	var reasons []string
	for _, demand := range unmet {
		logged := demand.Name
		if !slices.Contains(ofRules, demand) {
			logged = protection.GatePrefix + logged
		}
		h.log(hooklog.Hits, hooklog.Entry{Rule: logged, Action: string(protection.Block), Text: demand.Objection})
		reasons = append(reasons, strings.TrimSpace(marked(demand.Name, demand.Objection)))
	}
	answer.Hold = strings.Join(reasons, "\n\n")
	if len(notices) > 0 {
		answer.Notice = "jardim: " + strings.Join(notices, "\n")
	}
	return answer
}

// demandsOfRules judges the rules for the end of a turn. The main agent answers for its subagents' work.
func (h *handler) demandsOfRules() (demands []gate.Demand) {
	all, faults := rules.LoadFollowing(h.dirs, nil)
	for _, fault := range faults {
		h.noteBroken(fault)
	}
	all = slices.DeleteFunc(all, func(rule *rules.Compiled) bool { return !rule.AtEnd() })
	if len(all) == 0 || h.event.Subagent {
		return nil
	}
	lifts, err := rules.ReadLifts(h.dirs)
	h.fault(err)
	for _, folder := range h.changedProjects() {
		for _, rule := range rulesIn(folder, all) {
			if !lifts.Has(rule.ID) && h.hasSoundConditions(rule) {
				demands = append(demands, h.demandOf(rule, folder))
			}
		}
	}
	return demands
}

func (h *handler) demandOf(rule *rules.Compiled, folder string) gate.Demand {
	demand := gate.Demand{Name: rule.ID, Key: "regra " + rule.ID + " " + project.Root(folder) + rule.Repository}
	result := h.now().JudgeAtEnd(rule, folder)
	switch {
	case !h.acts(result):
	case rule.Does() == protection.Warn:
		demand.Notice = h.announce([]rules.Hit{result.Hit})
	case rule.Does() == protection.Block:
		demand.Objection = h.messageOf(result.Hit)
	default:
		if first, _ := h.memory().Claim(told(result.Hit)); first {
			demand.Objection = h.messageOf(result.Hit)
		}
	}
	return demand
}

// changedProjects returns a folder of each project that the session may have changed. If the hook knows none of the
// session's calls, that is the session's own folder.
func (h *handler) changedProjects() (folders []string) {
	own := cmp.Or(h.event.Cwd, fsx.Abs("."))
	knowsCalls := false
	for _, steps := range h.now().Past {
		for step := range steps {
			knowsCalls = knowsCalls || step.Tool != ""
			folders = append(folders, h.foldersChangedBy(step)...)
		}
		if len(folders) > 0 {
			break
		}
	}
	if !knowsCalls {
		return []string{own}
	}
	slices.Sort(folders)
	roots := map[string]bool{}
	return slices.DeleteFunc(slices.Compact(folders), func(folder string) bool {
		checkout, _ := project.Repository(folder, "")
		isNew := !roots[checkout] && (checkout != "" || folder == own)
		roots[checkout] = roots[checkout] || isNew
		return !isNew
	})
}

// foldersChangedBy includes the step's own folder for an edit under it, which stands for a project outside git.
func (h *handler) foldersChangedBy(step record.Step) (folders []string) {
	switch {
	case !step.Outcome.Ran():
	case step.Kind == record.Helper:
		folders = append(folders, step.Cwd)
	case step.Kind == record.ShellCall:
		if call := rules.NewCommandFor(step.Tool, step.Text, step.Cwd, h.settings.Wrappers); call.MayWrite() {
			folders = append(call.Folders(), step.Cwd)
		}
	case step.Kind == record.EditCall:
		for _, file := range step.Paths() {
			file = rules.Resolve(step.Cwd, strings.TrimPrefix(file, record.RemovedPath))
			folders = append(folders, path.Dir(file))
			if fsx.Within(file, step.Cwd) {
				folders = append(folders, step.Cwd)
			}
		}
	}
	return folders
}
