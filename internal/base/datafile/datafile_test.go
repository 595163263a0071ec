package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type settings struct {
	Name string   `json:"name" toml:"name"`
	Top  int      `json:"top,omitempty" toml:"top"`
	Tags []string `json:"tags,omitempty" toml:"tags"`
}

func TestReadJSON(t *testing.T) {
	for _, c := range []struct{ content, name, fault string }{
		{content: " \n", name: "default"},
		{content: "\ufeff{\"name\": \"c\u0327\"}", name: "c\u0327"},
		{content: "\xff\xfe{\x00}\x00", name: "default"},
		{content: "{\n\"top\": 1,\n}", name: "default", fault: ":3: not valid JSON: invalid character '}'"},
		{content: "{\n\"top\": \"a\"\n}", name: "default", fault: `:2: unexpected string for "top"`},
		{content: "{\n\"name\": \"n\xe3o\"}", name: "n\ufffdo"},
		{content: "{\x00 \x00}\x00", name: "default", fault: ":1: some characters could not be read"},
	} {
		path := fileWith(t, c.content)
		got := settings{Name: "default"}
		err := ReadJSON(path, &got)
		if got.Name != c.name || (err == nil) != (c.fault == "") {
			t.Errorf("%q gave %q, %v", c.content, got.Name, err)
		}
		if err != nil && !strings.HasPrefix(err.Error(), path+c.fault) {
			t.Errorf("%q: got %v, want %s", c.content, err, c.fault)
		}
	}
	if err := ReadJSON(filepath.Join(t.TempDir(), "missing"), new(settings)); err != nil {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestWriteJSON(t *testing.T) {
	path := fileWith(t, "old")
	err := WriteJSON(path, settings{Name: "a<b"}, 0o600)
	if got, _ := os.ReadFile(path); err != nil || string(got) != "{\n  \"name\": \"a<b\"\n}\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDecodeTOML(t *testing.T) {
	for content, want := range map[string]string{
		"top = 1":           "<nil>",
		"top = 1\ntpo = 2":  `f:2: unknown key "tpo"`,
		"\ntop = 'a'":       "f:2: top: expected a whole number, found a string",
		"tags = 'a'":        "f:1: tags: expected a list of strings, found a string",
		"top = 1\n\nname =": "f:3: ",
	} {
		if got := fmt.Sprint(DecodeTOML("f", content, new(settings))); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}
