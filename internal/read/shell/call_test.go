package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestIsProse(t *testing.T) {
	for command, want := range map[string]string{
		"sudo echo a -b":                "a,-b",
		"git commit -m a b":             "a",
		"python -m pytest":              "",
		`gh pr --title "a" --body=b -x`: "a,--body=b",
		`git commit -m"a"`:              "-ma",
		"grep -r a b 'c d'":             "a,c d",
		"grep -e -a -- -b":              "-a,-b",
		"rm a":                          "",
	} {
		call := Parse(command)[0].Calls[0]
		var prose []string
		for i, word := range call.Words {
			if call.IsProse(i) {
				prose = append(prose, word.Value)
			}
		}
		if got := strings.Join(prose, ","); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestJoinQuotesWhatNeedsIt(t *testing.T) {
	words := []string{"ls", "a/ação.txt", "a b", "it's", "", "$HOME", "~"}
	line := Join(words...)
	if want := `ls a/ação.txt 'a b' 'it'\''s' '' '$HOME' '~'`; line != want {
		t.Errorf("got %s, want %s", line, want)
	}
	if got := Parse(line)[0].Calls[0].Argv(); !slices.Equal(got, words) {
		t.Errorf("read back as %q", got)
	}
}

func TestWithoutSystemFolder(t *testing.T) {
	for program, want := range map[string]string{
		"/usr/bin/git":  "git",
		"git":           "git",
		".venv/bin/pip": ".venv/bin/pip",
	} {
		if got := WithoutSystemFolder(program); got != want {
			t.Errorf("%s: got %s", program, got)
		}
	}
}

func TestKindsOfProgram(t *testing.T) {
	for _, c := range []struct {
		program          string
		onlyReads, known bool
	}{
		{"echo", true, true},
		{"rg", true, true},
		{"cat", true, true},
		{"rm", false, true},
		{"git", false, true},
		{"zsh", false, true},
		{"curl", false, true},
		{"publicar", false, false},
	} {
		if OnlyReads(c.program) != c.onlyReads || IsKnownProgram(c.program) != c.known {
			t.Errorf("%+v does not hold", c)
		}
	}
}

func TestPatchPaths(t *testing.T) {
	const patch = "*** Begin Patch\n*** Add File: a\n+*** Add File: no\n*** Update File: b\n*** Move to: c\r\n" +
		"*** Delete File: d\n*** End Patch"
	if got, want := PatchPaths(patch), []string{"a", "-b", "c", "-d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
