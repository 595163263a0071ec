package agenttest

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

const program = "jardim-gancho"

// installedArgs returns the arguments that the installed hook gets before a tool call.
func (s suite) installedArgs(t *testing.T) []string {
	t.Helper()
	hook := s.agent.Profile().Hook
	if hook.Script != "" && hook.Flag != "" {
		return []string{hook.Flag}
	}
	for _, entry := range s.agent.HookEntries(program) {
		if entry.Event == hook.BeforeTool {
			return strings.Fields(entry.Command)[1:]
		}
	}
	t.Fatal("nothing runs the hook before a tool call")
	return nil
}

func (s suite) decodesEvents(t *testing.T) {
	for _, sample := range s.samples.Requests {
		installedArgs := s.installedArgs(t)
		if sample.Want.Borrowed {
			installedArgs = nil
		}
		request, err := dialect.NewRequest(installedArgs, []byte(sample.JSON))
		if err != nil {
			t.Fatalf("%s: %v", sample.Name, err)
		}
		sender, got := agent.DecodeRequest(request)
		if sender.Name() != s.agent.Name() {
			t.Errorf("%s: taken for %s's", sample.Name, sender.Name())
		}
		if !reflect.DeepEqual(got, sample.Want) {
			t.Errorf("%s:\n got %+v\nwant %+v", sample.Name, got, sample.Want)
		}
	}
}

// encode encodes a hold as a reply to a stop, and any other answer as a reply before a tool call.
func (s suite) encode(t *testing.T, answer dialect.Answer) dialect.Reply {
	t.Helper()
	event := dialect.Event{Moment: dialect.BeforeTool}
	if answer.Hold != "" {
		event.Moment = dialect.Stop
	}
	reply, err := s.agent.Encode(event, answer)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func (s suite) replies(t *testing.T) {
	for _, sample := range s.samples.Replies {
		if got := s.encode(t, sample.Answer); got != sample.Want {
			t.Errorf("%s:\n got %+v\nwant %+v", sample.Name, got, sample.Want)
		}
	}
	if got := s.encode(t, dialect.Answer{}); got != (dialect.Reply{}) {
		t.Errorf("with nothing to say, it replies %+v", got)
	}
	const reason = "the reason"
	if got := s.encode(t, dialect.Answer{Block: reason}); !strings.Contains(got.Stdout+got.Stderr, reason) {
		t.Errorf("a block does not say why: %+v", got)
	}
}

func (s suite) recognisesFailure(t *testing.T) {
	request, err := dialect.NewRequest(nil, []byte(s.samples.Failed.JSON))
	if err != nil {
		t.Fatal(err)
	}
	event := s.agent.Decode(request, agent.IsShell)
	event.SessionLog = filepath.Join(t.TempDir(), "log.jsonl")
	if err := os.WriteFile(event.SessionLog, []byte(s.samples.Failed.Log), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := s.agent.Outcome(event); got != record.Failed || strings.TrimSpace(event.Call.Output) != "boom" {
		t.Errorf("it ended %q, with the output %q", got, event.Call.Output)
	}
	reply, err := s.agent.Encode(event, dialect.Answer{Advice: Reminder})
	if err != nil || !strings.Contains(reply.Stdout, Reminder) {
		t.Errorf("it is not advised: %+v, %v", reply, err)
	}
	named := jsonscan.Value(reply.Stdout).Get("hookSpecificOutput", "hookEventName")
	isAnswered := func(entry profile.HookEntry) bool { return named.Is(entry.Event) }
	if named != nil && !slices.ContainsFunc(s.agent.HookEntries(program), isAnswered) {
		t.Errorf("the hook is not installed on the event that it answers: %+v", reply)
	}
}

func (s suite) takesAdvice(t *testing.T) {
	for _, moment := range []dialect.Moment{dialect.SessionStart, dialect.BeforeTool, dialect.AfterTool} {
		if moment == dialect.BeforeTool && s.agent.Profile().Hook.AdvisesLate {
			continue
		}
		reply, err := s.agent.Encode(dialect.Event{Moment: moment}, dialect.Answer{Advice: Reminder})
		if err != nil || reply.ExitCode != 0 || !strings.Contains(reply.Stdout, Reminder) {
			t.Errorf("at moment %d: %+v, %v", moment, reply, err)
		}
	}
}

// readsHeldCall checks that a call held by a reminder is not counted as a failure.
func (s suite) readsHeldCall(t *testing.T) {
	want := record.Denied
	if s.agent.Profile().Logs.NoResults {
		want = record.Unknown
	}
	steps := Read(t, s.samples.Held).Steps
	if len(steps) != 1 || steps[0].Outcome != want {
		t.Errorf("got %q", Outline(steps))
	}
}

func (s suite) neverGrants(t *testing.T) {
	for _, answer := range []dialect.Answer{
		{Block: "x"}, {Ask: "x"}, {Advice: "x"}, {Hold: "x"}, {Notice: "x"}, {Ask: "x", Advice: "x", Notice: "x"},
	} {
		reply := s.encode(t, answer)
		if said := strings.ToLower(reply.Stdout); strings.Contains(said, "allow") || strings.Contains(said, "approve") {
			t.Errorf("%+v: %s", answer, reply.Stdout)
		}
	}
}

func (s suite) findsSettings(t *testing.T) {
	home := t.TempDir()
	variable := s.agent.Profile().FolderVariable
	for _, name := range append(agent.Variables(), "XDG_CONFIG_HOME", "XDG_DATA_HOME") {
		t.Setenv(name, "")
	}
	at := profile.Place{Home: home, Folder: s.agent.Folder(home)}
	wantBelow(t, home, []string{at.Folder}, []string{s.samples.Folder})
	wantBelow(t, home, s.agent.SettingsFiles(at), s.samples.UserSettings)
	at.Project = t.TempDir()
	wantBelow(t, at.Project, s.agent.SettingsFiles(at), s.samples.ProjectSettings)

	if variable != "" {
		elsewhere := t.TempDir()
		t.Setenv(variable, elsewhere)
		if got := s.agent.Folder(home); !strings.HasPrefix(got, elsewhere) {
			t.Errorf("%s does not move the folder: %s", variable, got)
		}
	}
}

func wantBelow(t *testing.T, base string, got, want []string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(path, below string) bool { return path == filepath.Join(base, below) }) {
		t.Errorf("got %q, want %q in %s", got, want, base)
	}
}

func (s suite) hooksCalls(t *testing.T) {
	s.installedArgs(t)
	seen := map[string]bool{}
	for _, entry := range s.agent.HookEntries(program) {
		if seen[entry.Event] || !strings.HasPrefix(entry.Command, program) || entry.Timeout <= 0 {
			t.Errorf("%+v is repeated, runs something else or has no timeout", entry)
		}
		seen[entry.Event] = true
	}
	if s.agent.Profile().Title == "" {
		t.Error("the profile lacks a title")
	}
	isCommand := func(sample Request) bool {
		return sample.Want.Call.Command != "" && agent.IsShell(sample.Want.Call.Tool)
	}
	if !slices.ContainsFunc(s.samples.Requests, isCommand) {
		t.Error("no request is a command that a rule about the shell would meet")
	}
}
