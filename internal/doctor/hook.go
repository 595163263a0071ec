package doctor

import (
	"slices"
	"strings"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
)

// checkHook sees which agents have the hook, and whether it runs.
func checkHook(e *exam) (findings []Finding) {
	var installed []agent.Agent
	for _, a := range agent.All() {
		if finding, present := installation(e.dirs, a); present {
			findings = append(findings, finding)
			if !finding.IsProblem() {
				installed = append(installed, a)
				findings = append(findings, missingEvents(e, a)...)
			}
		}
	}
	return append(findings, signOfLife(e, installed))
}

// userSettings returns the settings file that holds for all of an agent's projects.
func userSettings(dirs config.Dirs, a agent.Agent) string {
	return deploy.SettingsFiles(dirs, a.Name(), "")[0]
}

// installation says how the hook stands in an agent's settings, unless they simply lack it.
func installation(dirs config.Dirs, a agent.Agent) (finding Finding, present bool) {
	path := userSettings(dirs, a)
	install := "jardim instalar " + a.Name()
	settings, err := deploy.OpenSettings(path, a.Name())
	switch {
	case err != nil:
		return found("hook", "%v", err).fix("correct the file, then `%s`", install), true
	case settings.Program() == "":
		return Finding{}, false
	case settings.Disabled():
		return found("hook", "%s has %s", path, settings.DisabledBy()).fix("remove that key"), true
	case settings.LosesBlocks():
		return found("hook", "%s has an older entry, which never blocks", path).fix("%s", install), true
	case !deploy.Installed(dirs, a.Name(), ""):
		return found("hook", "%s runs %s, which is gone", path, settings.Program()).fix("%s", install), true
	}
	return found("hook", "installed in %s", path), true
}

// missingEvents finds an installation that is older than some of what the hook does. That is a problem once a rule
// waits for an error.
func missingEvents(e *exam, a agent.Agent) []Finding {
	path := userSettings(e.dirs, a)
	settings, err := deploy.OpenSettings(path, a.Name())
	if err != nil || len(settings.MissingEvents()) == 0 {
		return nil
	}
	finding := found("hook", "%s does not run it on %s", path, strings.Join(settings.MissingEvents(), ", "))
	isAboutCalls := func(event string) bool { return strings.Contains(event, "Tool") }
	if e.rules.onErrors > 0 && slices.ContainsFunc(settings.MissingEvents(), isAboutCalls) {
		return []Finding{finding.fix("jardim instalar %s", a.Name())}
	}
	return []Finding{finding.advise("jardim instalar %s", a.Name())}
}

// signOfLife takes a recent run for proof of an installation in some project.
func signOfLife(e *exam, hooked []agent.Agent) Finding {
	installed := len(hooked) > 0
	last := hooklog.LastBeat(e.dirs, agent.All()...)
	switch {
	case !last.IsZero() && (installed || e.now.Sub(last) < week):
		return found("hook", "last ran %s", stamp(last))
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
