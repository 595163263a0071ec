package pipeline

import (
	"slices"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/consult"
)

// unread says how much no model has read, and names the command that has it read.
func (g *Garden) unread(found *snapshot.Snapshot) snapshot.Unread {
	unread := snapshot.Unread{Command: "jardim consultar"}
	unread.Messages, unread.Lessons = consult.Unread(found)
	if g.Settings.Consult.Model == "" {
		unread.Command += " --com " + g.likeliestModel(found)
	}
	return unread
}

// likeliestModel returns the agent that the user types to most, of those that can be consulted. Failing that, it is
// one that has a folder here.
func (g *Garden) likeliestModel(found *snapshot.Snapshot) string {
	uses := map[string]int{}
	for _, a := range agent.All() {
		if fsx.IsDir(config.AgentFolder(g.Dirs, a)) {
			uses[a.Name()]++
		}
	}
	for i := range found.Messages {
		uses[found.Messages[i].Agent]++
	}
	best := slices.MaxFunc(agent.Consultants(), func(a, b string) int { return uses[a] - uses[b] })
	if uses[best] == 0 {
		return "COMMAND"
	}
	return best
}
