package team

import (
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/rules/trust"
)

// Trusted returns the version that the user has accepted for a repository. It is empty if there is none.
func Trusted(dirs config.Dirs, repo trust.Repository) (v Version, err error) {
	if repo.Copy == "" {
		return v, nil
	}
	v.Gates = slices.Clone(repo.Gates)
	err = datafile.ReadJSON(repo.CopyFile(dirs), &v.Rules)
	return v, err
}

// Keep writes the copy of a version, and returns the repository's entry for it. Earlier copies stay, for desfazer.
func Keep(dirs config.Dirs, repo trust.Repository, v Version) (trust.Repository, error) {
	content := encode(v.ruleEntries())
	repo.Copy, repo.Gates = text.ID(16, repo.Path, string(content)), v.Gates
	return repo, fsx.Write(repo.CopyFile(dirs), content, fsx.Private)
}
