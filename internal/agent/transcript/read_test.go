package transcript

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/model/record"
)

// toy is a format whose lines are "toy WORDS." or, for bookkeeping, ".".
type toy struct {
	*Builder
	line string
}

func (toy) Name() string                { return "toy" }
func (toy) NewReader(b *Builder) Reader { return &toy{Builder: b} }
func (r *toy) Time() (time.Time, bool)  { return time.Unix(int64(100+r.Line), 0), true }
func (r *toy) Apply()                   { r.Prompt(r.line, "", 0) }

func (r *toy) Parse(line []byte) bool {
	r.line = string(line)
	return strings.HasSuffix(r.line, ".")
}

func (r *toy) Confidence() Confidence {
	if strings.HasPrefix(r.line, "toy ") && strings.HasSuffix(r.line, ".") {
		return Certain
	}
	return Neutral
}

func readToy(t *testing.T, log string) (session Session) {
	t.Helper()
	if err := Read(&session, strings.NewReader(log), []Format{toy{}}); err != nil {
		t.Fatal(err)
	}
	return session
}

func TestReadsFromTheFirstSureLineToTheLastWholeOne(t *testing.T) {
	s := readToy(t, ".\ntoy a.\nb.\ntoy half")
	if s.Agent != "toy" || s.Start != 101 || s.Cursor.Offset != 12 || s.Cursor.Lines != 3 || s.Warnings != nil {
		t.Errorf("got %+v", s)
	}
	if len(s.Steps) != 2 || s.Steps[1].Line != 3 || s.Steps[1].Time != 103 {
		t.Errorf("got %+v", s.Steps)
	}
}

func TestListsFewBadLines(t *testing.T) {
	var got []string
	for _, warning := range readToy(t, strings.Repeat("bad\n", 9)).Warnings {
		got = append(got, warning.Message)
	}
	want := slices.Repeat([]string{"line skipped: not a complete JSON object"}, 5)
	if !slices.Equal(got, append(want, "further unreadable lines are not listed")) {
		t.Errorf("got %q", got)
	}
}

func TestSkipsALineOverTheLimit(t *testing.T) {
	var seen []string
	_ = eachLine(strings.NewReader("a\n"+strings.Repeat("x", 3*chunkSize)+"\nb"), chunkSize, func(l line) bool {
		seen = append(seen, fmt.Sprint(l.size, l.tooLong))
		return true
	})
	if want := fmt.Sprintf("[2 false %d true 1 false]", 3*chunkSize+1); fmt.Sprint(seen) != want {
		t.Errorf("got %v, want %s", seen, want)
	}
}

func TestStoredCursorKeepsItsKeys(t *testing.T) {
	stored, err := json.Marshal(Cursor{
		Offset:    1,
		Lines:     2,
		Cwd:       "/p",
		Time:      3,
		Turn:      "t",
		Thread:    "f",
		Acted:     true,
		Context:   record.AfterEdit,
		Opening:   4,
		HasEvents: true,
		Waiting:   map[string]string{"cell 1": "c"},
	})
	const want = `{"byte":1,"linhas":2,"cwd":"/p","hora":3,"turno":"t","fio":"f","agiu":true,` +
		`"contexto":8,"abertura":4,"eventos":true,"esperas":{"cell 1":"c"}}`
	if err != nil || string(stored) != want {
		t.Errorf("got %s, %v", stored, err)
	}
}

// untimed is the toy format, with no time on a line that says "later".
type untimed struct{ toy }

func (untimed) NewReader(b *Builder) Reader { return &untimed{toy{Builder: b}} }

func (r *untimed) Time() (time.Time, bool) {
	moment, _ := r.toy.Time()
	return moment, !strings.Contains(r.line, "later")
}

func TestAStepWithNoTimeTakesThatOfTheOneBefore(t *testing.T) {
	var session Session
	if err := Read(&session, strings.NewReader("toy a.\ntoy b.\ntoy later.\n"), []Format{untimed{}}); err != nil {
		t.Fatal(err)
	}
	var times []int64
	for _, step := range session.Steps {
		times = append(times, step.Time)
	}
	if want := []int64{101, 102, 102}; !slices.Equal(times, want) || session.Start != want[0] {
		t.Errorf("started at %d, with steps at %v; want %v", session.Start, times, want)
	}
}
