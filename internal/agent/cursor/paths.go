package cursor

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

const (
	logsFolder      = "agent-transcripts"
	subagentsFolder = "subagents"
)

func idOf(log string) string {
	name, _, _ := strings.Cut(filepath.Base(log), ".")
	return name
}

// slugIn returns the slug of the project folder in a log's path, or "".
func slugIn(log string) string {
	above, _, found := strings.Cut(filepath.ToSlash(log), "/"+logsFolder+"/")
	if !found {
		return ""
	}
	return slugOf(filepath.Base(above))
}

// slugOf joins a path's runs of ASCII letters and digits with dashes. Cursor's folder names may lose all else.
func slugOf(path string) string {
	isOther := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(path, isOther), "-"))
}

// foldersOnDisk returns the folders below folder whose relative path has this slug. The disk is searched
// because a slug cannot be decoded.
func foldersOnDisk(folder, slug string) (found []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		own, path := slugOf(entry.Name()), filepath.Join(folder, entry.Name())
		if own == "" || entry.Type().IsRegular() {
			continue
		}
		if own == slug {
			found = append(found, path)
		} else if rest, leads := strings.CutPrefix(slug, own+"-"); leads {
			found = append(found, foldersOnDisk(path, rest)...)
		}
	}
	return found
}
