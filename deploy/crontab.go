package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

const (
	cronMark = "# jardim agendar"
	// Vixie cron refuses a command of 1000 bytes, and one PATH can be that long.
	cronLimit = 990
)

// Crontab schedules with one line of the user's crontab. Data is jardim's data folder.
type Crontab struct{ Data string }

// Name implements Scheduler.
func (Crontab) Name() string { return "cron" }

// Available reports whether there is a crontab program.
func (Crontab) Available() bool {
	_, err := exec.LookPath("crontab")
	return err == nil
}

func (c Crontab) scriptPath() string { return filepath.Join(c.Data, "agendado.sh") }

// cronQuote keeps a % outside the quotes, where both cron and the shell read \% as %.
func cronQuote(words ...string) string {
	escaped := make([]string, len(words))
	for i, word := range words {
		quoted := shell.Quote(word)
		percent := `\%`
		if quoted != word {
			percent = `'\%'`
		}
		escaped[i] = strings.ReplaceAll(quoted, "%", percent)
	}
	return strings.Join(escaped, " ")
}

// cronLineFields fills the template of the line.
type cronLineFields struct {
	When               When
	Command, Log, Mark string
}

func (c Crontab) line(when When, argv ...string) string {
	return render("crontab.line", cronLineFields{
		When:    when,
		Command: cronQuote(argv...),
		Log:     cronQuote(filepath.Join(c.Data, "agendado.log")),
		Mark:    cronMark,
	})
}

// entry returns the job's line. A command too long for it goes in a script, which the line runs.
func (c Crontab) entry(job Job) (line, script string) {
	argv := slices.Concat([]string{envProgram}, job.Environment, job.Argv)
	if whole := c.line(job.When, argv...); len(whole) <= cronLimit {
		return whole, ""
	}
	return c.line(job.When, "/bin/sh", c.scriptPath()), "exec " + shell.Join(argv...) + "\n"
}

// Plan implements Scheduler.
func (c Crontab) Plan(job Job) (string, error) {
	line, script := c.entry(job)
	if script != "" {
		line += "# " + c.scriptPath() + "\n" + script
	}
	return line, job.check()
}

// readCrontab sets jardim's lines apart from the user's.
// A failure other than "there is none" must not be taken for an empty table.
func readCrontab() (ours, others string, err error) {
	table, err := command("", "crontab", "-l")
	if err != nil && !text.ContainsAny(err.Error(), "no crontab", "No such file") {
		return "", "", err
	}
	for line := range strings.Lines(table) {
		line = strings.TrimSuffix(line, "\n")
		if strings.HasSuffix(line, " "+cronMark) && !strings.HasPrefix(line, "#") {
			ours += line + "\n"
		} else {
			others += line + "\n"
		}
	}
	return ours, others, nil
}

func writeCrontab(table string) error {
	_, err := command(table, "crontab", "-")
	return err
}

// Install implements Scheduler.
func (c Crontab) Install(job Job) error {
	if err := job.check(); err != nil {
		return err
	}
	_, others, err := readCrontab()
	if err != nil {
		return err
	}
	if err := fsx.MakeDir(c.Data, fsx.Private); err != nil { // for the log
		return err
	}
	line, script := c.entry(job)
	if script != "" {
		if err := fsx.Write(c.scriptPath(), []byte(script), fsx.Private); err != nil {
			return err
		}
	}
	return writeCrontab(others + line)
}

// Current implements Scheduler.
func (c Crontab) Current() (content, when string) {
	content, _, _ = readCrontab()
	fields := strings.Fields(content)
	if isNamed := strings.HasPrefix(content, "@"); isNamed {
		return content, fields[0]
	}
	return content, strings.Join(fields[:min(cronFields, len(fields))], " ")
}

// Remove implements Scheduler.
func (c Crontab) Remove() error {
	_, others, err := readCrontab()
	if err != nil {
		return err
	}
	err = writeCrontab(others)
	_ = os.Remove(c.scriptPath()) // there is one only for a long line
	return err
}
