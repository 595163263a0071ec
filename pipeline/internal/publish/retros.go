package publish

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/report"
)

// A saved retro is named DATE_PROJECT_HASH.md, so that it can be forgotten without being read.
const retroFolder = "retros"

// KeepRetro saves a session's review in the data folder, if it has a correction or a repeated error.
func KeepRetro(dirs config.Dirs, retro *snapshot.Retro, today string) error {
	worthKeeping := func(f snapshot.Finding) bool { return f.Records[0].Kind != record.Deviation }
	if !slices.ContainsFunc(retro.Findings, worthKeeping) {
		return nil
	}
	first := retro.Findings[0].Records[0]
	name := fmt.Sprintf("%s_%s_%s.md", cmp.Or(first.Date, today), slug(first.Project), text.ID(8, retro.File))
	return fsx.Write(dirs.InData(retroFolder, name), report.Retro(retro, true), fsx.Private)
}

// ForgetRetros deletes the old saved retros of one project, or with "" of all.
func ForgetRetros(dirs config.Dirs, project string, isOld func(date string) bool) error {
	retros, _ := os.ReadDir(dirs.InData(retroFolder)) // there may be none
	var failures []error
	for _, retro := range retros {
		parts := strings.Split(retro.Name(), "_")
		if len(parts) == 3 && isOld(parts[0]) && (project == "" || parts[1] == slug(project)) {
			failures = append(failures, os.Remove(dirs.InData(retroFolder, retro.Name())))
		}
	}
	return errors.Join(failures...)
}

func slug(name string) string { return strings.Join(text.Words(name), "-") }

// RetroFolder returns where the saved retros are.
func RetroFolder(dirs config.Dirs) string { return dirs.InData(retroFolder) }
