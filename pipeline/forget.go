package pipeline

import (
	"errors"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/condition"
	"jardim/pipeline/internal/cache"
	"jardim/pipeline/internal/consult"
	"jardim/pipeline/internal/crawl"
	"jardim/pipeline/internal/gather"
	"jardim/pipeline/internal/history"
	"jardim/pipeline/internal/publish"
)

// Forgetting selects stored evidence: a project's, that from before a day, or both at once.
type Forgetting struct{ Project, Before string }

// Loss is how much would be deleted.
type Loss struct {
	Records, Commands, Sources int
	// Off are the rules that were learned only in the forgotten project, and are switched off with it.
	// Left are the others that were learned there too.
	Off, Left []string
}

// Forget deletes stored evidence if confirm accepts the loss. Only hashes
// remain, so that reading the same files again does not bring it back.
func (g *Garden) Forget(which Forgetting, confirm func(Loss) bool) error {
	last, err := g.lastRun()
	if err != nil {
		return err
	}
	past, err := g.openHistory()
	if err != nil {
		return err
	}
	defer past.Close()

	layout := g.layoutOf(Scope{Roots: slices.Concat(last.Roots, g.Settings.Roots)})
	sources, names := which.sourcesIn(past.Sources, layout)
	selection := past.Select(history.Choice{
		Sources:   sources,
		ByProject: which.Project != "",
		IsOld:     which.isOld,
		Today:     g.Today,
		Layout:    layout,
	})
	loss := Loss{Records: selection.Records, Commands: selection.Commands, Sources: selection.Sources}
	if which.Project != "" {
		loss.Off, loss.Left = g.rulesLearnedIn(names, which.Before == "")
	}
	if agreed := confirm(loss); !agreed || selection.Sources == 0 {
		return nil
	}
	for _, id := range loss.Off {
		if err := (approval.Proposals{Dirs: g.Dirs}).Switch(id, false); err != nil {
			return err
		}
	}
	// The same evidence is in the hook's log and journals, the retros, the proposals' samples and the model's answers.
	return errors.Join(
		cache.Cache{Dirs: g.Dirs}.Clear(),
		past.Forget(selection),
		consult.Answers{Dirs: g.Dirs}.Keep(which.leftOf(past.Sources, names)),
		hooklog.Forget(g.Dirs, func(entry hooklog.Entry) bool { return which.selects(entry, layout) }),
		condition.ForgetJournals(g.Dirs),
		publish.ForgetRetros(g.Dirs, project.Name(which.Project), which.isOld),
		approval.Proposals{Dirs: g.Dirs}.Clear(),
	)
}

// leftOf returns what some sources hold. names are the forgotten project's.
func (f Forgetting) leftOf(sources []*record.Source, names []string) consult.Left {
	left := consult.Left{Records: map[string]bool{}, Messages: gather.Messages(sources)}
	for _, src := range sources {
		for i := range src.Records {
			left.Records[src.Records[i].ID] = true
		}
	}
	left.IsForgotten = func(folder string) bool {
		name := project.Name(folder)
		return f.Project != "" && (folder == fsx.Abs(f.Project) || name == f.Project || slices.Contains(names, name))
	}
	return left
}

func (f Forgetting) isOld(date string) bool { return f.Before == "" || date != "" && date < f.Before }

// sourcesIn picks the project's sources, and says what runs call it. The user may name it, or give its folder.
func (f Forgetting) sourcesIn(all []*record.Source, layout *crawl.Layout) (picked []*record.Source, names []string) {
	if f.Project == "" {
		return all, nil
	}
	for i, name := range layout.ProjectsOf(all).Names {
		if name == f.Project || layout.ProjectOf(all[i]) == fsx.Abs(f.Project) {
			picked, names = append(picked, all[i]), append(names, name)
		}
	}
	return picked, slices.Compact(names)
}

// rulesLearnedIn returns the active rules that come only from some projects, and those that also come from others.
// Unless whole is true, some of the evidence stays, and so does every rule.
func (g *Garden) rulesLearnedIn(projects []string, whole bool) (off, left []string) {
	isForgotten := func(name string) bool { return slices.Contains(projects, name) }
	all, _ := rules.Load(g.Dirs) // a rule that cannot be read is not active
	for _, rule := range all {
		switch others := without(rule.Learned, isForgotten); {
		case rule.Off || len(others) == len(rule.Learned):
		case whole && len(others) == 0:
			off = append(off, rule.ID)
		default:
			left = append(left, rule.ID)
		}
	}
	return off, left
}

func (f Forgetting) selects(entry hooklog.Entry, layout *crawl.Layout) bool {
	name := project.Name(f.Project)
	folder := layout.ProjectOf(&record.Source{Meta: record.Meta{Agent: entry.Agent, Cwd: entry.Cwd}})
	return f.isOld(record.Day(entry.Time.Unix())) && (name == "" || project.Name(folder) == name)
}
