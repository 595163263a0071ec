package effect

import (
	"cmp"
	"slices"

	"jardim/internal/agent"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// coverage says where the hook is installed, and reads each settings file once.
type coverage struct {
	folders   map[string]string
	installed func(agent, folder string) bool
	known     map[site]bool
}

type site struct{ agent, folder string }

func newCoverage(folders map[string]string, installed func(agent, folder string) bool) coverage {
	return coverage{folders: folders, installed: installed, known: map[site]bool{}}
}

func (c coverage) at(s site) bool {
	if _, asked := c.known[s]; !asked {
		c.known[s] = c.installed(s.agent, s.folder)
	}
	return c.known[s]
}

// covers is true if the hook runs for this agent in this project. A lesson names no agent, so any will do.
func (c coverage) covers(name, project string) bool {
	if name == "" {
		return slices.ContainsFunc(agent.Names(), func(name string) bool { return c.covers(name, project) })
	}
	return c.at(site{agent: name, folder: c.folders[project]})
}

func (c coverage) anywhere() bool {
	for project := range c.folders {
		if c.covers("", project) {
			return true
		}
	}
	return c.covers("", "")
}

// inUseDays is how long after its last work an agent is still taken to be in use.
const inUseDays = 90

// sitesWithoutHook returns the folders, by agent, in which one has lately worked and does not run the hook.
func (w Watch) sitesWithoutHook(hook coverage) map[string][]string {
	from := record.ParseDay(record.AddDays(w.Today, -inUseDays)).Unix()
	bare := map[string][]string{}
	seen := map[site]bool{}
	note := func(name, project string, at int64) {
		if s := (site{name, project}); name != "" && (at == 0 || at >= from) && !seen[s] {
			seen[s] = true
			if !hook.covers(name, project) {
				bare[name] = append(bare[name], cmp.Or(w.Folders[project], project))
			}
		}
	}
	for i := range w.Commands {
		if c := &w.Commands[i]; i+1 == len(w.Commands) || w.Commands[i+1].File != c.File { // a transcript's last
			note(c.Agent, c.Project, c.Time)
		}
	}
	for _, g := range w.Groups {
		for _, o := range g.Occurrences {
			note(o.Record.Agent, o.Record.Project, o.Record.Time)
		}
	}
	return bare
}

func agentsInReach(rule *rules.Compiled, folders map[string][]string) []string {
	isElsewhere := func(name string) bool { return !slices.ContainsFunc(folders[name], rule.InScope) }
	return slices.DeleteFunc(agent.Names(), isElsewhere)
}
