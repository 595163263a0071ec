package main

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
)

const listingHeader = `# The released Go API, written by "go run ./internal/dev/api". Do not edit it.
# A line is "package or type, subject: detail". Types have the names that they had at the release.
`

// list writes the surface out: the public packages, and then by name the types that are reachable from them.
func list(m module) string {
	var listing strings.Builder
	listing.WriteString(listingHeader)
	reached := map[string][]fact{}
	for _, pkg := range m.public {
		facts := packageFacts(pkg)
		writeFacts(&listing, folderOf(pkg), facts)
		reach(facts, reached)
	}
	for _, name := range slices.Sorted(maps.Keys(reached)) {
		writeFacts(&listing, name, reached[name])
	}
	return listing.String()
}

// reach collects, by name, the facts of the types that these facts lead to.
func reach(facts []fact, reached map[string][]fact) {
	for _, own := range mentioned(facts) {
		name := nameOf(own)
		if reached[name] == nil {
			reached[name] = typeFacts(own)
			reach(reached[name], reached)
		}
	}
}

func mentioned(facts []fact) []*types.Named {
	var own []*types.Named
	for _, f := range facts {
		for _, w := range f.detail {
			if w.own != nil {
				own = append(own, w.own)
			}
		}
	}
	return own
}

func writeFacts(listing *strings.Builder, owner string, facts []fact) {
	listing.WriteString("\n")
	for _, f := range facts {
		if !f.implied {
			fmt.Fprintf(listing, "%s, %s: %s\n", owner, f.subject, f.detail)
		}
	}
}

// A promise is a line of the listing.
type promise struct {
	line    int
	owner   string
	subject string
	detail  string
}

func (p promise) String() string {
	return fmt.Sprintf("line %d: %s, %s: %s", p.line, p.owner, p.subject, p.detail)
}

func parseListing(listing string) []promise {
	var promises []promise
	for i, line := range strings.Split(listing, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		owner, rest, _ := strings.Cut(line, ", ")
		subject, detail, _ := strings.Cut(rest, ": ")
		promises = append(promises, promise{line: i + 1, owner: owner, subject: subject, detail: detail})
	}
	return promises
}
