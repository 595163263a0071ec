package hooklog

import (
	"slices"

	"jardim/internal/model/record"
)

// maxWhole is how many full entries a log holds before its older ones become totals.
const maxWhole = 20_000

// summary holds a log of any length in bounded memory: recent entries in full, and older ones as daily totals.
type summary struct {
	whole     []Entry
	totals    []Entry
	totalAt   map[ruleDay]int
	shortened bool
}

type ruleDay struct{ rule, day string }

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

// shorten halves the number of full entries. Every rule may keep the same number, so a rule with few hits keeps all.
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
