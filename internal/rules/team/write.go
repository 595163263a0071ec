package team

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/protection"
)

// ruleEntry is a rule as the file has it, without the keys that say nothing.
type ruleEntry struct {
	protection.Rule
	Tool   string `json:"ferramenta,omitempty"`
	Origin string `json:"origem,omitempty"`
}

func entryOf(rule protection.Rule) ruleEntry {
	entry, plain := ruleEntry{Rule: rule}, rule
	plain.Tool = ""
	if plain.ToolOrDefault() != rule.ToolOrDefault() {
		entry.Tool = rule.Tool
	}
	return entry
}

// gateEntry has no folder for a gate on the root.
type gateEntry struct {
	protection.Gate
	Project string `json:"projeto,omitempty"`
}

func (v Version) ruleEntries() []json.RawMessage {
	entries := []json.RawMessage{}
	for _, rule := range v.Rules {
		entries = append(entries, encode(entryOf(rule)))
	}
	return entries
}

func (v Version) entries() []json.RawMessage {
	entries := v.ruleEntries()
	for _, g := range v.Gates {
		entry := gateEntry{Gate: g}
		if g.Project != "." {
			entry.Project = g.Project
		}
		entries = append(entries, encode(entry))
	}
	return entries
}

func encode[T any](value T) []byte {
	data, _ := datafile.EncodeJSON(value) // rules, gates and valid JSON always encode
	return data
}

// keyOf identifies an entry, and sorts rules by id and before gates. A folder has one gate of a kind for some paths.
func keyOf(raw json.RawMessage) string {
	entry := jsonscan.Value(raw)
	if kind := entry.Get("portao"); kind.Present() {
		paths := strings.Join(entry.Get("caminhos").Texts(), "\n")
		return "portao\n" + kind.Text() + "\n" + cmp.Or(entry.Get("projeto").Text(), ".") + "\n" + paths
	}
	return "id\n" + entry.Get("id").Text()
}

// merged puts some entries in the place of those with the same keys, and sorts them all.
func merged(entries, added []json.RawMessage) []json.RawMessage {
	replaced := map[string]bool{}
	for _, entry := range added {
		replaced[keyOf(entry)] = true
	}
	entries = slices.DeleteFunc(entries, func(entry json.RawMessage) bool { return replaced[keyOf(entry)] })
	entries = append(entries, added...)
	slices.SortStableFunc(entries, func(a, b json.RawMessage) int { return cmp.Compare(keyOf(a), keyOf(b)) })
	return entries
}

// Write adds rules and gates to a checkout's file. Its other entries keep every key.
func Write(checkout string, added Version) error {
	_, entries, err := readList(checkout)
	if err != nil {
		return err
	}
	return datafile.WriteJSON(PathIn(checkout), merged(entries, added.entries()), fsx.Shared)
}

// With returns the version that Write would make of this one.
func (v Version) With(added Version, checkout string) (both Version) {
	for _, entry := range merged(v.entries(), added.entries()) {
		_ = both.add(jsonscan.Value(entry), checkout) // each was sound in its own version
	}
	return both
}
