package gate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/protection"
	"jardim/internal/project"
)

func TestWatches(t *testing.T) {
	for _, c := range []struct {
		given, file string
		want        bool
	}{
		{".", "a/b.go", true},
		{"./src/", "src/x/a.go", true},
		{"src", "src2/a.go", false},
		{"src/**", "src/x/a.go", true},
		{"*.go", "src/x/a.go", true},
		{"*.go", "a.py", false},
		{"src/*.go", "src/a.go", true},
		{"src/*.go", "src/x/a.go", false},
		{"src/**/*.go", "src/x/y/a.go", true},
		{"src/*/**", "src/x/a.go", true},
		{"Makefile*/**", "Makefile", true},
		{"*.{go,mod}", "go.mod", true},
		{"app/[id]/**", "app/[id]/page.tsx", true},
		{"{{project}}/*.py", "{{project}}/a.py", true},
		{"[", "a.go", false},
	} {
		if got := watches(c.given, c.file); got != c.want {
			t.Errorf("watches(%q, %q) = %v", c.given, c.file, got)
		}
	}
}

func TestCountTests(t *testing.T) {
	for content, want := range map[string]testCount{
		"func TestA() {}\nfunc FuzzB() { t.Skip() }\nfunc helper() {}": {Tests: 2, Skipped: 1},
		"@pytest.mark.xfail\nasync def test_a(): pass":                 {Tests: 1, Skipped: 1},
		"it('a')\n  test.only('b')\nxit('c')\nitem('d')":               {Tests: 3, Skipped: 2},
		"#[tokio::test]\n#[ignore]":                                    {Tests: 1, Skipped: 1},
		"@Test\n@Disabled":                                             {Tests: 1, Skipped: 1},
	} {
		if got := countTests([]byte(content)); got != want {
			t.Errorf("%q: got %+v, want %+v", content, got, want)
		}
	}
}

func TestWeakenedIn(t *testing.T) {
	before := baseline{Tests: map[string]testCount{"a": {Tests: 2}, "b": {}}}
	for name, c := range map[string]struct {
		now  map[string]testCount
		want []string
	}{
		"same":         {before.Tests, nil},
		"moved":        {map[string]testCount{"c": {Tests: 2}, "b": {}}, nil},
		"test deleted": {map[string]testCount{"a": {Tests: 1}, "b": {}}, []string{"a"}},
		"file deleted": {map[string]testCount{"a": {Tests: 2}}, []string{"b"}},
		"skipped":      {map[string]testCount{"a": {Tests: 3, Skipped: 1}, "b": {}}, []string{"a"}},
	} {
		if got := before.weakenedIn(&baseline{Tests: c.now}); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWeakenedSinceACommit(t *testing.T) {
	const one, two = "func TestA() {}\n", "func TestA() {}\nfunc TestB() {}\n"
	root := t.TempDir()
	write := func(files map[string]string) {
		for name, content := range files {
			if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	commit := func() {
		for _, args := range []string{"init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm x"} {
			if _, err := project.Git(root, strings.Fields(args)...); err != nil {
				t.Fatal(err)
			}
		}
	}
	write(map[string]string{"a_test.go": two, "b_test.go": one, "c_test.go": two, "d_test.go": two})
	commit()
	write(map[string]string{"b_test.go": two, "c_test.go": one})
	before := takeBaseline(protection.Gate{Project: root})
	write(map[string]string{"a_test.go": one, "b_test.go": one})
	commit()
	got := before.weakenedSince(root)
	if len(before.Tests) != 2 || !slices.Equal(got, []string{"a_test.go", "b_test.go"}) {
		t.Errorf("it counted %v, and names %q", before.Tests, got)
	}
}
