// Package knowledge holds what jardim knows before it reads anything: the
// catalogue of traps, the lexicon, and the cues for rungs and corrections.
// Files in the user's config folder extend or override the built-in ones.
package knowledge

import (
	"sync"

	"jardim/internal/base/text"
)

// Base is read-only once loaded.
type Base struct {
	Traps []*Trap
	// Fingerprint changes with the catalogue, which decides how errors are classed.
	Fingerprint uint64
	// CueFingerprint changes with the user's own cues for corrections. It is 0 if there are none.
	CueFingerprint uint64
	// Warnings names the user's files that had characters which could not be read.
	Warnings []text.Warning

	byID        map[string]*Trap
	detectors   []detector // one for each trap, in the same order
	trapCues    phraseSet[*Trap]
	lexicon     lexicon
	rungs       phraseSet[vote]
	targets     phraseSet[vote]
	corrections phraseSet[int] // each with its weight
	ownCues     phraseSet[int] // the user's, which outrank the classifier
}

// Load reads the built-in knowledge and then the user's, from configDir if it is not "".
func Load(configDir string) (*Base, error) {
	b := &Base{}
	parts := []struct {
		builtIn string // a glob
		user    string // a file name in the config folder
		load    func([]dataFile) error
	}{
		{builtIn: "armadilhas/*.toml", user: "armadilhas.toml", load: b.loadTraps},
		{builtIn: "lexico.txt", user: "lexico.txt", load: b.loadLexicon},
		{builtIn: "degraus.txt", user: "degraus.txt", load: b.loadRungCues},
		{builtIn: "correcoes.txt", user: "correcoes.txt", load: b.loadCorrectionCues},
	}
	for _, part := range parts {
		files, err := b.readFiles(part.builtIn, configDir, part.user)
		if err != nil {
			return nil, err
		}
		if err := part.load(files); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// OrBuiltIn returns base, or if that is nil the built-in knowledge, which is loaded once.
func OrBuiltIn(base *Base) *Base {
	if base != nil {
		return base
	}
	return builtIn()
}

var builtIn = sync.OnceValue(func() *Base {
	base, err := Load("")
	if err != nil {
		panic("the embedded knowledge is broken: " + err.Error())
	}
	return base
})
