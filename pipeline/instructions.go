package pipeline

import (
	"cmp"
	"errors"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/propose"
	"jardim/internal/rules/replay"
	"jardim/pipeline/internal/breach"
	"jardim/pipeline/internal/gather"
)

// Instructions is what some projects' instruction files say that a hook could enforce.
type Instructions struct {
	Lines    []Instruction `json:"instrucoes"`
	Files    int           `json:"arquivos"` // the instruction files found
	Sessions int           `json:"sessoes"`  // the stored sessions
}

// Instruction is one such line, with the rules drafted for it.
type Instruction struct {
	File   string            `json:"arquivo"`
	Line   int               `json:"linha"`
	Text   string            `json:"texto"`
	Broken int               `json:"quebrada"` // the stored sessions with a call that its rules match
	Rules  []protection.Rule `json:"regras"`
	// Decided holds the ids of those that the user has approved or rejected.
	Decided []string `json:"decididas,omitempty"`
}

// Instructions reads the instruction files in some folders, each a project or a folder of
// projects, and leaves their rules for the user to decide on. With no folder it takes the
// last run's roots, or the config's, or the current project.
func (g *Garden) Instructions(dirs []string) (Instructions, error) {
	roots, err := g.instructionRoots(dirs)
	if err != nil {
		return Instructions{}, err
	}
	files := g.instructionFiles(roots)
	frame := g.frame("", nil)
	read := breach.Read(files, frame.Language)
	lines := breach.Sound(read.Enforceable, frame.Wrappers)

	past, err := g.openHistory()
	if err != nil {
		return Instructions{}, err
	}
	defer past.Close()
	for _, warning := range slices.Concat(read.Warnings, past.Warnings()) {
		g.printWarning(warning)
	}
	layout := g.layoutOf(Scope{Roots: roots})
	evidence := gather.From(past.Sources, layout, g.Today)
	evidence.Opinions, err = g.opinions()
	if err != nil {
		return Instructions{}, err
	}
	lines = withModelsDrafts(lines, read.All, propose.For(frame, evidence.Evidence, &replay.Cache{}))
	breach.Find(lines, breach.CallsOf(evidence, frame.Wrappers), frame.Wrappers)

	if err := g.offerInstructions(roots, lines, evidence.Read.Sessions); err != nil {
		return Instructions{}, err
	}
	listed, err := g.listInstructions(lines)
	return Instructions{Lines: listed, Files: len(files), Sessions: evidence.Read.Sessions}, err
}

// withModelsDrafts adds the lines for which the user's model wrote a rule that passes its proof.
func withModelsDrafts(lines []breach.Line, all []*record.Instruction, proposer propose.Proposer) []breach.Line {
	for _, instruction := range all {
		line := breach.Line{Instruction: instruction}
		for _, proposal := range proposer.Proven(proposer.OfLine(instruction)) {
			line.Drafts = append(line.Drafts, &breach.Draft{Compiled: rules.Compile(proposal.Rule)})
		}
		if line.Drafts != nil {
			lines = append(lines, line)
		}
	}
	slices.SortStableFunc(lines, func(a, b breach.Line) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return lines
}

func (g *Garden) instructionRoots(dirs []string) ([]string, error) {
	if len(dirs) > 0 {
		return folders("folder", dirs)
	}
	last, err := g.lastRun()
	if err != nil {
		return nil, err
	}
	if roots := slices.DeleteFunc(last.Roots, func(root string) bool { return !fsx.IsDir(root) }); len(roots) > 0 {
		return roots, nil
	}
	if len(g.Settings.Roots) > 0 {
		return folders("root", g.Settings.Roots)
	}
	return []string{project.Root(fsx.Abs("."))}, nil
}

func (g *Garden) instructionFiles(roots []string) []string {
	found := g.layoutOf(Scope{Roots: roots, NoSessions: true}).Crawl()
	for _, warning := range found.Warnings {
		g.printWarning(warning)
	}
	return found.Instructions
}

// offerInstructions gives each root a scope, so that reading one keeps the drafts of the others.
func (g *Garden) offerInstructions(roots []string, lines []breach.Line, sessions int) error {
	for _, root := range roots {
		var proposals []protection.Proposal
		for _, line := range lines {
			if !fsx.Within(line.File, root) {
				continue
			}
			for _, draft := range line.Drafts {
				proposals = append(proposals, protection.Proposal{
					Rule:   draft.Rule,
					Title:  group.Shorten(line.Text, group.TitleLimit),
					Replay: replayOf(draft, sessions),
				})
			}
		}
		scope := "instrucoes-" + text.ID(12, fsx.Real(root))
		pending := approval.Proposals{Dirs: g.Dirs}
		if err := errors.Join(pending.Offer(scope, proposals), pending.NoteShown(scope)); err != nil {
			return err
		}
	}
	return nil
}

func replayOf(draft *breach.Draft, sessions int) protection.Replay {
	replay := protection.Replay{Sessions: breach.Sessions(draft), OfSessions: sessions, Proven: len(draft.Calls) > 0}
	for _, call := range draft.Calls {
		switch {
		case call.Tool != "":
			replay.Written++
		case call.Outcome.IsFailure():
			replay.Failed++
			replay.FailedSamples = []string{text.Cut(text.Line(call.Text), group.QuoteLimit)}
		case call.Outcome != record.Unknown:
			replay.Worked++
			replay.WorkedSamples = []string{text.Cut(text.Line(call.Text), group.QuoteLimit)}
		}
	}
	return replay
}

func (g *Garden) listInstructions(lines []breach.Line) ([]Instruction, error) {
	decided, err := approval.Proposals{Dirs: g.Dirs}.Decided()
	listed := make([]Instruction, len(lines))
	for i, line := range lines {
		broken := breach.Sessions(line.Drafts...)
		listed[i] = Instruction{File: line.File, Line: line.Line, Text: line.Text, Broken: broken}
		for _, draft := range line.Drafts {
			listed[i].Rules = append(listed[i].Rules, draft.Rule)
			if decided.Has(&draft.Rule) {
				listed[i].Decided = append(listed[i].Decided, draft.ID)
			}
		}
	}
	return listed, err
}
