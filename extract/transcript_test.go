package extract

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"jardim/internal/agent"
	"jardim/internal/model/record"
)

// A transcript that grew is not read again: damage to its middle goes unseen.
func TestGrowthIsReadFromWhereItStopped(t *testing.T) {
	padding := strings.Repeat("< "+strings.Repeat("a", 1000)+"\n", 2*edgeBytes/1000)
	steps := padding + "$ meio\n" + padding
	before := extracted(t, steps)
	save(t, before.Path, strings.Replace(script(steps+"$ novo"), "meio", "MEIO", 1))
	after, grew, err := Transcript(before.Path, Options{Earlier: before})
	if err != nil || !grew {
		t.Fatalf("grew %v, %v", grew, err)
	}
	if len(after.Steps) != 3 || after.Steps[1].Text != "meio" || after.Steps[2].Text != "novo" {
		t.Errorf("got %+v", after.Steps)
	}
}

func TestARewriteIsReadFromTheStart(t *testing.T) {
	before := extracted(t, "$ um")
	save(t, before.Path, script("$ UM\n$ dois"))
	after, grew, err := Transcript(before.Path, Options{Earlier: before})
	if err != nil || grew || after.Steps[1].Text != "UM" {
		t.Errorf("grew %v, %v: %+v", grew, err, after)
	}
}

func encodeAs(e encoding.Encoding) func(string) (string, error) { return e.NewEncoder().String }

func compress(content string) (string, error) {
	writer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		return "", err
	}
	return string(writer.EncodeAll([]byte(content), nil)), nil
}

func TestEveryEncodingGivesTheSameSteps(t *testing.T) {
	const first, both = "$ echo ação", "$ echo ação\n$ echo pão"
	want := extracted(t, both).Steps
	for name, c := range map[string]struct {
		encode  func(string) (string, error)
		resumes bool
	}{
		"utf-8.jsonl":    {encodeAs(unicode.UTF8), true},
		"marked.jsonl":   {encodeAs(unicode.UTF8BOM), true},
		"utf-16le.jsonl": {encodeAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), false},
		"utf-16be.jsonl": {encodeAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), false},
		"s.jsonl.zst":    {compress, false},
	} {
		encoded := func(steps string) string {
			content, err := c.encode(script(steps))
			if err != nil {
				t.Fatal(err)
			}
			return content
		}
		before := saved(t, name, encoded(first))
		save(t, before.Path, encoded(both))
		after, grew, err := Transcript(before.Path, Options{Earlier: before})
		if err != nil {
			t.Fatal(err)
		}
		if grew != c.resumes || !reflect.DeepEqual(after.Steps, want) || len(after.Warnings) > 0 {
			t.Errorf("%s: grew %v, warnings %v, steps %+v", name, grew, after.Warnings, after.Steps)
		}
	}
}

func TestWhatIsNoTranscript(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	for _, content := range []string{"", "\xff", `{"price": 3}` + "\n"} {
		save(t, path, content)
		if meta, err := Sniff(path); err != nil || meta.Agent != "" {
			t.Errorf("%q: sniffed %+v, %v", content, meta, err)
		}
		_, _, err := Transcript(path, Options{})
		if want := path + ": not a " + agent.Titles() + " transcript"; err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestOnlyAReviewWarnsOfALineCutShort(t *testing.T) {
	src := saved(t, "s.jsonl", script("")+`{"type":"us`)
	if len(src.Warnings) > 0 {
		t.Errorf("Transcript warned: %v", src.Warnings)
	}
	reviewed, _, err := Review(src.Path, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := reviewed.Warnings; len(got) != 1 || got[0].Line != 2 || got[0].Message != "the last line is cut short" {
		t.Errorf("Review warned: %v", got)
	}
}

// Readers skip these records after seeing their type, and the writer may have stopped after any brace.
func TestALineOfNoUseMayBeHalfWrittenToo(t *testing.T) {
	for agent, c := range map[string]struct{ written, rest string }{
		"claude": {script("") + `{"type":"progress","data":{"a":{}`, "}}\n"},
		"codex": {
			`{"type":"session_meta","payload":{"id":"s","cwd":"/p"}}` + "\n" +
				`{"type":"event_msg","payload":{"type":"token_count","info":{}`, "}}\n",
		},
	} {
		earlier := saved(t, "s.jsonl", c.written)
		save(t, earlier.Path, c.written+c.rest)
		src, grew, err := Transcript(earlier.Path, Options{Earlier: earlier})
		if err != nil || !grew || len(src.Warnings) > 0 {
			t.Errorf("%s: grew %v, with %v and %v", agent, grew, src.Warnings, err)
		}
	}
}

// A crash truncates a record, and the client's next session appends to the same line.
func TestARecordAfterATornLineOfNoUseIsWarnedOf(t *testing.T) {
	const (
		claudeRecord = `{"parentUuid":"a","type":"user","sessionId":"s","message":{"content":"oi"}}` + "\n"
		codexRecord  = `{"timestamp":"2026-01-01T00:00:00Z","type":"session_meta","payload":{"id":"s"}}` + "\n"
	)
	for useless, record := range map[string]string{
		`{"type":"progress","data":{"a":[{"parentUuid":1}],"b":"c"}}`:          claudeRecord,
		`{"type":"compacted","payload":{"a":[{"timestamp":1}],"b":"c"}}`:       codexRecord,
		`{"type":"event_msg","payload":{"type":"token_count","info":{"a":1}}}`: codexRecord,
	} {
		if src := saved(t, "s.jsonl", record+useless+"\n"); src.Warnings != nil {
			t.Errorf("%s: %v", useless, src.Warnings)
		}
		for cut := 1; cut < len(useless); cut++ {
			src := saved(t, "s.jsonl", record+useless[:cut]+record)
			if len(src.Warnings) != 1 || src.Warnings[0].Line != 2 {
				t.Errorf("%s: got %v, want a warning of line 2", useless[:cut], src.Warnings)
			}
		}
	}
}

func TestTranscriptAsksAboutTheHeadFirst(t *testing.T) {
	want := saved(t, "s.jsonl", script(""))
	for _, isWanted := range []bool{true, false} {
		var head record.Meta
		got, _, err := Transcript(want.Path, Options{Wanted: func(meta record.Meta) bool {
			head = meta
			return isWanted
		}})
		isRight := isWanted && reflect.DeepEqual(got, want) || !isWanted && got == nil
		if err != nil || head.Agent != want.Agent || !isRight {
			t.Errorf("wanted %v: head %+v, source %+v, %v", isWanted, head, got, err)
		}
	}
}
