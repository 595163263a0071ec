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
)

const lessonPrefix = "@licao:"

var (
	tagPattern = regexp.MustCompile(`@spec:(AC-\d+)|@licao:([a-zA-Z0-9]+)`)
	testName   = regexp.MustCompile("^\\s*(?:func ((?:Test|Example|Fuzz)\\w*)\\(|(?:async )?def (test\\w*)\\(|class (Test\\w*)|(?:it|test)\\(['\"`]([^'\"`]+))")
)

// tag is a criterion or a group named in a file.
type tag struct {
	id     string
	lesson bool
	file   string // relative, with slashes
	line   int
	test   string // the test that its comment stands over, if any
}

func idsIn(s string) []string {
	var ids []string
	for _, found := range tagPattern.FindAllStringSubmatch(s, -1) {
		ids = append(ids, found[1]+found[2])
	}
	return ids
}

func tagsIn(dir, file string) []tag {
	data, _ := fsx.Read(filepath.Join(dir, file))
	if !bytes.Contains(data, []byte("@spec:")) && !bytes.Contains(data, []byte(lessonPrefix)) {
		return nil
	}
	var tags []tag
	lines := strings.Split(text.Decode(data), "\n")
	for i, line := range lines {
		for _, id := range idsIn(line) {
			tags = append(tags, tag{id, !strings.HasPrefix(id, "AC-"), file, i + 1, testAt(lines, i)})
		}
	}
	return tags
}

// testAt names the test below a comment, or above a docstring.
func testAt(lines []string, at int) string {
	name := func(line string) string {
		if found := testName.FindStringSubmatch(line); found != nil {
			return strings.Join(found[1:], "")
		}
		return ""
	}
	if trimmed := strings.TrimSpace(lines[at]); at > 0 && text.HasAnyPrefix(trimmed, `"""`, "'''") {
		return name(lines[at-1])
	}
	open := 0 // brackets of a decorator that spans lines
	for _, line := range lines[at:] {
		trimmed := strings.TrimSpace(line)
		switch {
		case open > 0, strings.HasPrefix(trimmed, "@") && !tagPattern.MatchString(trimmed):
			open += strings.Count(line, "(") - strings.Count(line, ")")
		case trimmed == "", text.HasAnyPrefix(trimmed, "//", "#", "/*", "*", "@"):
		default:
			return name(line)
		}
	}
	return ""
}

// covers reports whether a result is that of the test under the tag. Names
// repeat across packages, so the result's suite must fit the file too.
func (t tag) covers(dir string, r result) bool {
	suite := strings.FieldsFunc(r.suite+"."+r.name, func(c rune) bool { return strings.ContainsRune("./: [", c) })
	switch name, _, _ := strings.Cut(r.name, "["); {
	case t.test == "":
		return false
	case strings.HasSuffix(t.file, ".go"):
		return name == t.test && (r.suite == "" || goPackage(dir, t.file) == "" || r.suite == goPackage(dir, t.file) || r.suite == path.Base(goPackage(dir, t.file)))
	case strings.HasSuffix(t.file, ".py"):
		module := strings.TrimSuffix(path.Base(t.file), ".py")
		namesAModule := slices.ContainsFunc(suite, func(part string) bool {
			return part != t.test && (strings.HasPrefix(part, "test_") || strings.HasSuffix(part, "_test"))
		})
		return slices.Contains(suite, t.test) && (slices.Contains(suite, module) || !namesAModule)
	}
	return strings.HasSuffix(r.name, t.test)
}

// goPackage returns a file's import path, or "" outside a module.
func goPackage(dir, file string) string {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		manifest, _ := fsx.Read(filepath.Join(dir, folder, "go.mod"))
		for line := range strings.Lines(string(manifest)) {
			if fields := strings.Fields(line); len(fields) > 1 && fields[0] == "module" {
				return path.Join(strings.Trim(fields[1], `"`), strings.TrimPrefix("./"+path.Dir(file)+"/", "./"+folder+"/"))
			}
		}
		if folder == "." {
			return ""
		}
	}
}
