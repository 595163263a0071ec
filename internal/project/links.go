package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// A repository may come from a stranger, and its symlinks could point to any of the user's files.

// CheckWrite refuses a path if a symlink in its repository redirects it out of the repository, into .git, or to a file
// that has another name and is not Markdown.
func CheckWrite(path string) error {
	checkout, target := linkIn(path)
	if checkout == "" {
		return nil
	}
	checkout = fsx.Real(checkout)
	isInside := fsx.Within(target, checkout) && !fsx.Within(target, filepath.Join(checkout, ".git"))
	if isInside && (isMarkdown(target) || fsx.IsDir(target) || filepath.Base(target) == filepath.Base(path)) {
		return nil
	}
	return fmt.Errorf("a link leads outside the project, or to another kind of file: %s", target)
}

// CheckRead is like CheckWrite, but also accepts an untracked symlink to a Markdown file. Such a link did not come with
// a clone, so the user made it.
func CheckRead(path string) error {
	err := CheckWrite(path)
	if err == nil || !fsx.IsFile(path) || !isMarkdown(fsx.Real(path)) {
		return err
	}
	if _, notLink := os.Readlink(path); notLink != nil || CheckWrite(filepath.Dir(path)) != nil || isTracked(path) {
		return err
	}
	return nil
}

// isTracked reports whether git tracks a file, which may then have come with a clone.
func isTracked(path string) bool {
	listed, _ := Git(filepath.Dir(path), "ls-files", "--", ":(literal)"+filepath.Base(path))
	return len(listed) > 0
}

// linkIn returns the repository that has a symlink on the way to a path, and the path's real target. Both are "" if
// there is no such link.
func linkIn(path string) (checkout, target string) {
	home, _ := os.UserHomeDir() // a home folder kept in git is not a project
	for part := path; ; part = checkout {
		checkout, _ = Repository(filepath.Dir(part), "")
		if checkout == "" || checkout == home || checkout == part {
			return "", ""
		}
		if fsx.Real(fsx.FollowLink(part)) != filepath.Join(fsx.Real(checkout), part[len(checkout):]) {
			return checkout, fsx.Real(fsx.FollowLink(path))
		}
	}
}

func isMarkdown(path string) bool {
	return text.List(".md .mdc").Has(strings.ToLower(filepath.Ext(path)))
}
