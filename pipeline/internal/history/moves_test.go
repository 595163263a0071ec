package history

import (
	"testing"

	"jardim/internal/model/record"
)

func TestPath(t *testing.T) {
	for _, c := range []struct {
		table      Moves
		path, want string
	}{
		{Moves{"/a": "/b"}, "/a/x", "/b/x"},
		{Moves{"/a": "/b"}, "/ab/x", "/ab/x"},
		{Moves{"/a": "/b", "/b": "/c"}, "/a/x", "/c/x"},
		{Moves{"/a": "/b", "/a/x": "/y"}, "/a/x/f", "/y/f"},
		{Moves{"/a": "/a/old"}, "/a/x", "/a/old/x"},
		{Moves{"/a": "/a/old"}, "/a/old/x", "/a/old/x"},
		{Moves{"/a": "/b", "/b": "/a"}, "/a/x", "/a/x"},
		{Moves{"/a": ""}, "/a/x", "/a/x"},
	} {
		if got := c.table.Path(c.path); got != c.want {
			t.Errorf("%v, %s: got %s", c.table, c.path, got)
		}
	}
}

func TestSourceFollowsFoldersButNotCommands(t *testing.T) {
	src := &record.Source{Meta: record.Meta{Cwd: "/a/p"}, Steps: []record.Step{
		{Kind: record.EditCall, Text: "/a/p/f\n" + record.RemovedPath + "/a/p/g"},
		{Kind: record.ShellCall, Text: "/a/p/run", Cwd: "/a/p"},
	}}
	table := Moves{"/a": "/b"}
	first, second := table.Source(src), table.Source(src)
	edit, command := src.Steps[0], src.Steps[1]
	if !first || second || src.Cwd != "/b/p" || edit.Text != "/b/p/f\n"+record.RemovedPath+"/b/p/g" {
		t.Errorf("moved %v, then %v: %+v", first, second, src)
	}
	if command.Text != "/a/p/run" || command.Cwd != "/b/p" {
		t.Errorf("got %+v", command)
	}
}
