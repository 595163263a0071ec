package proof

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
	"jardim/internal/verify/conduct"
)

const (
	specPrefix   = "@spec:"
	lessonPrefix = "@licao:"
)

var (
	tagPattern = regexp.MustCompile(`@spec:(AC-\d+)|@licao:([a-zA-Z0-9]+)`)
	testName   = regexp.MustCompile(`^\s*(?:` +
		`func ((?:Test|Example|Fuzz)[\pL\pM\pN_]*)\(` + // Go
		`|(?:async )?def (test[\pL\pM\pN_]*)\(|class (Test[\pL\pM\pN_]*)` + // Python
		"|(?:it|test)\\(['\"`]([^'\"`]+))") // JavaScript
)

// tag is a @spec: or @licao: mark in a file, which names a criterion or a group.
type tag struct {
	id     string
	lesson bool
	file   string // relative, with slashes
	line   int
	test   string // the test that the tag's comment belongs to, if any
}

func idsIn(s string) []string {
	var ids []string
	for _, found := range tagPattern.FindAllStringSubmatch(s, -1) {
		ids = append(ids, found[1]+found[2])
	}
	return ids
}

// inTest reports whether the tag marks a test, rather than the code under test.
func (t tag) inTest() bool { return t.test != "" || project.IsTest(t.file) }

// projectTags reads the tags of a project's code and tests.
func projectTags(dir string) []tag {
	var tags []tag
	for _, file := range project.Files(dir) {
		isCode := project.IsTest(file) || conduct.FamilyOf(file) != ""
		if isCode && !isFixture(file) {
			tags = append(tags, tagsIn(dir, file)...)
		}
	}
	return tags
}

func tagsIn(dir, file string) []tag {
	data, _ := fsx.Read(filepath.Join(dir, file))
	if !bytes.Contains(data, []byte(specPrefix)) && !bytes.Contains(data, []byte(lessonPrefix)) {
		return nil
	}
	var tags []tag
	lines := strings.Split(text.DecodeProse(data), "\n")
	for i, line := range lines {
		for _, id := range idsIn(line) {
			tags = append(tags, tag{
				id:     id,
				lesson: !strings.HasPrefix(id, criterionPrefix),
				file:   file,
				line:   i + 1,
				test:   testAt(lines, i),
			})
		}
	}
	return tags
}

// testAt returns the name of the test below the comment at this line, or above the docstring.
func testAt(lines []string, at int) string {
	isDocstring := text.HasAnyPrefix(strings.TrimSpace(lines[at]), `"""`, "'''")
	if isDocstring && at > 0 {
		return testDeclaredBy(lines[at-1])
	}
	openBrackets := 0 // of a decorator that spans lines
	for _, line := range lines[at:] {
		trimmed := strings.TrimSpace(line)
		isDecorator := strings.HasPrefix(trimmed, "@") && !tagPattern.MatchString(trimmed)
		if isDecorator || openBrackets > 0 {
			openBrackets += strings.Count(line, "(") - strings.Count(line, ")")
			continue
		}
		isComment := text.HasAnyPrefix(trimmed, "//", "#", "/*", "*", "@")
		if trimmed != "" && !isComment {
			return testDeclaredBy(line)
		}
	}
	return ""
}

func testDeclaredBy(line string) string {
	found := testName.FindStringSubmatch(line)
	if found == nil {
		return ""
	}
	return text.NFC(strings.Join(found[1:], "")) // only one language's group matched
}

// covers reports whether a result belongs to the tag's test. Test names repeat across packages, so the result's suite
// must also match the tag's file.
func (t tag) covers(dir string, r result) bool {
	if t.test == "" || !strings.Contains(r.suite+r.name, t.test) {
		return false
	}
	switch path.Ext(t.file) {
	case ".go":
		return t.coversGo(dir, r)
	case ".py":
		return t.coversPython(r)
	}
	return strings.HasSuffix(r.name, t.test)
}

func (t tag) coversGo(dir string, r result) bool {
	if name, _, _ := strings.Cut(r.name, "["); name != t.test {
		return false
	}
	if r.suite == "" {
		return true
	}
	importPath := goPackage(dir, t.file)
	return importPath == "" || r.suite == importPath || r.suite == path.Base(importPath)
}

func (t tag) coversPython(r result) bool {
	parts := strings.FieldsFunc(r.suite+"."+r.name, func(c rune) bool { return strings.ContainsRune("./: [", c) })
	if !slices.Contains(parts, t.test) {
		return false
	}
	namesAModule := slices.ContainsFunc(parts, func(part string) bool {
		return part != t.test && (strings.HasPrefix(part, "test_") || strings.HasSuffix(part, "_test"))
	})
	ownModule := strings.TrimSuffix(path.Base(t.file), ".py")
	return !namesAModule || slices.Contains(parts, ownModule)
}

// goPackage returns a file's import path, or "" outside a module.
func goPackage(dir, file string) string {
	below := "" // the path from folder down to the file's folder
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if module, found := goModule(filepath.Join(dir, folder)); found {
			return path.Join(module, below)
		}
		if folder == "." {
			return ""
		}
		below = path.Join(path.Base(folder), below)
	}
}

func goModule(folder string) (module string, found bool) {
	manifest, _ := fsx.Read(filepath.Join(folder, "go.mod"))
	for line := range strings.Lines(string(manifest)) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == "module" {
			return strings.Trim(fields[1], `"`), true
		}
	}
	return "", false
}
