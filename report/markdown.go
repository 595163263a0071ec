package report

import (
	"fmt"
	"strings"
)

// How many items a list shows.
const (
	evidenceShown = 4
	listShown     = 8
)

// section is a titled part of the report, in Markdown. An empty one is left out.
type section struct{ title, body string }

func document(head string, sections ...section) []byte {
	parts := []string{head}
	for _, s := range sections {
		if s.body != "" {
			parts = append(parts, "## "+s.title, s.body)
		}
	}
	return []byte(paragraphs(parts...) + "\n")
}

func paragraphs(parts ...string) string {
	return strings.Join(withoutEmpty(parts), "\n\n")
}

func bullets(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(items, "\n- ")
}

// capped shows the first items and counts the rest.
func (p page) capped(items []string, limit int) string {
	if len(items) > limit {
		items = append(items[:limit:limit], p.t("more", len(items)-limit))
	}
	return bullets(items)
}

// some lists the first few names and counts the rest.
func some(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s +%d", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}

// indent nests a list under the item before it.
func indent(list string) string {
	if list == "" {
		return ""
	}
	return "\n  " + strings.ReplaceAll(list, "\n", "\n  ")
}

func bold(s string) string { return "**" + s + "**" }

func first[T any](all []T, limit int) []T { return all[:min(len(all), limit)] }
