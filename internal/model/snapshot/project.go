package snapshot

import "jardim/internal/model/group"

// Project is one project's part of a snapshot, and what it could learn from the others.
type Project struct {
	// Snapshot holds only its groups, whole, and the rules, gates and proposals that reach it.
	*Snapshot
	Name    string
	Lessons []ToolLesson
}

// ToolLesson is another project's mistake with a tool that this one uses.
type ToolLesson struct {
	Tool  string
	Group *group.Group
}
