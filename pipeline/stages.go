package pipeline

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"jardim/cluster"
	"jardim/extract"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/propose"
	"jardim/internal/store/decisions"
	"jardim/pipeline/internal/crawl"
	"jardim/pipeline/internal/exchange"
	"jardim/pipeline/internal/gather"
	"jardim/pipeline/internal/history"
	"jardim/pipeline/internal/publish"
)

// crawl finds the files that may hold evidence.
func (r *run) crawl() (crawl.Found, error) {
	found := r.layout.Crawl()
	r.warn(found.Warnings...)
	r.instructionFiles = found.Instructions
	if err := r.destination.RefuseInputs(found.Files); err != nil || r.output.unseen {
		return found, err
	}
	unread, err := crawl.NoticeUnreadLogs(r.garden.Dirs, r.layout.Roots, found.Documents)
	r.warn(unread...)
	return found, err
}

// extract reads the files that changed into the store, which is saved while the later stages work.
func (r *run) extract(files []crawl.File) {
	r.skipped = r.history.Update(files, history.Reader{
		Layout:    r.layout,
		Knowledge: knowledge.OrBuiltIn(r.garden.knowledge),
		Progress:  r.garden.Progress,
	})
	r.history.StartSaving()
	r.warn(r.skipped.Unread...)
	r.warnOfMoves()
	if !r.output.unseen {
		r.tidy()
	}
}

// tidy trims the hook's log, and redacts earlier reports and retros again. A failure is only a warning.
func (r *run) tidy() {
	dirs := r.garden.Dirs
	folders := []string{publish.RetroFolder(dirs), r.garden.ReportFolder("")}
	if !r.output.None {
		folders = append(folders, r.destination.Folder)
	}
	if err := errors.Join(hooklog.Tidy(dirs), publish.RedactReports(dirs, extract.Version, folders...)); err != nil {
		r.warn(text.Warning{File: dirs.Data, Message: "not tidied: " + err.Error()})
	}
}

// gather takes the evidence in the run's scope from the store and the imports.
func (r *run) gather() (gather.Gathered, error) {
	outOfScope := func(src *record.Source) bool { return !r.covers(src) }
	sources := without(r.history.Sources, outOfScope)
	decided, err := decisions.File{Dirs: r.garden.Dirs}.All()
	if err != nil {
		return gather.Gathered{}, err
	}
	found := gather.From(gather.Marked(sources, decided), r.layout, r.frame.Today)
	r.warn(found.Warnings...)
	found.Read.Foreign = r.skipped.Foreign
	found.Read.Outside = r.skipped.Outside
	found.Read.OutsideFolders = r.skipped.OutsideFolders

	for _, folder := range r.scope.Imports {
		found.Evidence, err = exchange.Import(found.Evidence, folder, r.history.Forgotten)
		if err != nil {
			return found, err
		}
	}
	found.Evidence = r.withWithheld(r.withoutLater(found.Evidence))
	found.Commands, err = r.withoutRewritten(found.Commands)
	if err != nil {
		return found, err
	}
	found.Records = cluster.WithRungs(found.Records, r.garden.knowledge)
	return found, r.settleLanguage(found)
}

// withoutRewritten makes unknown the outcome of each command that the hook corrected. Some logs keep the old command
// beside the new one's result.
func (r *run) withoutRewritten(commands []record.Command) ([]record.Command, error) {
	hits, err := r.hits()
	rewritten := map[string][]string{} // by session
	for _, hit := range hits {
		if hit.Action == string(protection.Rewrite) {
			rewritten[hit.Session] = append(rewritten[hit.Session], strings.TrimSuffix(hit.Text, "…"))
		}
	}
	if len(rewritten) == 0 {
		return commands, err
	}
	commands = slices.Clone(commands)
	for i := range commands {
		if c := &commands[i]; c.Outcome == record.Worked && text.HasAnyPrefix(c.Text, rewritten[c.Session]...) {
			c.Outcome = record.Unknown
		}
	}
	return commands, err
}

// settleLanguage finds the language that the user writes in, unless an earlier run did.
func (r *run) settleLanguage(found gather.Gathered) error {
	dirs := r.garden.Dirs
	if config.FoundLanguage(dirs) != "" {
		return nil
	}
	language := found.Language()
	if language == "" {
		return nil
	}
	r.frame.Language = cmp.Or(r.garden.Settings.Language, language)
	return config.RememberLanguage(dirs, language)
}

// withWithheld marks the projects in fora, and their records.
func (r *run) withWithheld(evidence snapshot.Evidence) snapshot.Evidence {
	entries := r.garden.Settings.Consult.Withheld
	if len(entries) == 0 {
		return evidence
	}
	folders := map[string]string{}
	for _, each := range evidence.Records {
		folders[each.Project] = "" // an imported one has no folder here
	}
	maps.Copy(folders, evidence.Folders)
	evidence.Withheld, r.inexactWithheld = r.layout.Withheld(entries, folders)
	evidence.Records = slices.Clone(evidence.Records)
	for i, each := range evidence.Records {
		if evidence.Withheld[each.Project] {
			evidence.Records[i] = new(*each)
			evidence.Records[i].Confined = true
		}
	}
	return evidence
}

// cluster groups the records, under the ids that earlier runs gave them.
func (r *run) cluster(evidence snapshot.Evidence) ([]*group.Group, error) {
	options, err := r.garden.groupingOptions(evidence.Opinions)
	if err != nil {
		return nil, err
	}
	options.Decisions = r.history.Rewordings.Extend(options.Decisions)
	options.Identities = r.history.Rewordings.Inherit(r.history.Identities)
	groups, identities := cluster.Group(evidence.Records, options)
	if r.looksBack {
		return groups, nil
	}
	return groups, r.history.SaveIdentities(identities)
}

func (g *Garden) groupingOptions(opinions group.Opinions) (cluster.Options, error) {
	decided, err := decisions.File{Dirs: g.Dirs}.All()
	return cluster.Options{
		Knowledge: g.knowledge,
		Threshold: g.Settings.Threshold,
		Decisions: decided,
		Opinions:  opinions,
	}, err
}

// propose adds, to the protections that are active, those that the user could adopt.
func (r *run) propose(
	evidence snapshot.Evidence, ranked []*group.Group, active snapshot.Protections,
) (snapshot.Protections, error) {
	decided, err := approval.Proposals{Dirs: r.garden.Dirs}.Decided()
	if err != nil {
		return active, err
	}
	proposer := propose.For(r.frame, evidence, r.replays)
	proposer.Knowledge = r.garden.knowledge
	r.proposer = proposer
	for i, guard := range active.Guards {
		active.Guards[i].Reconsidered = guard.Cause != "" && proposer.OfGuard(ranked, guard).Card != nil
	}
	active.Gated = proposer.Gated(ranked, active.Gates)
	active.Proposals = proposer.All(ranked, active, decided)
	return active, nil
}

func newSnapshot(
	frame snapshot.Frame, evidence snapshot.Evidence, ranked []*group.Group,
	protections snapshot.Protections, warnings []text.Warning,
) *snapshot.Snapshot {
	byPlace := func(a, b text.Warning) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) }
	return &snapshot.Snapshot{
		Frame:       frame,
		Evidence:    evidence,
		Protections: protections,
		Groups:      ranked,
		Recurrence:  cluster.Measure(ranked, frame.Today),
		Warnings:    slices.SortedStableFunc(slices.Values(warnings), byPlace),
	}
}

// report writes the report once its evidence is safe in the store, and leaves the proposals for the user.
func (r *run) report(result *snapshot.Snapshot) (path string, err error) {
	if err := r.history.Saved(); err != nil {
		return "", err
	}
	if !r.looksBack {
		var remembering sync.WaitGroup
		remembering.Go(func() { r.saveCache(result) })
		defer remembering.Wait()
	}

	path = r.destination.File
	if !r.output.None {
		path, err = r.destination.Write(result)
		if err != nil {
			return "", err
		}
	}
	if r.looksBack {
		return path, nil
	}
	return path, r.saveAsLatest(result)
}

// saveAsLatest leaves the proposals and the scope for the commands that follow.
func (r *run) saveAsLatest(result *snapshot.Snapshot) error {
	proposals := approval.Proposals{Dirs: r.garden.Dirs}
	if err := proposals.Offer(result.Scope, result.Proposals); err != nil {
		return err
	}
	if !r.output.Aside {
		if err := r.garden.noteReported(result); err != nil {
			return err
		}
	}
	last := lastRun{
		Scope:        r.scope,
		Date:         result.Today,
		Threshold:    r.garden.Settings.Threshold,
		Instructions: r.instructionFiles,
		Tagged:       slices.Sorted(maps.Keys(r.tagged)),
		Visited:      r.visited,
	}
	return datafile.WriteJSON(r.garden.lastRunFile(), last, fsx.Private)
}
