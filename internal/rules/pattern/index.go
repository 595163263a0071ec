package pattern

import (
	"encoding/binary"
	"io/fs"
	"slices"
	"time"

	"jardim/internal/base/text"
)

// version must change when the layout or the meaning of Kind changes.
const version = 2

// The layout of an index. The header has the version, the rule file's size and modification time, and a checksum of
// the records. One record follows for each keyword of each entry, in the order of the rule file.
const (
	headerBytes = 32
	checksumAt  = 24

	recordBytes = 24
	lengthAt    = 4
	lineAt      = 8
	nameAt      = 12
	kindAt      = 16
	probesAt    = 18
	probes      = 3
)

var order = binary.LittleEndian

// EntryPlace is where an entry is in its file.
type EntryPlace struct{ Offset, Length, Line int }

// IndexEntry is what is indexed of one entry.
type IndexEntry struct {
	EntryPlace
	Name  string
	Kind  byte
	Words []string // a text that triggers the entry contains one of these, ignoring case; nil if unknown
}

// Index is the stored index of a rule file. With it, the hook reads only the entries that may match a call.
type Index []byte

// IsSettled reports whether a file is old enough that its next change will get a different modification time.
func IsSettled(file fs.FileInfo) bool {
	const fineTick, coarseTick = 50 * time.Millisecond, 2 * time.Second
	age := time.Since(file.ModTime()).Abs()
	return age > coarseTick || (age > fineTick && file.ModTime().Nanosecond() != 0)
}

// NewIndex indexes the entries of a file.
func NewIndex(file fs.FileInfo, entries []IndexEntry) Index {
	var records []byte
	for _, entry := range entries {
		words := entry.Words
		if words == nil {
			words = []string{""}
		}
		for _, word := range words {
			records = appendRecord(records, entry, word)
		}
	}
	return append(order.AppendUint64(stamp(file), checksum(records)), records...)
}

func appendRecord(records []byte, entry IndexEntry, word string) []byte {
	for _, field := range [...]int{entry.Offset, entry.Length, entry.Line} {
		records = order.AppendUint32(records, uint32(field))
	}
	records = order.AppendUint32(records, hashName(entry.Name))
	records = append(records, entry.Kind, 0)
	for _, probe := range probesOf(word) {
		records = order.AppendUint16(records, probe)
	}
	return records
}

func stamp(file fs.FileInfo) []byte {
	header := order.AppendUint64(make([]byte, 0, headerBytes), version)
	header = order.AppendUint64(header, uint64(file.Size()))
	return order.AppendUint64(header, uint64(file.ModTime().UnixNano()))
}

func checksum(records []byte) (sum uint64) {
	const prime, wordBytes = 1099511628211, 8
	for ; len(records) >= wordBytes; records = records[wordBytes:] {
		sum = (sum^order.Uint64(records))*prime + 1
	}
	return sum
}

func hashName(name string) uint32 { return uint32(text.Hash(name)) }

// Fits reports whether the index is undamaged, and was made from the file as it is now.
func (x Index) Fits(file fs.FileInfo) bool {
	if len(x) < headerBytes || (len(x)-headerBytes)%recordBytes != 0 {
		return false
	}
	return string(x[:checksumAt]) == string(stamp(file)) && order.Uint64(x[checksumAt:]) == checksum(x[headerBytes:])
}

// IndexQuery selects the entries of a kind that the texts may trigger, and any entry that has one of the names.
type IndexQuery struct {
	Kind  byte
	Texts []string
	Names []string
}

// Find returns the places of all the entries that a query selects. Hash collisions may add a few others.
func (x Index) Find(query IndexQuery) (places []EntryPlace) {
	var seen trigrams
	seen.add(query.Texts)
	names := make([]uint32, len(query.Names))
	for i, name := range query.Names {
		names[i] = hashName(name)
	}
	for rest := x[headerBytes:]; len(rest) > 0; rest = rest[recordBytes:] {
		r := record(rest[:recordBytes])
		if (r[kindAt] == query.Kind && r.foundIn(&seen)) || r.isNamed(names) {
			places = append(places, r.place())
		}
	}
	return slices.Compact(places)
}

type record []byte

func (r record) place() EntryPlace {
	return EntryPlace{
		Offset: int(order.Uint32(r)),
		Length: int(order.Uint32(r[lengthAt:])),
		Line:   int(order.Uint32(r[lineAt:])),
	}
}

func (r record) isNamed(names []uint32) bool { return slices.Contains(names, order.Uint32(r[nameAt:])) }

func (r record) foundIn(seen *trigrams) bool {
	for i := range probes {
		if !seen.has(order.Uint16(r[probesAt+2*i:])) {
			return false
		}
	}
	return true
}
