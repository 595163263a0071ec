package deploy

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

const (
	cronMark = "# jardim agendar"
	// Vixie cron refuses a command of 1000 bytes, and PATH alone can be that long.
	cronLimit = 990
)

// Crontab schedules with one line of the user's crontab. Data is jardim's data folder.
type Crontab struct{ Data string }

// Name implements Scheduler.
func (Crontab) Name() string { return "cron" }

// Available reports whether there is a crontab program.
func (Crontab) Available() bool { return hasProgram("crontab") }

func (c Crontab) scriptPath() string { return filepath.Join(c.Data, "agendado.sh") }

// cronQuote quotes words for a crontab line. Each % is escaped outside the quotes, where both cron and the shell read
// \% as %.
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

func (c Crontab) line(when When, argv ...string) string {
	log := filepath.Join(c.Data, scheduleLog)
	return fmt.Sprintf("%s %s >> %s 2>&1 %s\n", when, cronQuote(argv...), cronQuote(log), cronMark)
}

// entry returns the job's crontab line. If the command is too long for cron, it also returns a script that holds the
// command, and the line runs that script.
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

// readCrontab splits the crontab into jardim's lines and the user's. Any failure other than a missing crontab is an
// error: treating it as an empty table would erase the user's lines.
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
	_ = os.Remove(c.scriptPath()) // the script exists only if the command was too long
	return err
}
