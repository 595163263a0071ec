package proof

import (
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/project"
)

// saved is the last proof of a folder. It is stored in the data folder, outside the project that the agent edits.
type saved struct {
	Dir     string `json:"pasta"`
	Content string `json:"conteudo"`
	Results string `json:"resultados,omitempty"` // fingerprint of the results file
	File    string `json:"arquivo,omitempty"`    // the results file
	States  states `json:"estados"`
}

func savedPath(dirs config.Dirs, dir string) string {
	return dirs.InData(config.ProofsFolder, text.ID(16, dir)+".json")
}

func readSaved(file string) (saved, error) {
	var proof saved
	err := datafile.ReadJSON(file, &proof)
	return proof, err
}

func (s saved) write(dirs config.Dirs) error {
	return datafile.WriteJSON(savedPath(dirs, s.Dir), s, fsx.Private)
}

// Lessons returns the groups that have a tagged test in testFiles, and the groups that are proven by a saved proof,
// under one of the roots, that is not stale.
func Lessons(dirs config.Dirs, testFiles, roots []string) (tagged, proven map[string]bool) {
	tagged = map[string]bool{}
	for _, file := range testFiles {
		for _, t := range tagsIn("", file) {
			tagged[t.id] = t.lesson
		}
	}
	proven = map[string]bool{}
	for _, file := range fsx.Entries(dirs.InData(config.ProofsFolder)) {
		proof, err := readSaved(file)
		if err != nil || !slices.ContainsFunc(roots, func(root string) bool { return fsx.Within(proof.Dir, root) }) {
			continue
		}
		for id, state := range proof.currentStates() {
			proven[id] = proven[id] || state == Proven
		}
	}
	return tagged, proven
}

// currentStates returns the saved states, with Proven changed to Stale if the tested files have changed since.
func (s saved) currentStates() states {
	if s.Content != s.contentNow() {
		s.States.demote(Stale)
	}
	return s.States
}

func (s saved) contentNow() string { return project.Digest(s.Dir, testedFiles(s.Dir, s.File)) }
