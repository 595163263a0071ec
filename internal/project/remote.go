package project

import (
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
)

// Remotes returns the URLs of a main repository's remotes.
func Remotes(repository string) (remotes []string) {
	config, _ := fsx.Read(filepath.Join(repository, ".git", "config")) // with none, there are no remotes
	inRemote := false
	for line := range strings.Lines(string(config)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inRemote = strings.HasPrefix(line, "[remote ")
		}
		key, url, _ := strings.Cut(line, "=")
		if inRemote && strings.TrimSpace(key) == "url" {
			remotes = append(remotes, strings.Trim(url, ` "`))
		}
	}
	return remotes
}

// OnDrive returns a path on a Windows drive as "c:/users/ana", however Windows, WSL or Git Bash spelt it.
// Of any other path it returns "".
func OnDrive(path string) string {
	path = strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "//?/")
	if mounted, isAbsolute := strings.CutPrefix(path, "/"); isAbsolute {
		drive, rest, _ := strings.Cut(strings.TrimPrefix(mounted, "mnt/"), "/")
		path = drive + ":/" + rest
	}
	path = strings.ToLower(path)
	if len(path) < len("c:/") || path[1:3] != ":/" || path[0] < 'a' || path[0] > 'z' {
		return ""
	}
	return strings.TrimSuffix(path, "/")
}
