// Package doctor checks that jardim will work unattended. It changes nothing.
package doctor

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/deploy"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/setup/config"
	"jardim/internal/setup/schedule"
	"jardim/internal/store"
)

// Finding is one check. It is a problem if it has a fix; advice is only a suggestion.
type Finding struct {
	Subject string `json:"assunto"`
	Detail  string `json:"detalhe"`
	Fix     string `json:"correcao,omitempty"`
	Advice  string `json:"sugestao,omitempty"`
}

const (
	day          = 24 * time.Hour
	recentFaults = 7 * day
	stamp        = "2006-01-02 15:04"
)

type exam struct {
	dirs     config.Dirs
	now      time.Time
	settings config.Settings
	findings []Finding
}

func (e *exam) ok(subject, format string, args ...any) {
	e.findings = append(e.findings, Finding{Subject: subject, Detail: fmt.Sprintf(format, args...)})
}

func (e *exam) problem(subject, detail, fix string) {
	e.findings = append(e.findings, Finding{Subject: subject, Detail: detail, Fix: fix})
}

func (e *exam) advise(subject, detail, advice string) {
	e.findings = append(e.findings, Finding{Subject: subject, Detail: detail, Advice: advice})
}

// Examine runs every check. roots replaces the configured ones, if given.
func Examine(dirs config.Dirs, roots []string, now time.Time) []Finding {
	e := &exam{dirs: dirs, now: now}
	e.config()
	e.roots(roots)
	e.transcripts()
	own := e.rules()
	e.store()
	e.hook(own)
	e.expiry(e.schedule())
	return e.findings
}

func (e *exam) config() {
	var settingsErr error
	e.settings, settingsErr = config.Load(e.dirs)
	_, knowledgeErr := knowledge.Load(e.dirs.Config)
	_, rejectedErr := approval.Desk{Dirs: e.dirs}.Rejections()
	gates, gatesErr := gate.Load(e.dirs)
	faults := slices.DeleteFunc([]error{settingsErr, knowledgeErr, rejectedErr, gatesErr, datafile.ReadJSON(e.dirs.InConfig(config.DecisionsFile), new([]group.Decision))}, func(err error) bool { return err == nil })
	for _, err := range faults {
		e.problem("config", err.Error(), "correct that line, or move the file away")
	}
	if len(faults) == 0 {
		e.ok("config", "%s", e.dirs.Config)
	}
	for _, g := range gates {
		if !fsx.IsDir(g.Project) {
			e.problem("gates", fmt.Sprintf("the gate %s is on for %s, which is gone", g.Kind, g.Project), fmt.Sprintf("jardim portao desligar %s --projeto %s", g.Kind, g.Project))
		}
	}
}

func (e *exam) roots(roots []string) {
	var last struct {
		Roots []string `json:"raizes"`
	}
	_ = datafile.ReadJSON(e.dirs.InData(config.LastRunFile), &last) // only a better guess than the default
	for _, candidates := range [][]string{e.settings.Roots, last.Roots, {filepath.Join(e.dirs.Home, "projetos")}} {
		if len(roots) == 0 {
			roots = candidates
		}
	}
	for _, root := range roots {
		if entries, err := os.ReadDir(fsx.Abs(root)); err != nil {
			e.problem("roots", fmt.Sprintf("%s: %v", root, fsx.Cause(err)), fmt.Sprintf(`set raizes = ["~/your/projects"] in %s`, e.dirs.InConfig(config.File)))
		} else {
			e.ok("roots", "%s (%d entries)", root, len(entries))
		}
	}
}

func (e *exam) transcripts() {
	found := slices.DeleteFunc(e.dirs.Transcripts(), func(dir string) bool { return !fsx.IsDir(dir) })
	for _, dir := range found {
		if _, err := os.ReadDir(dir); err != nil {
			e.problem("transcripts", fmt.Sprintf("%s: %v", dir, fsx.Cause(err)), "let this user read it")
		} else {
			e.ok("transcripts", "%s", dir)
		}
	}
	if len(found) == 0 {
		e.advise("transcripts", "none of "+strings.Join(e.dirs.Transcripts(), ", ")+" exists", "set CLAUDE_CONFIG_DIR or CODEX_HOME if the agents keep them elsewhere")
	}
	if os.Getenv("CLAUDE_CODE_SKIP_PROMPT_HISTORY") == "1" {
		e.problem("transcripts", "CLAUDE_CODE_SKIP_PROMPT_HISTORY=1 keeps Claude Code from writing any", "unset it")
	}
}

// rules returns how many of the user's own rules are active.
func (e *exam) rules() (own int) {
	all, faults := rules.Load(e.dirs)
	for _, fault := range faults {
		e.problem("rules", fault.Error(), "correct it; `jardim ganchos testar` checks again")
	}
	active := 0
	for _, rule := range all {
		if rule.Off {
			continue
		}
		if err := rule.Check(e.settings.Wrappers); err != nil {
			e.problem("rules", fmt.Sprintf("%s:%d: rule %s: %v", rule.File, rule.Line, rule.ID, err), "correct it, or `jardim ganchos desligar "+rule.ID+"`")
		} else if active++; rule.File != "" {
			own++
		}
	}
	e.ok("rules", "%d active", active)
	return own
}

func (e *exam) store() {
	sound, damaged, aside, err := store.Inspect(e.dirs)
	if err != nil {
		e.problem("store", err.Error(), "upgrade jardim if the store is newer; otherwise let this user read it")
		return
	}
	for _, file := range damaged {
		e.problem("store", file.Error(), "restore it from a backup, or let `jardim run` set it aside")
	}
	for _, file := range aside {
		e.problem("store", file+" was damaged and set aside; deleted transcripts that it held are missing from reports", "restore the original from a backup, or delete this file")
	}
	if info, err := os.Stat(e.dirs.Data); err == nil && info.Mode().Perm()&0o077 != 0 && os.PathSeparator == '/' {
		e.advise("store", e.dirs.Data+" can be read by other users", "chmod 700 "+e.dirs.Data)
	}
	e.ok("store", "%s (%d sound files)", e.dirs.Data, sound)
}

func (e *exam) hook(ownRules int) {
	installed := false
	for _, agent := range []string{transcript.Claude, transcript.Codex} {
		path := deploy.SettingsFiles(e.dirs, agent, "")[0]
		switch settings, err := deploy.OpenSettings(path, agent); {
		case err != nil:
			e.problem("hook", err.Error(), "correct the file, then `jardim instalar "+agent+"`")
		case settings.Program() == "":
		case settings.Disabled():
			e.problem("hook", path+" has disableAllHooks", "remove that key")
		case !deploy.Installed(e.dirs, agent, ""):
			e.problem("hook", fmt.Sprintf("%s runs %s, which is gone", path, settings.Program()), "jardim instalar "+agent)
		default:
			installed = true
			e.ok("hook", "installed in %s", path)
		}
	}
	gates, _ := gate.Load(e.dirs)
	switch last := hooklog.LastBeat(e.dirs); {
	case !last.IsZero() && (installed || e.now.Sub(last) < recentFaults):
		e.ok("hook", "last ran %s", last.Format(stamp))
	case installed:
		e.advise("hook", "it has never run", "start a new session; in Codex, approve it in /hooks")
	case ownRules+len(gates) > 0:
		e.problem("hook", "not installed, so your rules and gates protect nothing", "jardim instalar")
	default:
		e.advise("hook", "not installed", "jardim instalar")
	}
	faults, _ := hooklog.Read(e.dirs, hooklog.Faults)
	if faults = slices.DeleteFunc(faults, func(entry hooklog.Entry) bool { return e.now.Sub(entry.Time) > recentFaults }); len(faults) > 0 {
		last := faults[len(faults)-1]
		e.problem("hook", fmt.Sprintf("%d fault(s) in the last 7 days let calls pass; the last, at %s: %s", len(faults), last.Time.Local().Format(stamp), last.Text),
			"correct the cause, then delete "+e.dirs.InData(hooklog.Faults))
	}
}

// schedule returns the longest time between two runs, or 0 if nothing is scheduled.
func (e *exam) schedule() time.Duration {
	state := schedule.Read(e.dirs)
	way, expression := "--servico", state.Service
	systemd := deploy.Systemd{Units: e.dirs.Units}
	for _, scheduler := range []deploy.Scheduler{systemd, deploy.Crontab{Data: e.dirs.Data}} {
		if _, when := scheduler.Current(); when != "" {
			way, expression = scheduler.Name(), when
		}
	}
	if systemd.KitTimerOn() {
		e.advise("schedule", "the kit's jardineiro.timer is still on", "systemctl --user disable --now jardineiro.timer")
	}
	when, err := deploy.ParseWhen(expression)
	switch {
	case err != nil:
		e.advise("schedule", "nothing is scheduled", "jardim agendar")
		return 0
	case state.Failure != "":
		e.problem("schedule", fmt.Sprintf("the run of %s failed: %s", state.LastRun.Local().Format(stamp), state.Failure), "correct the cause; `jardim agendar --mostrar` gives the command to try")
	case !state.Base().IsZero() && e.now.Sub(when.Next(state.Base())) > day:
		e.problem("schedule", fmt.Sprintf("%s (%s) was due at %s and did not run", way, when, when.Next(state.Base()).Local().Format(stamp)), "run `jardim agendar` again; cron skips a run while the machine is off, and systemd does not")
	case state.LastRun.IsZero():
		e.ok("schedule", "%s (%s); it has not run yet", way, when)
	default:
		e.ok("schedule", "%s (%s); last ran %s", way, when, state.LastRun.Local().Format(stamp))
	}
	return when.LongestGap(e.now)
}

func (e *exam) expiry(gap time.Duration) {
	path := deploy.SettingsFiles(e.dirs, transcript.Claude, "")[0]
	settings, err := deploy.OpenSettings(path, transcript.Claude)
	if err != nil || !fsx.IsDir(e.dirs.Claude) {
		return
	}
	days, gapDays := settings.RetentionDays(), int(cmp.Or(gap, 7*day).Round(day)/day)
	detail := fmt.Sprintf("Claude Code deletes transcripts after %d days", days)
	last, err := os.Stat(e.dirs.InData(config.LastRunFile))
	switch {
	case days <= gapDays:
		e.problem("expiry", fmt.Sprintf("%s, and runs are up to %d days apart", detail, gapDays), fmt.Sprintf("set cleanupPeriodDays to %d or more in %s, or run more often", 2*gapDays+1, path))
	case gap == 0 && err == nil && e.now.Sub(last.ModTime()) > time.Duration(days-7)*day && days > 7:
		e.problem("expiry", fmt.Sprintf("%s, and the last run was on %s", detail, last.ModTime().Format(time.DateOnly)), "run `jardim run` now, and `jardim agendar`")
	default:
		e.ok("expiry", "%s; jardim keeps what it has read", detail)
	}
}
