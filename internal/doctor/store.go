package doctor

import (
	"os"

	"jardim/internal/store"
)

// checkStore reads every file of the store.
func checkStore(e *environment) (findings []Finding) {
	sound, damaged, setAside, err := store.Inspect(e.dirs)
	if err != nil {
		const fix = "upgrade jardim if the store is newer; otherwise let this user read it"
		return []Finding{found("store", "%v", err).fix(fix)}
	}
	for _, fault := range damaged {
		findings = append(findings, found("store", "%v", fault).
			fix("restore it from a backup, or let `jardim run` go on without it"))
	}
	for _, file := range setAside {
		fate := "was damaged and set aside"
		if store.MarksMissing(file) {
			fate = "marks a file that went missing"
		}
		const detail = "%s %s; deleted transcripts that it held are missing from reports"
		findings = append(findings, found("store", detail, file, fate).
			fix("restore the original from a backup, or delete this file"))
	}
	data := e.dirs.Data
	if isOpenToOthers(data) {
		findings = append(findings, found("store", "%s can be read by other users", data).advise("chmod 700 %s", data))
	}
	return append(findings, found("store", "%s (%d sound files)", data, sound))
}

func isOpenToOthers(folder string) bool {
	const groupAndOthers = 0o077
	const hasUnixModes = os.PathSeparator == '/'
	info, err := os.Stat(folder)
	return hasUnixModes && err == nil && info.Mode().Perm()&groupAndOthers != 0
}
