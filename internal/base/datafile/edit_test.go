package datafile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func open(t *testing.T, content string) *Document {
	t.Helper()
	d, err := EditJSON(fileWith(t, content), "[]")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAppendFollowsTheStyleAndRemoveUndoesIt(t *testing.T) {
	for before, want := range map[string]string{
		"{}":                       "{\n  \"k\": [\n    1\n  ]\n}",
		`{"a": 0}`:                 `{"a": 0, "k": [1]}`,
		"{\r\n\t\"a\": 0\r\n}\r\n": "{\r\n\t\"a\": 0,\r\n\t\"k\": [\r\n\t\t1\r\n\t]\r\n}\r\n",
	} {
		d := open(t, before)
		if err := d.Append(d.Root(), "k", []byte("[ 1 ]\n")); err != nil || d.Text() != want {
			t.Errorf("%q became %q, %v", before, d.Text(), err)
		}
		d.Remove(d.Root(), d.Root().Get("k"))
		if d.Changed() {
			t.Errorf("%q came back as %q", before, d.Text())
		}
	}
}

func TestRemoveAndReplace(t *testing.T) {
	const before = `{"a": 1, "b": 2, "\u0062": 3, "c": 4}`
	for key, want := range map[string]string{
		"a": `{"b": 2, "\u0062": 3, "c": 4}`,
		"b": `{"a": 1, "b": 2, "c": 4}`,
	} {
		d := open(t, before)
		d.Remove(d.Root(), d.Root().Get(key))
		if d.Text() != want {
			t.Errorf("without %s: %s", key, d.Text())
		}
	}
	d := open(t, " [1, 22, 3]")
	if err := d.Replace(d.Root().Children()[1], "null"); err != nil {
		t.Fatal(err)
	}
	if d.Text() != " [1, null, 3]" {
		t.Errorf("got %s", d.Text())
	}
}

func TestSaveKeepsTheEncoding(t *testing.T) {
	for before, want := range map[string]string{
		"":                        "[\n  2\n]\n",
		"\ufeff[\"c\u0327\"]":     "\ufeff[\"c\u0327\", 2]",
		"\xff\xfe[\x001\x00]\x00": "\xff\xfe[\x001\x00,\x00 \x002\x00]\x00",
	} {
		d := open(t, before)
		err := errors.Join(Add(d, 2), d.Save(0o600))
		if got, _ := os.ReadFile(d.Path); err != nil || string(got) != want {
			t.Errorf("%q was saved as %q, %v", before, got, err)
		}
	}
}

func TestOpenRefuses(t *testing.T) {
	for content, want := range map[string]string{
		"[1,\n]":          ":2: not valid JSON",
		"[\n\"n\xe3o\"]":  ":2: some characters could not be read; save the file as UTF-8",
		"[\x001\x00]\x00": ":1: some characters could not be read; save the file as UTF-8",
	} {
		path := fileWith(t, content)
		if _, err := EditJSON(path, "[]"); !strings.HasPrefix(fmt.Sprint(err), path+want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestUnchangedIsNotWritten(t *testing.T) {
	d, err := EditJSON(filepath.Join(t.TempDir(), "missing"), "[]")
	if err != nil || d.Original != nil || d.Save(0o600) != nil {
		t.Fatalf("got %v, %v", d, err)
	}
	if _, err := os.Stat(d.Path); err == nil {
		t.Error("the file was created")
	}
}

func TestCommentsOutliveEdits(t *testing.T) {
	path := fileWith(t, `{"a": 0, /* one */ "b": { // two "
}, "c": "//\"/*"}`)
	d, err := EditCommentedJSON(path, "{}")
	if err != nil {
		t.Fatal(err)
	}
	err = d.Append(d.Root().Get("b"), "k", []byte("1"))
	if got := string(d.Root().Get("b").Get("k").Value); err != nil || got != "1" {
		t.Errorf("added %q, %v", got, err)
	}
	d.Remove(d.Root(), d.Root().Get("b"))
	if want := "{\"a\": 0, /* one */  // two \"\n \"c\": \"//\\\"/*\"}"; d.root.String() != want {
		t.Errorf("got %q, want %q", d.root.String(), want)
	}
	if _, err := EditJSON(path, "{}"); err == nil {
		t.Error("a comment passed where none is allowed")
	}
}

func TestRemovingWhatWasAddedLeavesTheFileAsItWas(t *testing.T) {
	values := []map[string]int{{"a": 1}, {"b": 2}, {"c": 3}}
	for before, want := range map[string]string{
		`[{"x":0}]`:              `[{"x":0}, {"a":1}, {"b":2}, {"c":3}]`,
		"[\r\n\t0 // n\r\n]\r\n": "[\r\n\t0,\r\n\t{\r\n\t\t\"a\": 1\r\n\t},",
		"[] // n":                "[\n  {\n    \"a\": 1\n  },\n  {",
	} {
		d, err := EditCommentedJSON(fileWith(t, before), "[]")
		if err != nil {
			t.Fatal(err)
		}
		own := len(d.Root().Children())
		if err := Add(d, values...); err != nil || !strings.HasPrefix(d.root.String(), want) {
			t.Errorf("got %q, want %q: %v", d.root, want, err)
		}
		d.Remove(d.Root(), d.Root().Children()[own:]...)
		if d.Changed() {
			t.Errorf("%q became %q", before, d.root)
		}
	}
}

func TestCommentsAllowNoOtherSlip(t *testing.T) {
	for content, want := range map[string]string{
		"{\n// a\n\"b\": [1,\n]}": ":4: not valid JSON: a comma",
		"{\n\"b\": 1 /* open\n}":  ":2: not valid JSON",
		"// a\n{b: 1}":            ":2: not valid JSON",
	} {
		if _, err := EditCommentedJSON(fileWith(t, content), "{}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
