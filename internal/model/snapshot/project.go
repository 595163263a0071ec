package snapshot

import "jardim/internal/model/group"

// Project is one project's part of a snapshot, and what it could learn from the others.
type Project struct {
	// Snapshot holds the project's groups with all their records, and the rules, gates and proposals that apply in it.
	*Snapshot
	Name    string
	Lessons []ToolLesson
}

// ToolLesson is another project's mistake with a tool that this one uses.
type ToolLesson struct {
	Tool  string
	Group *group.Group
}
