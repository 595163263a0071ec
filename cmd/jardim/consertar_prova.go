package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/verify/proof"
	"jardim/pipeline"
)

func (c *console) trial(garden *pipeline.Garden, f *fixFlags) proof.Trial {
	return proof.Trial{Dirs: garden.Dirs, Today: garden.Today, Limit: f.limit, Output: c.Stderr}
}

// untilInterrupted ends a command that jardim started, if jardim is interrupted.
func untilInterrupted() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

func (c *console) tryCheck(garden *pipeline.Garden, f *fixFlags, id string, hasRung bool) error {
	if strings.TrimSpace(f.check) == "" || hasRung && f.rung.value < record.Test {
		return usage("--prova takes a command, and --degrau one of teste, sonda, gancho or arquitetura")
	}
	found, err := garden.Groups()
	if err != nil {
		return err
	}
	g, err := found.Find(id)
	if err != nil {
		return err
	}
	attempt, err := garden.FixHere(found, g, f.project)
	if err != nil {
		return err
	}
	attempt.Command, attempt.Rung, attempt.HasRung = f.check, max(f.rung.value, record.Test), hasRung
	for _, file := range f.freeze {
		attempt.Freeze = append(attempt.Freeze, fsx.Abs(file))
	}
	ctx, stop := untilInterrupted()
	defer stop()
	fix, verdict, err := c.trial(garden, f).Try(ctx, attempt)
	if err != nil {
		return err
	}
	c.tellVerdict(fix, verdict)
	if fix.Project == "" {
		c.Warn("this folder is in no project that had %s, so all stay open; --projeto names one", g.ID)
	}
	switch verdict {
	case proof.SeenRed:
		return nil
	case proof.SeenGreen:
		return c.afterProof(garden, g.ID)
	}
	return errVerdict
}

// afterProof leaves the retirement of reminders for the review, and names the projects that are still open.
func (c *console) afterProof(garden *pipeline.Garden, id string) error {
	found, err := garden.OfferLatest()
	if err != nil {
		return err
	}
	g, err := found.Find(id)
	if err == nil && !g.IsCured() {
		c.tell("fix.open", text.Line(strings.Join(openAndTold(found, g.OpenProjects()), ", ")))
	}
	return err
}

// openAndTold hides the names of withheld projects, since an agent may be reading.
func openAndTold(found *snapshot.Snapshot, projects []string) []string {
	for i, name := range projects {
		if found.Withheld[name] {
			projects[i] = "…"
		}
	}
	return slices.Compact(projects)
}

func (c *console) tellVerdict(fix *proof.Fix, verdict proof.Verdict) {
	files := fix.Files()
	if verdict == proof.Weakened {
		files = fix.Changed()
	}
	c.tell("fix."+string(verdict), fix.Group, fix.Rung, text.Line(strings.Join(files, ", ")))
	switch {
	case verdict == proof.SeenRed && len(files) == 0:
		c.tell("fix.frozen-none")
	case verdict == proof.SeenRed:
		c.tell("fix.frozen", text.Line(strings.Join(files, ", ")))
	}
}

// checkAgain runs the stored checks of a group, or of all. An agent may have stored them, so it asks first.
func (c *console) checkAgain(garden *pipeline.Garden, f *fixFlags, id string) error {
	fixes, err := garden.StoredFixes(id)
	if err != nil {
		return err
	}
	if len(fixes) == 0 {
		c.tell("fix.none")
		return nil
	}
	for _, fix := range fixes {
		c.say("%s  %s\n  $ %s", fix.Group, text.Line(fix.Dir), strconv.Quote(fix.Command))
	}
	if !f.yes && !c.session.Confirm("fix.run-them", len(fixes)) {
		return errors.New("no check was run; answer yes, or give --sim")
	}
	ctx, stop := untilInterrupted()
	defer stop()
	var outcome error
	for _, fix := range fixes {
		verdict, err := c.trial(garden, f).Again(ctx, fix)
		if ctx.Err() != nil {
			return err
		}
		if err != nil {
			c.Warn("%s in %s: %v", fix.Group, fix.Dir, err)
		} else {
			c.tellVerdict(fix, verdict)
		}
		if verdict != proof.SeenGreen {
			outcome = errVerdict
		}
	}
	return outcome
}
