package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/hook"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
	"jardim/report"
)

type runFlags struct {
	settings
	scope             pipeline.Scope
	output            pipeline.Output
	sil, project      string
	asJSON, scheduled bool
	background        bool
	isFirst           bool // there has been no run before
}

func (c *console) run() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:     "run",
		Short:   "Read lessons and transcripts, and write the weekly report",
		Example: "  jardim run --raiz ~/projetos --html",
		Args:    cobra.NoArgs,
		RunE: does(func([]string) error {
			if f.background {
				return c.inBackground(&f)
			}
			err := c.weekly(&f)
			if dirs, noDirs := config.FindDirs(); f.scheduled && noDirs == nil {
				return errors.Join(err, deploy.NoteRun(dirs, err))
			}
			return err
		}),
	}
	addScope(command, &f.scope)
	f.addRanking(command)
	f.addDate(command)
	flags := command.Flags()
	flags.StringVar(&f.output.File, "saida", "",
		"write the report to this `FILE`, or - for stdout (default jardim/<date>.md)")
	flags.StringVar(&f.output.Folder, "pasta", "", "write the dated report in this `DIR`")
	flags.BoolVar(&f.output.HTML, "html", false, "also write a self-contained page beside the report")
	flags.BoolVar(&f.asJSON, "json", false, "print everything as JSON, and still write the report")
	flags.StringVar(&f.sil, "sil", "", "file the top five in this `PROJECT`'s SIL Loop R")
	flags.BoolVar(&f.scheduled, "agendado", false, "record the outcome for doctor, as scheduled runs do")
	flags.BoolVar(&f.output.Long, "completo", false, "write the long report, with every section")
	flags.StringVar(&f.project, "projeto", "", "show one project, by `NAME` or folder, and write no weekly report")
	flags.BoolVar(&f.background, hook.BackgroundFlag, false, "")
	flags.Lookup(hook.BackgroundFlag).Hidden = true
	for _, weekly := range []string{"pasta", "html", "completo", "sil", "agendado"} {
		command.MarkFlagsMutuallyExclusive("projeto", weekly)
	}
	command.MarkFlagsMutuallyExclusive("saida", "pasta")
	return command
}

// inBackground logs its failure for doctor, since nobody sees its output.
func (c *console) inBackground(f *runFlags) error {
	garden, err := f.open(c)
	if err != nil {
		return err
	}
	err = garden.RunInBackground()
	if err != nil {
		hooklog.Add(garden.Dirs, hooklog.Faults, hooklog.Entry{Text: "the run after a session failed: " + err.Error()})
	}
	return err
}

func (c *console) weekly(f *runFlags) error {
	f.output.None = f.output.File == "-"
	if f.output.None && (f.asJSON || f.output.HTML) {
		return usage("--saida - leaves no place for --json or --html; give --saida a file")
	}
	garden, err := f.open(c)
	if err != nil {
		return err
	}
	garden.Progress = c.progress()
	if f.project != "" {
		return c.oneProject(garden, f)
	}
	f.isFirst = !garden.HasRun()
	found, path, err := runAndConsult(garden, f)
	if err != nil {
		return err
	}
	if f.sil != "" {
		sent, err := garden.FileCandidates(found, f.sil)
		if err != nil {
			found = found.WithWarning(notSentToSIL(f.sil, err))
		} else {
			c.sentToSIL(sent)
		}
	}
	garden.Warn(found)
	if f.asJSON {
		if err := (approval.Proposals{Dirs: garden.Dirs}).NoteShown(found.Scope); err != nil {
			return err
		}
	}
	return c.showRun(found, path, f)
}

// runAndConsult writes the report before it asks a model, and again if there were answers.
func runAndConsult(garden *pipeline.Garden, f *runFlags) (found *snapshot.Snapshot, path string, err error) {
	found, path, err = garden.Run(f.scope, f.output)
	if err != nil || !f.scheduled || !garden.Settings.Consult.Scheduled {
		return found, path, err
	}
	changed, unanswered := consultOnSchedule(garden)
	if changed {
		found, path, err = garden.Run(f.scope, f.output)
	}
	if err == nil && unanswered != nil {
		found = found.WithWarning(notConsulted(garden, unanswered))
	}
	return found, path, err
}

func (c *console) oneProject(garden *pipeline.Garden, f *runFlags) error {
	scope, err := garden.OrLast(f.scope) // otherwise later commands would see other groups than the report's
	if err != nil {
		return err
	}
	found, _, err := garden.Run(scope, pipeline.Output{None: true, Aside: true})
	if err != nil {
		return err
	}
	view, err := pipeline.Project(found, f.project)
	if err != nil {
		garden.Warn(found) // a warning may explain why the project is missing
		return err
	}
	garden.Warn(view.Snapshot)
	switch {
	case f.asJSON:
		return report.JSON(c.Stdout, view.Snapshot)
	case f.output.File == "" || f.output.File == "-":
		return c.emit(report.ProjectView(view, fsx.Abs(".")), "-")
	}
	return c.emit(report.ProjectView(view, filepath.Dir(fsx.Abs(f.output.File))), f.output.File)
}

func (c *console) showRun(found *snapshot.Snapshot, path string, f *runFlags) error {
	if read := found.Read; read.Outside > 0 {
		fmt.Fprintln(c.Stderr, c.t("run.outside", read.Outside, strings.Join(read.OutsideFolders, " --sessoes ")))
	}
	if f.output.None {
		return c.emit(report.Markdown(found, fsx.Abs(".")), "-")
	}
	if len(found.Records) == 0 {
		fmt.Fprintln(c.Stderr, report.Nothing(found))
	}
	if f.asJSON {
		return report.JSON(c.Stdout, found)
	}
	repeated, _ := found.Repeated()
	candidates := found.Candidates(false)
	c.tell("summary", len(found.Records), repeated, len(candidates), len(found.Proposals))
	c.Say(path)
	if f.isFirst && len(found.Proposals) > 0 {
		c.tell("next.review")
	} else if f.isFirst && len(found.Records) > 0 {
		c.tell("next.schedule")
	}
	if unread := report.Unread(found); unread != "" {
		fmt.Fprintln(c.Stderr, unread)
	}
	return nil
}

func notConsulted(garden *pipeline.Garden, err error) text.Warning {
	return text.Warning{File: garden.Dirs.InConfig(config.File), Message: "consulta: " + err.Error()}
}

// notSentToSIL warns, and does not fail: the report is complete without SIL.
func notSentToSIL(project string, err error) text.Warning {
	return text.Warning{File: fsx.Abs(project), Message: "not sent to SIL: " + err.Error()}
}

func (c *console) sentToSIL(lessons int) {
	fmt.Fprintln(c.Stderr, c.t("sil.sent", lessons))
}
