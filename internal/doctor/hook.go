package doctor

import (
	"slices"
	"strings"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
)

// checkHook reports which agents have the hook in the user's settings, and when it last ran.
func checkHook(e *environment) (findings []Finding) {
	var installed []agent.Agent
	for _, a := range agent.All() {
		path := userSettings(e.dirs, a)
		install := "jardim instalar " + a.Name()
		settings, err := deploy.OpenSettings(path, a.Name())
		var finding Finding
		switch {
		case err != nil:
			finding = found("hook", "%v", err).fix("correct the file, then `%s`", install)
		case settings.Program() == "":
			continue
		case settings.DisabledBy() != "":
			finding = found("hook", "%s has %s", path, settings.DisabledBy()).fix("remove that key")
		case settings.LosesBlocks():
			finding = found("hook", "%s has an older entry, which never blocks", path).fix("%s", install)
		case !deploy.Installed(e.dirs, a.Name(), ""):
			finding = found("hook", "%s runs %s, which is gone", path, settings.Program()).fix("%s", install)
		default:
			finding = found("hook", "installed in %s", path)
		}
		findings = append(findings, finding)
		if !finding.IsProblem() {
			installed = append(installed, a)
			findings = append(findings, missingEvents(e, a, settings.MissingEvents())...)
		}
	}
	return append(findings, lastHookRun(e, installed))
}

// userSettings returns the settings file that applies to all of an agent's projects.
func userSettings(dirs config.Dirs, a agent.Agent) string {
	return deploy.SettingsFiles(dirs, a.Name(), "")[0]
}

// missingEvents reports the events that an older installation lacks. This is only advice, unless a tool event is
// missing and some rule needs to see failed calls.
func missingEvents(e *environment, a agent.Agent, events []string) []Finding {
	if len(events) == 0 {
		return nil
	}
	finding := found("hook", "%s does not run it on %s", userSettings(e.dirs, a), strings.Join(events, ", "))
	isAboutCalls := func(event string) bool { return strings.Contains(event, "Tool") }
	if e.rules.onErrors > 0 && slices.ContainsFunc(events, isAboutCalls) {
		return []Finding{finding.fix("jardim instalar %s", a.Name())}
	}
	return []Finding{finding.advise("jardim instalar %s", a.Name())}
}

// lastHookRun reports when the hook last ran. If it is in no user's settings, a run in the last week is taken to mean
// that it is installed in some project.
func lastHookRun(e *environment, hooked []agent.Agent) Finding {
	installed := len(hooked) > 0
	last := hooklog.LastRun(e.dirs, agent.All()...)
	switch {
	case !last.IsZero() && (installed || e.now.Sub(last) < week):
		return found("hook", "last ran %s", localTime(last))
	case installed:
		return found("hook", "it has never run").advise("%s", idleAdvice(hooked...))
	case e.rules.own > 0 || len(e.gates) > 0:
		return found("hook", "not installed, so your rules and gates protect nothing").fix("jardim instalar")
	}
	return found("hook", "not installed").advise("jardim instalar")
}

func idleAdvice(agents ...agent.Agent) string {
	steps := []string{"start a new session"}
	for _, a := range agents {
		if advice := a.Profile().Hook.IdleAdvice; advice != "" {
			steps = append(steps, advice)
		}
	}
	return strings.Join(steps, "; ")
}

// checkHookFaults reports the hook's own recent errors, which are only logged when they happen.
func checkHookFaults(e *environment) []Finding {
	faults, _ := hooklog.Read(e.dirs, hooklog.Faults)
	faults = slices.DeleteFunc(faults, func(fault hooklog.Entry) bool { return e.now.Sub(fault.Time) > week })
	if len(faults) == 0 {
		return nil
	}
	const detail = "%d fault(s) in the last 7 days let calls pass; the last, at %s: %s"
	last := faults[len(faults)-1]
	finding := found("hook", detail, len(faults), localTime(last.Time), last.Text)
	return []Finding{finding.fix("correct the cause, then delete %s", e.dirs.InData(hooklog.Faults))}
}
