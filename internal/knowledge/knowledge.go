// Package knowledge holds jardim's built-in data: the catalogue of traps (known mistakes), the lexicon, and the cues
// (word patterns) that recognise rungs and corrections. Files in the user's config folder extend or override it.
package knowledge

import (
	"sync"

	"jardim/internal/base/text"
)

// Base is the loaded knowledge. It is read-only after Load.
type Base struct {
	Traps []*Trap
	// Fingerprint is a hash of the catalogue, which decides how errors are classified.
	Fingerprint uint64
	// CueFingerprint is a hash of the user's cues for corrections, or 0 if there are none.
	CueFingerprint uint64
	// Warnings names the user's files that had characters which could not be read.
	Warnings []text.Warning

	byID        map[string]*Trap
	detectors   []detector // one for each trap, in the same order
	trapCues    cueSet[*Trap]
	lexicon     lexicon
	rungs       cueSet[vote]
	targets     cueSet[vote]
	corrections cueSet[int] // each with its weight
	userCues    cueSet[int] // the user's cues for corrections, which override the classifier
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
