package proof

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/project"
)

var taskID = regexp.MustCompile(`\bT-\d+\b`)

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
	log, _ := project.Git(dir, "log", "--format=%h %s") // outside a repository, no task has a commit
	for line := range strings.Lines(string(log)) {
		commit, subject, _ := strings.Cut(line, " ")
		for _, id := range taskID.FindAllString(subject, -1) {
			if committed[id] {
				continue // only the newest commit is reported
			}
			committed[id] = true
			at := slices.IndexFunc(tasks, func(task Item) bool { return task.ID == id })
			if at < 0 {
				r.problem(dir, 0, "commit %s names %s, which no tasks.md has", commit, id)
			} else if task := tasks[at]; task.State != taskDone {
				r.problem(task.File, task.Line, "%s is not marked done, but commit %s names it", id, commit)
			}
		}
	}
	for _, task := range tasks {
		if task.State == taskDone && !committed[task.ID] {
			r.problem(task.File, task.Line, "%s is marked done, but no commit names it", task.ID)
		}
	}
}
