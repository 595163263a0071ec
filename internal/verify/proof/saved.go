package proof

import (
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/project"
)

// saved is the last proof of a folder. It lives in the data folder, out of the agent's way.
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

// Lessons returns the groups that have a tagged test among testFiles, and those
// that a proof under the roots still holds for.
func Lessons(dirs config.Dirs, testFiles, roots []string) (tagged, proven map[string]bool) {
	tagged = map[string]bool{}
	for _, file := range testFiles {
		for _, t := range tagsIn("", file) {
			tagged[t.id] = t.lesson
		}
	}
	proven = map[string]bool{}
	for _, proof := range savedUnder(dirs, roots) {
		if proof.isStale() {
			proof.States.demote(Stale)
		}
		for id, state := range proof.States {
			proven[id] = proven[id] || state == Proven
		}
	}
	return tagged, proven
}

// savedUnder returns the readable proofs of the folders under the roots.
func savedUnder(dirs config.Dirs, roots []string) []saved {
	var proofs []saved
	for _, file := range fsx.Entries(dirs.InData(config.ProofsFolder)) {
		proof, err := readSaved(file)
		if err == nil && slices.ContainsFunc(roots, func(root string) bool { return fsx.Within(proof.Dir, root) }) {
			proofs = append(proofs, proof)
		}
	}
	return proofs
}

// isStale reports whether what the proof is about has changed since.
func (s saved) isStale() bool { return s.Content != s.contentNow() }

func (s saved) contentNow() string { return project.Digest(s.Dir, testedFiles(s.Dir, s.File)) }
