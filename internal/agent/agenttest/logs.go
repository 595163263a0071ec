package agenttest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/model/record"
)

// Read reads a whole log through the registry.
func Read(tb testing.TB, log string) *transcript.Session {
	tb.Helper()
	var session transcript.Session
	readRest(tb, &session, log)
	return &session
}

func readRest(tb testing.TB, session *transcript.Session, log string) {
	tb.Helper()
	if err := agent.Read(session, strings.NewReader(log[session.Cursor.Offset:])); err != nil {
		tb.Fatal(err)
	}
}

// Outline lists steps as "kind text outcome", leaving out those that only mark a turn.
func Outline(steps []record.Step) (lines []string) {
	for _, step := range steps {
		if step.Kind != record.Turn {
			words := strings.Fields(fmt.Sprint(step.Kind, " ", step.Text, " ", step.Outcome))
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// Fuzz checks that no log breaks the reader. Its seeds are pieces of the sessions.
func Fuzz(f *testing.F, sessions []Session) {
	f.Helper()
	const linesEach = 3
	for _, session := range sessions {
		lines := strings.SplitAfter(session.Log, "\n")
		for i := range lines {
			f.Add(lines[0] + strings.Join(lines[i:min(len(lines), i+linesEach)], ""))
		}
	}
	f.Fuzz(func(t *testing.T, log string) {
		if offset := Read(t, log).Cursor.Offset; offset > int64(len(log)) {
			t.Errorf("the cursor is at %d, past the end", offset)
		}
	})
}

func (s suite) metaOf(sample Session) record.Meta {
	sample.Meta.Agent = s.agent.Name()
	return sample.Meta
}

func (s suite) reads(t *testing.T) {
	for _, sample := range s.samples.Sessions {
		s.check(t, sample, Read(t, sample.Log))
	}
}

func (s suite) check(t *testing.T, sample Session, session *transcript.Session) {
	t.Helper()
	if got := Outline(session.Steps); !slices.Equal(got, sample.Steps) {
		t.Errorf("%s: got\n%s\nwant\n%s", sample.Name, strings.Join(got, "\n"), strings.Join(sample.Steps, "\n"))
	}
	if want := s.metaOf(sample); session.Meta != want {
		t.Errorf("%s: got %+v, want %+v", sample.Name, session.Meta, want)
	}
	if session.Warnings != nil {
		t.Errorf("%s: %v", sample.Name, session.Warnings)
	}
}

func (s suite) resumes(t *testing.T) {
	for _, sample := range s.samples.Sessions {
		whole := Read(t, sample.Log)
		for _, cut := range cutsIn(sample.Log) {
			session := Read(t, sample.Log[:cut])
			session.Cursor = throughJSON(t, session.Cursor)
			readRest(t, session, sample.Log)
			if !sameSession(session, whole) {
				t.Fatalf("%s, cut at %d:\n%+v\nwant:\n%+v", sample.Name, cut, session, whole)
			}
		}
	}
}

// cutsIn returns offsets at which to cut a log: both sides of every line end, and every few bytes.
func cutsIn(log string) (cuts []int) {
	const stride = 7
	for at := range len(log) {
		if at%stride == 0 || log[at] == '\n' || log[at-1] == '\n' {
			cuts = append(cuts, at)
		}
	}
	return cuts
}

// throughJSON encodes and decodes a cursor, as the store does.
func throughJSON(t *testing.T, cursor transcript.Cursor) (stored transcript.Cursor) {
	t.Helper()
	data, err := json.Marshal(cursor)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	return stored
}

func sameSession(a, b *transcript.Session) bool {
	return a.Meta == b.Meta && reflect.DeepEqual(a.Cursor, b.Cursor) &&
		slices.Equal(a.Steps, b.Steps) && slices.Equal(a.Warnings, b.Warnings)
}

func (s suite) sniffs(t *testing.T) {
	for _, sample := range s.samples.Sessions {
		got, err := agent.Sniff(transcript.Origin{}, strings.NewReader(sample.Log))
		want := s.metaOf(sample)
		if err != nil || got.Agent != want.Agent || got.ID != want.ID || got.Cwd != want.Cwd {
			t.Errorf("%s: got %+v, %v; want %+v", sample.Name, got, err, want)
		}
	}
}

// recognises reports whether an agent would take a log for its own if there were no other agent.
func recognises(t *testing.T, a agent.Agent, log string) bool {
	t.Helper()
	var session transcript.Session
	if err := transcript.Read(&session, strings.NewReader(log), []transcript.Format{a}); err != nil {
		t.Fatal(err)
	}
	return session.Agent != ""
}

func (s suite) sharesNoLog(t *testing.T) {
	for _, other := range agent.All() {
		for _, sample := range s.samples.Sessions {
			if other.Name() != s.agent.Name() && recognises(t, other, sample.Log) {
				t.Errorf("%s claims %s's log %q", other.Name(), s.agent.Name(), sample.Name)
			}
		}
	}
}

func (s suite) rejectsOtherData(t *testing.T) {
	for _, line := range []string{
		`{"messages":[{"role":"user","content":"x"}]}`,
		`{"role":"user","content":"x"}`,
		`{"type":"user","message":"x"}`,
		`{"type":"message","id":"1","content":"x"}`,
		`{"id":"1","instructions":"sum them","output":"3"}`,
		`{"type":"login","session_id":"s","timestamp":"2026-01-01T00:00:00Z"}`,
		`{"type":"order","payload":{"id":"1","cwd":"/p"}}`,
		`["user"]`,
		"\x00\x01",
	} {
		if recognises(t, s.agent, line+"\n") {
			t.Errorf("it claims %q", line)
		}
	}
}

func (s suite) skipsBadLines(t *testing.T) {
	for _, sample := range s.samples.Sessions {
		first, rest, _ := strings.Cut(sample.Log, "\n")
		session := Read(t, "\ufeff"+first+"\r\n{\"cut\r\n\n"+rest)
		if got := Outline(session.Steps); !slices.Equal(got, sample.Steps) {
			t.Errorf("%s: got %q", sample.Name, got)
		}
		if len(session.Warnings) != 1 || session.Warnings[0].Line != 2 {
			t.Errorf("%s: got %v, want a warning of line 2", sample.Name, session.Warnings)
		}
	}
}

func (s suite) redacts(t *testing.T) {
	var kept []string
	session := transcript.Session{OnOutput: func(output string) { kept = append(kept, output) }}
	readRest(t, &session, s.samples.WithSecret)
	for _, step := range session.Steps {
		kept = append(kept, step.Text, step.Output)
	}
	all := strings.Join(kept, "\n")
	places := 4 // the message, the command, its excerpt and its whole output
	if s.agent.Profile().Logs.NoResults {
		places = 2
	}
	if strings.Contains(all, secretValue) || strings.Count(all, "TOKEN=[REDACTED]") < places {
		t.Errorf("want the secret redacted in %d places:\n%s", places, all)
	}
}
