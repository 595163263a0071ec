package pipeline

import (
	"slices"
	"sync"

	"jardim/internal/base/fsx"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/read/instructions"
	"jardim/pipeline/internal/breach"
	"jardim/pipeline/internal/gather"
)

// checkInstructions adds a record for each call that broke a line of an instruction file, and gives a signature to each
// correction that restates a rule.
func (r *run) checkInstructions(gathered gather.Gathered) snapshot.Evidence {
	evidence := gathered.Evidence
	files := r.readInstructions(gathered)
	lines := files.Enforceable
	evidence.Lines = files.All
	all := slices.DeleteFunc(breach.Records(lines), func(b *record.Record) bool { return r.isLater(b.Date) })
	isNew := map[string]bool{}
	for _, b := range all {
		isNew[b.ID] = true
	}
	for _, old := range breach.Restated(evidence.Records, lines, evidence.Folders) {
		if !isNew[old.ID] { // an import may hold the same breach
			all = append(all, old)
		}
	}
	slices.SortStableFunc(all, gather.ByPlace)
	evidence.Records = all
	return evidence
}

// readInstructions reads only the files of folders that an agent worked in, unless the run wants all.
func (r *run) readInstructions(gathered gather.Gathered) breach.Files {
	calls := sync.OnceValue(func() breach.Calls { return breach.CallsOf(gathered, r.frame.Wrappers) })

	files := slices.DeleteFunc(slices.Clone(r.instructionFiles), func(file string) bool {
		return !fsx.IsFile(file) || !r.readsAllLines && !calls().AnyIn(project.Root(instructions.FolderOf(file)))
	})
	for _, folder := range gathered.WorkedIn {
		if !r.layout.InRoot(folder) && folder != r.garden.Dirs.Home {
			isRefused := func(file string) bool { return project.CheckRead(file) != nil }
			files = append(files, slices.DeleteFunc(instructions.FilesOf(folder), isRefused)...)
		}
	}
	read := breach.Read(files, r.frame.Language)
	r.warn(read.Warnings...)
	if len(read.Enforceable) > 0 {
		breach.Find(read.Enforceable, calls(), r.frame.Wrappers)
	}
	return read
}
