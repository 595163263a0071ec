package exchange

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store/table"
)

func failure(id, session string) *record.Record {
	return &record.Record{
		ID: id, Kind: record.Error, Project: "loja", File: "/nowhere/" + id, Line: 2, Date: "2026-01-01",
		Problem: "não, \"assim\"\nnão", Session: session, Gone: true,
	}
}

func exported(t *testing.T, format string, s *snapshot.Snapshot) string {
	t.Helper()
	folder := t.TempDir()
	if err := Export(s, folder, format); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestEveryFormatComesBack(t *testing.T) {
	s := &snapshot.Snapshot{
		Evidence: snapshot.Evidence{
			Records: []*record.Record{failure("e1", "s1")},
			Commands: []record.Command{
				{Key: 1<<63 + 1, Text: "ls", Outcome: record.Worked, Project: "blog", Session: "s2"},
			},
		},
	}
	want := snapshot.Evidence{
		Records: s.Records, Commands: s.Commands,
		Folders: map[string]string{"loja": "", "blog": ""}, Read: snapshot.Tally{Sessions: 2},
	}
	for _, format := range table.Formats {
		got, err := Import(snapshot.Evidence{}, exported(t, format, s), nil)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", format, got, err)
		}
	}
}

func TestImportAddsOnlyWhatIsNew(t *testing.T) {
	fresh := failure("e1", "theirs")
	fresh.Command = "TOKEN=abc123 deploy"
	theirs := &snapshot.Snapshot{
		Evidence: snapshot.Evidence{
			Records: []*record.Record{fresh, failure("e2", "theirs"), failure("e3", "other")},
		},
	}
	theirs.Commands = []record.Command{{Text: fresh.Command, Session: "theirs"}}
	own := snapshot.Evidence{Records: []*record.Record{failure("e2", "mine")}, Folders: map[string]string{}}

	got, err := Import(own, exported(t, "csv", theirs), map[string]bool{"e3": true})
	if err != nil || len(got.Records) != 2 || got.Read.Sessions != 0 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if added := got.Records[0]; added.Session != "mine" || added.Command != "TOKEN=[REDACTED] deploy" {
		t.Errorf("got %+v", added)
	}
	if added := got.Commands[0]; added.Session != "mine" || added.Text != "TOKEN=[REDACTED] deploy" {
		t.Errorf("got %+v", added)
	}
	if len(own.Folders) > 0 || own.Records[0].ID != "e2" {
		t.Error("the evidence given was changed")
	}
}

func TestUnsoundRecordsAreRefused(t *testing.T) {
	for name, r := range map[string]*record.Record{
		"no id":             {Kind: record.Lesson},
		"unknown kind":      {ID: "x", Kind: "outro"},
		"unknown deviation": {ID: "x", Kind: record.Deviation, Signature: "outro"},
		"bad date":          {ID: "x", Kind: record.Lesson, Date: "2026-13-01"},
	} {
		folder := exported(t, "jsonl", &snapshot.Snapshot{
			Evidence: snapshot.Evidence{Records: []*record.Record{r}},
		})
		if _, err := Import(snapshot.Evidence{}, folder, nil); !strings.Contains(fmt.Sprint(err), "new record 1 of") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOtherFoldersAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                                 "not a folder that `jardim exportar` wrote",
		`{"versao": 99, "formato": "csv"}`: table.ErrNewer.Error(),
	} {
		folder := t.TempDir()
		written := os.WriteFile(filepath.Join(folder, manifestFile), []byte(content), 0o600)
		if _, err := Import(snapshot.Evidence{}, folder, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v", content, errors.Join(err, written))
		}
	}
}
