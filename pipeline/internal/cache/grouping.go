package cache

import (
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/zeebo/xxh3"

	"jardim/cluster"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const groupingFile = "agrupamento.cache"

// Group is [cluster.Group], which it spares if the last one had the same records and options. It must have Identities.
func (a Atlas) Group(records []*record.Record, options cluster.Options) []*group.Group {
	given := inputsOf(records, options)
	if groups, known := a.recallGroups(given.with(options.Identities), records, options.Knowledge); known {
		return groups
	}
	groups := cluster.Group(records, options)
	// They are kept under the identities that they left, which is what the next run starts from.
	_ = a.saveGroups(given.with(options.Identities), records, groups) // or else it groups them again
	return groups
}

// inputs fingerprints what a grouping depends on.
type inputs struct{ Program, Records, Knowledge, Choices, Identities uint64 }

func inputsOf(records []*record.Record, options cluster.Options) inputs {
	chosen := options
	chosen.Knowledge, chosen.Identities = nil, nil
	choices, _ := json.Marshal(chosen) //nolint:errchkjson,musttag // all of it was read from JSON
	return inputs{
		Program:   program(),
		Records:   fingerprintOf(records),
		Knowledge: knowledge.OwnFingerprint(options.Knowledge),
		Choices:   xxh3.Hash(choices),
	}
}

func (in inputs) with(known *group.Identities) inputs {
	in.Identities = group.Fingerprint(known)
	return in
}

// fingerprintOf leaves out only the instruction that a record broke, which its signature stands for.
func fingerprintOf(records []*record.Record) uint64 {
	sum := xxh3.New()
	var facts []byte
	for _, r := range records {
		facts = facts[:0]
		for _, field := range [...]string{
			r.ID, string(r.Kind), r.Project, r.File, r.Date, r.Problem, r.Fix, r.Origin, r.Evidence, r.Session,
			r.Agent, r.Tool, r.Command, r.Culprit, r.Retry, r.Signature, string(r.Class), r.Trap, r.Subject,
			strconv.FormatBool(r.Gone), strconv.FormatBool(r.Hidden),
		} {
			facts = append(append(facts, field...), 0)
		}
		for _, field := range [...]int64{int64(r.Line), r.Time, int64(r.Rung), int64(r.Repeats), int64(r.Entry)} {
			facts = binary.AppendVarint(facts, field)
		}
		_, _ = sum.Write(facts)
	}
	return sum.Sum64()
}

func (a Atlas) saveGroups(given inputs, records []*record.Record, groups []*group.Group) error {
	rungs := make([]record.Rung, len(records))
	for i, r := range records {
		rungs[i] = r.Rung
	}
	return save(a.Dirs.InData(groupingFile), func(to *gob.Encoder) error {
		return errors.Join(to.Encode(given), to.Encode(rungs), encodeAll(to, groups, flattener(records, groups)))
	})
}

var errOtherInputs = errors.New("made from other inputs")

// recallGroups also gives each lesson its rung, as grouping does.
func (a Atlas) recallGroups(
	given inputs, records []*record.Record, base *knowledge.Base,
) (groups []*group.Group, known bool) {
	var rungs []record.Rung
	var flat []*flatGroup
	err := load(a.Dirs.InData(groupingFile), func(from *gob.Decoder) (err error) {
		var then inputs
		if err := from.Decode(&then); err != nil || then != given {
			return errOtherInputs
		}
		if err := from.Decode(&rungs); err != nil {
			return err
		}
		flat, err = decodeAll[flatGroup](from)
		return err
	})
	groups, whole := restore(flat, records, knowledge.OrBuiltIn(base))
	if err != nil || !whole {
		return nil, false
	}
	for i, rung := range rungs {
		records[i].Rung = rung
	}
	return groups, true
}
