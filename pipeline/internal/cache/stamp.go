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
	Grouping   uint64 // the user's decisions and the model's answers
	Protection uint64 // the other settings, the rules, the proofs, and where the hook is installed
}

// Stamp is that of the files as they are now.
func (c Cache) Stamp() Stamp {
	var protection []string
	for _, folder := range []string{c.Dirs.Config, c.Dirs.InData(config.ProofsFolder)} {
		protection = append(protection, fsx.Entries(folder)...)
	}
	for _, name := range agent.Names() {
		protection = append(protection, deploy.SettingsFiles(c.Dirs, name, "")...)
	}
	return Stamp{Grouping: c.GroupingStamp(), Protection: fingerprint(protection)}
}

// GroupingStamp is the first part of a stamp.
func (c Cache) GroupingStamp() uint64 {
	return fingerprint([]string{c.Dirs.InConfig(config.DecisionsFile), c.Dirs.InData(config.AnswersFile)})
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

// program changes when jardim is built again.
func program() uint64 {
	path, _ := os.Executable()
	return fingerprint([]string{path})
}
