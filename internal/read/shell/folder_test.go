package shell

import (
	"slices"
	"testing"
)

func TestWhereACallRuns(t *testing.T) {
	for command, want := range map[string]string{
		"cd a && cd ../b/c; git here":             "b/c",
		"cd /srv/app && git here":                 "/srv/app",
		`cd "$HOME/code" && git here`:             "~/code",
		"cd; git here":                            "~",
		`cd a; cd "$(pwd)/b"; git here`:           "a",
		"(cd a && make); git here":                "",
		"x=$(cd a; pwd); git here":                "",
		"bash -c 'cd a'; git here":                "",
		"cd a; bash -c 'cd -P b && git here'":     "a/b",
		"cd a; echo $(git here)":                  "a",
		"pushd a; popd; git here":                 "",
		"cd a; cd b; cd -; git here":              "a",
		"cd a; sudo git -c x=y -C ../b here":      "b",
		"git here -C HEAD":                        "",
		"git -C a status; git here":               "",
		"npm here --prefix=../b -- --prefix c":    "../b",
		"ls -C here":                              "",
		`pwsh -c 'Set-Location C:\app; git here'`: "C:/app",
	} {
		calls := Parse(command).Calls()
		at := slices.IndexFunc(calls, func(call Call) bool { return slices.Contains(call.Argv(), "here") })
		if at < 0 || calls[at].Folder != want {
			t.Errorf("%s: got %+v, want %q", command, calls, want)
		}
	}
}

func TestMayWrite(t *testing.T) {
	for command, want := range map[string]bool{
		"cat a | grep b 2>/dev/null": false, "cd a && git diff": false, "sed -n 1p a": false,
		"echo a > notes.md": true, "sed -i s/a/b/ notes.md": true, "make": true, "git checkout a": true,
	} {
		if got := slices.ContainsFunc(Parse(command).Calls(), Call.MayWrite); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}
