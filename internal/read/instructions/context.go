package instructions

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// This file adjusts a line's bans by its context: the file's front matter and other text, and the project's scripts.

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*---\s.*?\n---`)
	// Cursor's own globs are not valid YAML, so the key is read as text.
	globsKey      = regexp.MustCompile(`(?m)^(?:paths|globs|applyTo):(.*(?:\n\s*-.*)*)`)
	oneGlob       = regexp.MustCompile(`(?:\{[^{}]*\}|[^\s,"'\[\]])+`)
	alwaysApplies = regexp.MustCompile(`(?m)^alwaysApply:\s*true`)
	anyFile       = regexp.MustCompile(`^[*/]+$`)
)

// globsOf returns the globs that a rule file is limited to, or nil if it applies to all files.
func globsOf(markdown string) []string {
	front := strings.TrimSuffix(frontMatter.FindString(markdown), "---")
	value := globsKey.FindStringSubmatch(front)
	if value == nil || alwaysApplies.MatchString(front) {
		return nil
	}
	var globs []string
	for _, glob := range oneGlob.FindAllString(value[1], -1) {
		switch {
		case anyFile.MatchString(glob):
			return nil
		case strings.Contains(strings.TrimSuffix(glob, "/"), "/"):
			globs = append(globs, "/"+strings.TrimLeft(strings.TrimPrefix(glob, "./"), "/"))
		case glob != "-":
			globs = append(globs, glob)
		}
	}
	return globs
}

// limitedTo restricts bans to a rule file's globs. It drops the bans on commands and tools, because a hook cannot
// tell which files a command affects.
func limitedTo(globs []string, bans []record.Ban) []record.Ban {
	if globs == nil {
		return bans
	}
	for i := range bans {
		if bans[i].Kind == record.BanCode {
			bans[i].In = globs
		}
	}
	return slices.DeleteFunc(bans, func(b record.Ban) bool {
		return b.Kind == record.BanCommand || b.Kind == record.BanTool
	})
}

// exceptSubpaths exempts a banned package's subpaths if the file mentions any and bans none of them.
func exceptSubpaths(markdown string, bans []record.Ban) []record.Ban {
	for i, b := range bans {
		below := b.Text + "/"
		isBelow := func(other record.Ban) bool { return strings.HasPrefix(other.Text, below) }
		if b.Kind == record.BanCode && strings.Contains(markdown, below) && !slices.ContainsFunc(bans, isBelow) {
			bans[i].Unless = []string{below}
		}
	}
	return bans
}

var scriptRunners = []string{"npm run", "pnpm", "pnpm run", "yarn", "yarn run", "bun run"}

// expandScripts replaces a banned word that is a script in the folder's package.json with the commands that run it.
func expandScripts(folder string, bans []record.Ban) []record.Ban {
	var all []record.Ban
	for _, b := range bans {
		isUnknownWord := b.Kind == record.BanCommand && !strings.Contains(b.Text, " ") && !programs()[b.Text]
		if !isUnknownWord || !isScript(folder, b.Text) {
			all = append(all, b)
			continue
		}
		runners := scriptRunners
		if b.Text == "test" || b.Text == "start" {
			runners = append(slices.Clip(runners), "npm")
		}
		for _, runner := range runners {
			spelled := b
			spelled.Text = runner + " " + b.Text
			all = append(all, spelled)
		}
	}
	return all
}

func isScript(folder, name string) bool {
	content, _ := fsx.Read(filepath.Join(folder, "package.json")) // a missing file means no scripts
	return jsonscan.Value(strings.TrimSpace(text.Characters(content))).Get("scripts").Get(name).Text() != ""
}
