package cache

import (
	"encoding/gob"

	"jardim/internal/rules/replay"
)

const replaysFile = "ensaios.cache"

// replays is what the drafts met in the history, by the judgement of one build of jardim.
type replays struct {
	Program uint64
	Ledger  replay.Ledger
}

func program() uint64 { return fingerprint([]string{programFile()}) }

// Replays returns the notes of the last analysis, which may be none.
func (a Atlas) Replays() *replay.Notes {
	var kept replays
	err := load(a.Dirs.InData(replaysFile), func(from *gob.Decoder) error { return from.Decode(&kept) })
	if err != nil || kept.Program != program() {
		return &replay.Notes{}
	}
	return replay.Recall(kept.Ledger)
}

// SaveReplays keeps them for the next.
func (a Atlas) SaveReplays(notes *replay.Notes) error {
	kept := replays{Program: program(), Ledger: notes.Ledger()}
	return save(a.Dirs.InData(replaysFile), func(to *gob.Encoder) error { return to.Encode(kept) })
}
