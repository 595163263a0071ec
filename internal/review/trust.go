package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/rules"
	"jardim/internal/rules/team"
	"jardim/internal/rules/trust"
)

// repository is the one that a folder is in, with the version that the user trusts.
type repository struct {
	trust.Repository
	checkout string
	accepted team.Version
}

func (s *Session) repositoryAt(folder string) (repo repository, err error) {
	list, err := trust.Read(s.garden.Dirs)
	if err != nil {
		return repo, err
	}
	repo.Repository, repo.checkout = list.At(folder)
	if repo.checkout == "" {
		return repo, fmt.Errorf("%s is in no git repository", folder)
	}
	repo.accepted, err = team.Trusted(s.garden.Dirs, repo.Repository)
	return repo, err
}

// keep makes a version the one that acts.
func (s *Session) keep(repo trust.Repository, version team.Version) error {
	return s.record(trusted, []string{repo.Path}, func() error {
		kept, err := team.Keep(s.garden.Dirs, repo, version)
		if err != nil {
			return err
		}
		return s.proposals().Trust(kept)
	})
}

// Trust shows what a repository's file has that the user has not accepted, and asks unless agreed is set. What is
// trusted is what was shown, whatever becomes of the file meanwhile. It reports whether the file is now trusted.
func (s *Session) Trust(folder string, agreed bool) (bool, error) {
	repo, err := s.repositoryAt(folder)
	if err != nil {
		return false, err
	}
	shared, err := team.Read(repo.checkout)
	if err != nil {
		return false, err
	}
	if shared.Digest == "" && repo.Copy == "" {
		return false, fmt.Errorf("%s has no %s; `jardim ganchos compartilhar` writes it", repo.checkout, team.File)
	}
	for _, skipped := range shared.Skipped {
		s.Warn("%v", skipped)
	}
	changes := team.Changes(repo.accepted, shared.Version, repo.Path, s.garden.Language())
	for _, line := range changes {
		s.Say(line)
	}
	if len(changes) > 0 && !agreed && !s.Confirm("trust.ask", text.Line(repo.Path)) {
		s.tell("review.unchanged")
		return false, nil
	}
	if len(changes) == 0 {
		s.tell("trust.same")
	}
	repo.Seen = shared.Digest
	if err := s.keep(repo.Repository, shared.Version); err != nil {
		return false, err
	}
	s.tell("trust.done", text.Line(repo.Path), len(shared.Rules), len(shared.Gates))
	s.remindToInstall(repo.checkout)
	return true, nil
}

// Distrust stops all of a repository's rules and gates. The folder may be gone.
func (s *Session) Distrust(folder string) error {
	repo, _ := trust.Of(folder)
	path := cmp.Or(repo.Path, fsx.Real(folder))
	if err := s.record(trusted, []string{path}, func() error { return s.proposals().Distrust(path) }); err != nil {
		return err
	}
	s.tell("trust.removed", text.Line(path))
	return nil
}

// Share writes some of the user's rules, and the user's gates there, into the repository that a folder is in. The
// user then trusts those entries, and no more of the file than before.
func (s *Session) Share(folder string, ids []string) error {
	repo, err := s.repositoryAt(folder)
	if err != nil {
		return err
	}
	export, err := s.export(repo.Path, ids)
	if err != nil {
		return err
	}
	before := team.Digest(repo.checkout)
	if err := team.Write(repo.checkout, export); err != nil {
		return err
	}
	if before == repo.Seen {
		repo.Seen = team.Digest(repo.checkout)
	}
	for _, line := range team.Entries(export, repo.Path, s.garden.Language()) {
		s.Say(line)
	}
	s.tell("share.done", text.Line(team.PathIn(repo.checkout)))
	if project.FirstIgnored(repo.checkout, []string{team.File}) != "" {
		s.Warn("git ignores %s, so it will reach nobody", team.File)
	}
	if err := s.keep(repo.Repository, repo.accepted.With(export, repo.checkout)); err != nil {
		s.Warn("your own trust in the file was not saved: %v", err) // as in a sandbox; the user's rules act anyway
	}
	return nil
}

// export takes a gate's name among the ids, though the gates go in any case.
func (s *Session) export(repository string, ids []string) (team.Version, error) {
	export := team.Export{Repository: repository, Home: s.garden.Dirs.Home}
	gates, err := gate.Load(s.garden.Dirs)
	if err != nil {
		return team.Version{}, err
	}
	for _, g := range gates {
		if err := export.AddGate(g); err != nil {
			s.Warn("%v", err)
		}
	}
	own, _ := rules.Load(s.garden.Dirs) // a rule that cannot be read is not found
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		at := slices.IndexFunc(own, func(rule *rules.Compiled) bool { return rule.ID == id && !rule.Off })
		isGate := func(g protection.Gate) bool { return id == g.ID() || id == string(g.Kind) }
		switch {
		case at >= 0 && own[at].File == "":
			err = fmt.Errorf("%s is built in, so everyone has it", id)
		case at >= 0:
			err = export.AddRule(own[at])
		case !slices.ContainsFunc(export.Gates, isGate):
			err = fmt.Errorf("you have no active rule with the id %q; `jardim ganchos listar` shows them", id)
		}
		if err != nil {
			return team.Version{}, err
		}
	}
	if len(export.Rules)+len(export.Gates) == 0 {
		return team.Version{}, errors.New("give the ID of a rule: this repository has no gate to share")
	}
	return export.Version, nil
}

// switchSharedGatesOff adds, to the gates that were removed, those of that kind in the project's repository.
func (s *Session) switchSharedGatesOff(g protection.Gate, removed []protection.Gate) ([]protection.Gate, error) {
	list, err := trust.Read(s.garden.Dirs)
	repo, _ := list.At(g.Project)
	shared := slices.DeleteFunc(repo.ActiveGates(), func(other protection.Gate) bool { return other.Kind != g.Kind })
	if len(shared) == 0 {
		return removed, err
	}
	return append(removed, shared...), s.proposals().SwitchShared(repo.Path, g.ID(), false)
}
