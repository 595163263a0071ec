package moves

import (
	"testing"

	"jardim/internal/model/source"
)

func TestPath(t *testing.T) {
	for _, c := range []struct {
		table      Table
		path, want string
	}{
		{Table{"/a": "/b"}, "/a/x", "/b/x"},
		{Table{"/a": "/b"}, "/ab/x", "/ab/x"},
		{Table{"/a": "/b", "/b": "/c"}, "/a/x", "/c/x"},
		{Table{"/a": "/b", "/a/x": "/y"}, "/a/x/f", "/y/f"},
		{Table{"/a": "/a/old"}, "/a/x", "/a/old/x"},
		{Table{"/a": "/a/old"}, "/a/old/x", "/a/old/x"},
		{Table{"/a": "/b", "/b": "/a"}, "/a/x", "/a/x"},
		{Table{"/a": ""}, "/a/x", "/a/x"},
	} {
		if got := c.table.Path(c.path); got != c.want {
			t.Errorf("%v, %s: got %s", c.table, c.path, got)
		}
	}
}

func TestSourceFollowsFoldersButNotCommands(t *testing.T) {
	src := &source.Source{Meta: source.Meta{Cwd: "/a/p"}, Steps: []source.Step{
		{Kind: source.Edit, Text: "/a/p/f\n" + source.Removed + "/a/p/g"},
		{Kind: source.Shell, Text: "/a/p/run", Cwd: "/a/p"},
	}}
	table := Table{"/a": "/b"}
	first, second := table.Source(src), table.Source(src)
	edit, command := src.Steps[0], src.Steps[1]
	if !first || second || src.Cwd != "/b/p" || edit.Text != "/b/p/f\n"+source.Removed+"/b/p/g" {
		t.Errorf("moved %v, then %v: %+v", first, second, src)
	}
	if command.Text != "/a/p/run" || command.Cwd != "/b/p" {
		t.Errorf("got %+v", command)
	}
}
