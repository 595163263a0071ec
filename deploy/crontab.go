package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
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
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = shell.Quote(word); quoted[i] == word {
			quoted[i] = strings.ReplaceAll(word, "%", `\%`)
		} else {
			quoted[i] = strings.ReplaceAll(quoted[i], "%", `'\%'`)
		}
	}
	return strings.Join(quoted, " ")
}

func (c Crontab) entry(job Job) (line, script string) {
	argv := slices.Concat([]string{"/usr/bin/env"}, job.Environment, job.Argv)
	fill := func(command string) string {
		return render("crontab.line", struct {
			When               When
			Command, Log, Mark string
		}{job.When, command, cronQuote(filepath.Join(c.Data, "agendado.log")), cronMark})
	}
	if line = fill(cronQuote(argv...)); len(line) <= cronLimit {
		return line, ""
	}
	return fill(cronQuote("/bin/sh", c.scriptPath())), "exec " + shell.Join(argv...) + "\n"
}

// Plan implements Scheduler.
func (c Crontab) Plan(job Job) (string, error) {
	line, script := c.entry(job)
	if script != "" {
		line += "# " + c.scriptPath() + "\n" + script
	}
	return line, job.check()
}

// split reads the crontab. A failure other than "there is none" must not be taken for an empty one.
func (Crontab) split() (ours, others string, err error) {
	table, err := command("", "crontab", "-l")
	if err != nil && !strings.Contains(err.Error(), "no crontab") && !strings.Contains(err.Error(), "No such file") {
		return "", "", err
	}
	for line := range strings.Lines(table) {
		if line = strings.TrimSuffix(line, "\n") + "\n"; strings.HasSuffix(line, " "+cronMark+"\n") && line[0] != '#' {
			ours += line
		} else {
			others += line
		}
	}
	return ours, others, nil
}

// Install implements Scheduler.
func (c Crontab) Install(job Job) error {
	if err := job.check(); err != nil {
		return err
	}
	_, others, err := c.split()
	if err != nil {
		return err
	}
	line, script := c.entry(job)
	if err = fsx.MakeDir(c.Data, fsx.Private); err == nil && script != "" {
		err = fsx.Write(c.scriptPath(), []byte(script), fsx.Private)
	}
	if err == nil {
		_, err = command(others+line, "crontab", "-")
	}
	return err
}

// Current implements Scheduler.
func (c Crontab) Current() (content, when string) {
	content, _, _ = c.split()
	fields := strings.Fields(content)
	if strings.HasPrefix(content, "@") {
		return content, fields[0]
	}
	return content, strings.Join(fields[:min(5, len(fields))], " ")
}

// Remove implements Scheduler.
func (c Crontab) Remove() error {
	_, others, err := c.split()
	if err == nil {
		_, err = command(others, "crontab", "-")
		_ = os.Remove(c.scriptPath()) // there is one only for a long line
	}
	return err
}
