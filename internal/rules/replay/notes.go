package replay

import "sync"

// Notes are what the searches of one run found, beside what those of the run before did.
// The zero value knows nothing.
type Notes struct {
	lock         sync.Mutex
	then, latest Ledger
}

// Ledger is notes as they are saved, by kind of call. It holds only fingerprints and positions.
type Ledger map[string]volume

type volume struct {
	Chapters []uint64 // their stamps
	Findings map[uint64]finding
}

// finding is what one query matched in the first chapters, which are all of them unless it stopped early.
type finding struct {
	Searched int
	Matches  map[int][]int32 // by chapter
}

func (f finding) covers(chapter int) bool { return 0 <= chapter && chapter < f.Searched }

func (f *finding) add(matches []int32) {
	if len(matches) > 0 {
		f.Matches[f.Searched] = matches
	}
	f.Searched++
}

// Recall starts from an earlier run's ledger.
func Recall(earlier Ledger) *Notes { return &Notes{then: earlier} }

// Ledger returns what this run found. A query that it did not make is forgotten.
func (n *Notes) Ledger() Ledger { return n.latest }

// begin returns the place that each chapter had in the earlier run, or -1.
func (n *Notes) begin(kind string, chapters []uint64) []int {
	n.lock.Lock()
	defer n.lock.Unlock()
	if n.latest == nil {
		n.latest = Ledger{}
	}
	n.latest[kind] = volume{Chapters: chapters, Findings: map[uint64]finding{}}

	number := map[uint64]int{}
	for i, stamp := range n.then[kind].Chapters {
		number[stamp] = i + 1
	}
	places := make([]int, len(chapters))
	for i, stamp := range chapters {
		places[i] = number[stamp] - 1
	}
	return places
}

func (n *Notes) earlier(kind string, query uint64) finding { return n.then[kind].Findings[query] }

// keep prefers, of two searches for one query, the one that went further.
func (n *Notes) keep(kind string, query uint64, found finding) {
	n.lock.Lock()
	defer n.lock.Unlock()
	if findings := n.latest[kind].Findings; found.Searched > findings[query].Searched {
		findings[query] = found
	}
}
