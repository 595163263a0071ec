package proof

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/project"
)

var taskID = regexp.MustCompile(`\bT-\d+\b`)

// mention is a commit whose subject names a task.
type mention struct{ task, commit string }

// compareTasks reports where tasks.md and the commits disagree about what is done.
func (r *Report) compareTasks(dir string) {
	var tasks []Item
	for _, feature := range r.Features {
		tasks = append(tasks, feature.tasks...)
	}
	if len(tasks) == 0 {
		return
	}
	committed := map[string]bool{}
	for _, m := range mentions(dir) {
		if committed[m.task] {
			continue
		}
		committed[m.task] = true
		at := slices.IndexFunc(tasks, func(task Item) bool { return task.ID == m.task })
		if at < 0 {
			r.problem(dir, 0, "commit %s names %s, which no tasks.md has", m.commit, m.task)
		} else if task := tasks[at]; task.State != taskDone {
			r.problem(task.File, task.Line, "%s is not marked done, but commit %s names it", m.task, m.commit)
		}
	}
	for _, task := range tasks {
		if task.State == taskDone && !committed[task.ID] {
			r.problem(task.File, task.Line, "%s is marked done, but no commit names it", task.ID)
		}
	}
}

// mentions lists the newest first.
func mentions(dir string) []mention {
	log, _ := project.Git(dir, "log", "--format=%h %s") // with no repository, no task has its commit
	var all []mention
	for line := range strings.Lines(string(log)) {
		commit, subject, _ := strings.Cut(line, " ")
		for _, id := range taskID.FindAllString(subject, -1) {
			all = append(all, mention{task: id, commit: commit})
		}
	}
	return all
}
