package effect

import (
	"slices"

	"jardim/internal/agent"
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
	return c.at(site{agent: name}) || c.at(site{agent: name, folder: c.folders[project]})
}

func (c coverage) anywhere() bool {
	for project := range c.folders {
		if c.covers("", project) {
			return true
		}
	}
	return c.covers("", "")
}
