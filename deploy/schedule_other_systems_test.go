package deploy

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// flattened lists a document's elements and texts. It fails if the document is not well formed.
func flattened(t *testing.T, document string) string {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(document[strings.Index(document, "<?xml"):]))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var parts []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "|")
		}
		if err != nil {
			t.Fatalf("%v in\n%s", err, document)
		}
		switch token := token.(type) {
		case xml.StartElement:
			parts = append(parts, token.Name.Local)
		case xml.CharData:
			parts = append(parts, strings.TrimSpace(string(token)))
		}
	}
}

func TestEachSystemPrefersItsOwnScheduler(t *testing.T) {
	for system, want := range map[string]string{"linux": "systemd", "darwin": "launchd", "windows": "schtasks"} {
		if got := schedulersOn(system, config.Dirs{})[0].Name(); got != want {
			t.Errorf("%s: %s", system, got)
		}
	}
}

func TestWhatLaunchdAndWindowsAreGiven(t *testing.T) {
	for _, c := range []struct {
		scheduler  Scheduler
		when, want string
	}{
		{Launchd{}, DefaultWhen, "array|dict|key|Weekday|integer|1|key|Hour|integer|7|key|Minute|integer|30|key|Nice"},
		{Launchd{}, "0 * 2 * 7", "dict|key|Weekday|integer|0|key|Minute|integer|0|dict|key|Day|integer|2|key|Minute"},
		{Launchd{}, DefaultWhen, `array|string|/bin/jardim|string|run|string|a <&> "b"\|key`},
		{Launchd{}, DefaultWhen, "EnvironmentVariables|dict|key|PATH|string|/a=b&c|key"},
		{WindowsTask{}, DefaultWhen, "T07:30:00|ScheduleByWeek|DaysOfWeek|Monday|WeeksInterval|1|Settings"},
		{WindowsTask{}, "0 8 1,15 3 *", "T08:00:00|ScheduleByMonth|DaysOfMonth|Day|1|Day|15|Months|March|Settings"},
		{WindowsTask{}, "0 8 * 3 5", "Week|Last|DaysOfWeek|Friday|Months|March|Settings"},
		{WindowsTask{}, DefaultWhen, `StartWhenAvailable|true|Actions|Exec|Command|/bin/jardim|Arguments|"run"`},
		{WindowsTask{}, DefaultWhen, `"run" "a <&> \"b\"\\"`},
	} {
		job := jobAt(t, c.when)
		job.Argv, job.Environment = append(job.Argv, `a <&> "b"\`), []string{"PATH=/a=b&c"}
		plan, err := c.scheduler.Plan(job)
		if got := flattened(t, plan); err != nil || !strings.Contains(got, c.want) {
			t.Errorf("%s, %s: %v, %s", c.scheduler.Name(), c.when, err, got)
		}
	}
}

func TestWhatLaunchdAndWindowsCannotKeepIsRefused(t *testing.T) {
	variable := jobAt(t, DefaultWhen)
	variable.Argv = append(variable.Argv, "50%off%")
	for _, c := range []struct {
		scheduler Scheduler
		job       Job
		want      string
	}{
		{Launchd{}, jobAt(t, "1-59 1-23 * * *"), "--servico"},
		{WindowsTask{}, jobAt(t, "*/5 * * * *"), "--servico"},
		{WindowsTask{}, variable, "for a variable"},
	} {
		if _, err := c.scheduler.Plan(c.job); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %s: %v", c.scheduler.Name(), c.job.When, err)
		}
	}
}

const schtasksScript = `echo "$1" >> calls.txt
case $1 in /Create) cp "$6" task.xml;; /Query) cat task.xml;; /Delete) rm task.xml;; esac`

func TestLaunchdAndWindowsInstallShowAndRemove(t *testing.T) {
	agent, task := Launchd{Home: t.TempDir(), Data: t.TempDir()}, WindowsTask{Data: t.TempDir()}
	for scheduler, want := range map[Scheduler]string{
		agent: "bootout bootstrap bootout bootstrap bootout",
		task:  "/Query /Create /Query /Create /Query /Delete /Query",
	} {
		machine := newMachine(t).With("launchctl", `echo "$1" >> calls.txt`).With("schtasks", schtasksScript)
		err := errors.Join(scheduler.Install(jobAt(t, DefaultWhen)), scheduler.Install(jobAt(t, "0 8 * * 5")))
		if _, when := scheduler.Current(); err != nil || when != "0 8 * * 5" || !scheduler.Available() {
			t.Errorf("%s: %q, %v", scheduler.Name(), when, err)
		}
		if err := scheduler.Remove(); err != nil || hasJob(scheduler) {
			t.Errorf("%s is still there: %v", scheduler.Name(), err)
		}
		if got := strings.Join(strings.Fields(machine.Read("calls.txt")), " "); got != want {
			t.Errorf("%s: %s", scheduler.Name(), got)
		}
	}
}

func TestAJobOfSomeoneElsesIsNotReplaced(t *testing.T) {
	machine := newMachine(t).With("launchctl", "").With("schtasks", schtasksScript)
	agent := Launchd{Home: t.TempDir(), Data: t.TempDir()}
	machine.Write("task.xml", "<Task/>")
	if err := fsx.Write(agent.path(), []byte("<plist/>"), os.ModePerm); err != nil {
		t.Fatal(err)
	}
	for _, scheduler := range []Scheduler{agent, WindowsTask{Data: t.TempDir()}} {
		err := scheduler.Install(jobAt(t, DefaultWhen))
		if err == nil || !strings.Contains(err.Error(), "not written") {
			t.Errorf("%s: %v", scheduler.Name(), err)
		}
	}
}
