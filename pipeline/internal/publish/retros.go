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
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/redact"
	"jardim/internal/setup/config"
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
	name := fmt.Sprintf("%s_%s_%08x.md", cmp.Or(first.Date, today), slug(first.Project), text.Hash(retro.File)>>32)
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

// RedactRetros goes over the saved retros once for each version of the redaction.
func RedactRetros(dirs config.Dirs, version int) error {
	mark := dirs.InData(retroFolder, fmt.Sprintf(".redacao-%d", version))
	retros, _ := os.ReadDir(dirs.InData(retroFolder)) // there may be none
	if len(retros) == 0 || fsx.IsFile(mark) {
		return nil
	}
	for _, retro := range retros {
		if err := redactFile(dirs.InData(retroFolder, retro.Name())); err != nil {
			return err
		}
	}
	return fsx.Write(mark, nil, fsx.Private)
}

func redactFile(path string) error {
	content, err := fsx.Read(path)
	clean := redact.Text(string(content))
	if err != nil || clean == string(content) {
		return err
	}
	return fsx.Write(path, []byte(clean), fsx.Private)
}
