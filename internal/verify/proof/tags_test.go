package proof

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTestAt(t *testing.T) {
	for code, want := range map[string]string{
		"// @spec:AC-1\n// more\n\nfunc TestA(t *testing.T) {":       "TestA",
		"// @spec:AC-1\nfunc TestPreço(t *testing.T) {":              "TestPreço",
		"# @spec:AC-1\ndef test_preço():":                            "test_preço",
		"// @spec:AC-1\nfunc helper() {\nfunc TestA(t *testing.T) {": "",
		"# @spec:AC-1\n@mark(\n  1,\n)\nasync def test_a():":         "test_a",
		"def test_a():\n  '''@spec:AC-1'''\ndef test_b():":           "test_a",
		"/*\n @spec:AC-1 (\n */\nit('adds up', () => {":              "adds up",
		"# @spec:AC-1": "",
	} {
		lines := strings.Split(code, "\n")
		if got := testAt(lines, slices.IndexFunc(lines, tagPattern.MatchString)); got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestCovers(t *testing.T) {
	dir := newFolder(t, map[string]string{"api/go.mod": "// a comment\nmodule shop\n"}).dir
	inGo := tag{file: "api/cart/sum/a_test.go", test: "TestA"}
	inPython := tag{file: "tests/test_cart.py", test: "test_a"}
	for _, c := range []struct {
		tag         tag
		suite, name string
		want        bool
	}{
		{inGo, "shop/cart/sum", "TestA", true},
		{inGo, "sum", "TestA", true},
		{inGo, "", "TestA", true},
		{inGo, "shop/other", "TestA", false},
		{inGo, "shop/cart/sum", "TestAB", false},
		{tag{file: "api/a_test.go", test: "TestA"}, "shop", "TestA", true},
		{tag{file: "no-module/a_test.go", test: "TestA"}, "any", "TestA", true},
		{inPython, "tests.test_cart", "test_a[1]", true},
		{inPython, "", "test_a", true},
		{inPython, "tests.test_other", "test_a", false},
		{inPython, "tests.test_cart", "test_ab", false},
		{tag{file: "a.test.js", test: "adds"}, "", "cart adds", true},
		{tag{file: "a.test.js"}, "", "cart adds", false},
	} {
		if got := c.tag.covers(dir, result{suite: c.suite, name: c.name}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestIsTested(t *testing.T) {
	for want, files := range map[bool][]string{
		true: {"a.go", "Makefile", "bin/run", "x/spec.md", "package.json", "testdata/a.txt", "web/a.html",
			"src/prices.json", "src/mail/welcome.txt", "src/report.xml", "Dockerfile"},
		false: {"README.md", "junit.xml", "LICENSE", "docs/a.txt", "coverage/a.json",
			"jardim/2026-01-01.html", ".coverage"},
	} {
		for _, file := range files {
			if isTested(file) != want {
				t.Errorf("isTested(%q) = %v", file, !want)
			}
		}
	}
}

func TestBuiltProgramsAndResultsAreNotTested(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"app": "\x7fELF", "VERSION": "1", "run.xml": "<a/>"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := testedFiles(dir, filepath.Join(dir, "run.xml")); !slices.Equal(got, []string{"VERSION"}) {
		t.Errorf("got %q", got)
	}
}
