package hooklog

import (
	"slices"

	"jardim/internal/model/record"
)

// maxWhole is how many entries a log holds before its older ones become totals.
const maxWhole = 20_000

// summary is a log of any length, in bounded memory.
type summary struct {
	whole     []Entry
	totals    []Entry
	totalAt   map[ruleDay]int
	shortened bool
}

type ruleDay struct{ rule, day string }

func newSummary() *summary { return &summary{totalAt: map[ruleDay]int{}} }

func (s *summary) entries() []Entry {
	all := slices.Concat(s.totals, s.whole)
	slices.SortStableFunc(all, func(a, b Entry) int { return a.Time.Compare(b.Time) })
	return all
}

func (s *summary) add(entry Entry) {
	if entry.Total > 0 {
		s.addToTotal(entry)
		return
	}
	s.whole = append(s.whole, entry)
	if len(s.whole) > maxWhole {
		s.shorten()
	}
}

func (s *summary) addToTotal(entry Entry) {
	key := ruleDay{entry.Rule, record.Day(entry.Time.Unix())}
	at, known := s.totalAt[key]
	if !known {
		at = len(s.totals)
		s.totalAt[key] = at
		s.totals = append(s.totals, Entry{Time: entry.Time, Rule: entry.Rule, Action: entry.Action})
	}
	s.totals[at].Total += max(1, entry.Total)
}

// shorten halves the whole entries at the expense of the noisiest rules, so a quiet one keeps all of its own.
func (s *summary) shorten() {
	left := map[string]int{}
	for _, entry := range s.whole {
		left[entry.Rule]++
	}
	share := maxWhole / 2
	for keptWith(share, left) > maxWhole/2 {
		share = share * 3 / 4
	}
	s.whole = slices.DeleteFunc(s.whole, func(entry Entry) bool {
		left[entry.Rule]--
		isOld := left[entry.Rule] >= share
		if isOld {
			s.addToTotal(entry)
		}
		return isOld
	})
	s.shortened = true
}

func keptWith(share int, counts map[string]int) (kept int) {
	for _, count := range counts {
		kept += min(count, share)
	}
	return kept
}
