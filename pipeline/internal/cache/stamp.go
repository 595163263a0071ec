package cache

import (
	"fmt"
	"os"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

// Stamp fingerprints what an analysis depends on, besides the store.
type Stamp struct {
	Grouping   uint64 // the program, the user's decisions and the model's answers
	Protection uint64 // the other settings, the rules, the proofs, and where the hook is installed
}

// Stamp is that of the files as they are now.
func (a Atlas) Stamp() Stamp {
	var protection []string
	for _, folder := range []string{a.Dirs.Config, a.Dirs.InData(config.ProofsFolder)} {
		protection = append(protection, fsx.Entries(folder)...)
	}
	for _, name := range agent.Names() {
		protection = append(protection, deploy.SettingsFiles(a.Dirs, name, "")...)
	}
	return Stamp{Grouping: a.GroupingStamp(), Protection: fingerprint(protection)}
}

// GroupingStamp is the first part of a stamp.
func (a Atlas) GroupingStamp() uint64 {
	return fingerprint([]string{programFile(), a.Dirs.InConfig(config.DecisionsFile),
		a.Dirs.InData(config.AnswersFile)})
}

func fingerprint(files []string) uint64 {
	var parts []string
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			parts = append(parts, file, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
		}
	}
	return text.Hash(parts...)
}

func programFile() string {
	path, _ := os.Executable()
	return path
}
