package crawl

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// globs are the user's patterns for the last parts of a path. Case and accents do not count.
type globs []string

// Braces match themselves here, since templates have folders such as {{name}}.
var literalBraces = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func newGlobs(written []string) globs {
	var all globs
	for _, glob := range written {
		if strings.HasPrefix(glob, "~") {
			glob = fsx.Abs(glob)
		}
		glob = literalBraces.Replace(text.Fold(filepath.ToSlash(glob)))
		glob = strings.TrimSuffix(strings.TrimSuffix(glob, "/**"), "/") // both name the folder
		if glob == "" {
			continue
		}
		if !strings.HasPrefix(glob, "/") {
			glob = "**/" + glob
		}
		all = append(all, glob)
	}
	return all
}

func (g globs) match(file string) bool {
	if len(g) == 0 {
		return false
	}
	file = text.Fold(filepath.ToSlash(file))
	return slices.ContainsFunc(g, func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) })
}
