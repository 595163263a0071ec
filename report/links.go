package report

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func (p page) link(r *record.Record) string {
	name := escapeName(group.Place(p.Folders, r))
	if r.Gone {
		return name + " (" + p.t("gone") + ")"
	}
	return fmt.Sprintf("[%s](%s#L%d)", name, p.href(r.File), r.Line)
}

func (p page) href(file string) string {
	parts := strings.Split(filepath.ToSlash(p.pathTo(file)), "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(url.PathEscape(part), "&", "%26")
	}
	return strings.Join(parts, "/")
}

// pathTo points from the report's folder to a file, relatively if they share the home folder or a near parent.
func (p page) pathTo(file string) string {
	const nearParent = 3
	relative, err := filepath.Rel(p.dir, file)
	bothAtHome := fsx.Within(file, p.Home) && fsx.Within(p.dir, p.Home)
	switch {
	case err != nil, !bothAtHome && strings.Count(relative, "..") > nearParent:
		return file
	case strings.HasPrefix(relative, ".."):
		return relative
	}
	return "./" + relative
}

// tilde shortens a path in the home folder.
func (p page) tilde(path string) string {
	if len(p.Home) > 1 && fsx.Within(path, p.Home) {
		return "~" + path[len(p.Home):]
	}
	return path
}
