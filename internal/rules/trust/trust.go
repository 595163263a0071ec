// Package trust lists the repositories whose shared rules and gates the user has accepted. What acts is the copy that
// was made at the user's yes, and never the file in the repository.
package trust

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/project"
)

// In the config folder.
const (
	File         = "confiados.json"
	copiesFolder = "confiados"
)

// Repository is one entry of the list. The keys are stored.
type Repository struct {
	Path string `json:"id"` // of the main checkout
	// Remote is a digest of its first remote, so that another clone in the same folder does not inherit the trust.
	Remote string `json:"remoto,omitempty"`
	Seen   string `json:"arquivo"` // the digest of the repository's file that the user last saw
	Copy   string `json:"copia"`   // names the copy of its rules

	Gates []protection.Gate `json:"portoes,omitempty"`    // each with its folder from the root
	Off   []string          `json:"desligadas,omitempty"` // the ids that the user switched off
}

// Of returns a new entry for the repository that holds a folder, and the checkout that the folder is in. The checkout
// is "" outside a repository.
func Of(folder string) (repo Repository, checkout string) {
	checkout, main := project.Repository(folder, "")
	if home, _ := os.UserHomeDir(); checkout == "" || checkout == home {
		return repo, ""
	}
	repo.Path = fsx.Real(main)
	repo.Remote = remoteOf(repo.Path)
	return repo, checkout
}

func remoteOf(main string) string {
	remotes := project.Remotes(main)
	if len(remotes) == 0 {
		return ""
	}
	return text.ID(16, remotes[0])
}

// Holds is false once another repository has taken the folder. A repository may gain its first remote.
func (r Repository) Holds() bool { return r.Remote == "" || r.Remote == remoteOf(r.Path) }

// CopyFile returns the path of the trusted rules.
func (r Repository) CopyFile(dirs config.Dirs) string {
	return filepath.Join(dirs.InConfig(copiesFolder), filepath.Base(r.Copy)+".json")
}

// ActiveGates returns the gates that the user has not switched off, each with its folder on this machine.
func (r Repository) ActiveGates() (active []protection.Gate) {
	for _, g := range r.Gates {
		if !slices.Contains(r.Off, g.ID()) {
			g.Project, g.Repository = filepath.Join(r.Path, g.Project), r.Path
			active = append(active, g)
		}
	}
	return active
}

// List is the repositories that the user trusts.
type List []Repository

// Read returns the list. It scans the file by hand, since the hook reads it before every call.
func Read(dirs config.Dirs) (list List, err error) {
	path := dirs.InConfig(File)
	data, err := fsx.Read(path)
	if errors.Is(err, fs.ErrNotExist) || dirs.Config == os.DevNull {
		return nil, nil
	}
	s := jsonscan.New(bytes.TrimSpace(data))
	s.Array(func() {
		repo, fault := readEntry(&s)
		list, err = append(list, repo), cmp.Or(err, fault)
	})
	if err != nil || s.Failed() || list == nil {
		list = nil
		err = datafile.ReadJSON(path, &list) // it knows every encoding, and names the line of a fault
	}
	return list, err
}

func readEntry(s *jsonscan.Scanner) (repo Repository, err error) {
	s.Object(func(key []byte) {
		switch value := s.Value(); string(key) {
		case "id":
			repo.Path = value.Text()
		case "remoto":
			repo.Remote = value.Text()
		case "arquivo":
			repo.Seen = value.Text()
		case "copia":
			repo.Copy = value.Text()
		case "desligadas":
			repo.Off = value.Texts()
		case "portoes":
			err = json.Unmarshal(value, &repo.Gates)
		}
	})
	return repo, err
}

// At returns the entry of the repository that holds a folder, with today's remote. If the user does not trust it, the
// entry is a new one, with no Copy.
func (l List) At(folder string) (repo Repository, checkout string) {
	repo, checkout = Of(folder)
	for _, listed := range l {
		if checkout != "" && listed.Path == repo.Path && (listed.Remote == "" || listed.Remote == repo.Remote) {
			listed.Remote = repo.Remote
			return listed, checkout
		}
	}
	return repo, checkout
}

// In returns the trusted repositories that hold any of some folders.
func (l List) In(folders []string) (found List) {
	for _, folder := range folders {
		repo, _ := l.At(folder)
		isThis := func(other Repository) bool { return other.Path == repo.Path }
		if repo.Copy != "" && !slices.ContainsFunc(found, isThis) {
			found = append(found, repo)
		}
	}
	return found
}
