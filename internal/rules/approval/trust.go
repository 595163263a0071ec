package approval

import (
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
	"jardim/internal/rules/trust"
)

// Trust stores a repository's entry, in the place of any that it had.
func (d Proposals) Trust(repo trust.Repository) error {
	return d.editFile(trust.File, func(doc *datafile.Document) error {
		if old := lastWithID(doc, repo.Path); exists(old) {
			return doc.Replace(old, string(encoded(repo)))
		}
		return datafile.Add(doc, repo)
	})
}

// Distrust removes a repository's entry.
func (d Proposals) Distrust(path string) error {
	return d.editFile(trust.File, removeAll(map[string]bool{path: true}))
}

// SwitchShared turns a rule or a gate of a trusted repository on or off, for this user.
func (d Proposals) SwitchShared(repository, id string, on bool) error {
	trusted, err := trust.Read(d.Dirs)
	at := slices.IndexFunc(trusted, func(repo trust.Repository) bool { return repo.Path == repository })
	if at < 0 {
		return err
	}
	repo := trusted[at]
	repo.Off = slices.DeleteFunc(repo.Off, func(off string) bool { return off == id })
	if !on {
		repo.Off = append(repo.Off, id)
	}
	return d.Trust(repo)
}

// Named returns the rules that an id stands for in a folder: that of the folder's repository, or else the user's, each
// with its copies. With neither, they are those of the other trusted repositories.
func (d Proposals) Named(id, folder string) (named []*protection.Rule) {
	all, _ := rules.LoadAll(d.Dirs) // the commands that list rules report the faults
	for _, rule := range all {
		if rule.ID == id {
			named = append(named, &rule.Rule)
		}
	}
	here, _ := trust.Of(folder)
	for _, repository := range []string{here.Path, ""} {
		at := slices.IndexFunc(named, func(rule *protection.Rule) bool { return rule.Repository == repository })
		if at >= 0 {
			nearest := named[at]
			return slices.DeleteFunc(named, func(rule *protection.Rule) bool {
				return rule != nearest && !rule.IsCopyOf(nearest) && !nearest.IsCopyOf(rule)
			})
		}
	}
	return named
}

// RuleToApprove returns the rule that approving an id turns back on, or nil if the id is a proposal's. A repository's
// rule does not hide a proposal with its id, unless it is off.
func (d Proposals) RuleToApprove(id, folder string) *protection.Rule {
	named := d.Named(id, folder)
	_, notProposed := d.Find(id)
	if len(named) == 0 || notProposed == nil && d.Rule(id) == nil && !named[0].Off {
		return nil
	}
	return named[0]
}
