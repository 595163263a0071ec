package history

import (
	"cmp"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

const (
	// sameProblem is the share of three-letter runs that two wordings of a problem have in common.
	sameProblem = 0.7
	// sameWhole is the same share for problem and fix together. It is higher, since a long shared fix would pass the
	// lower one.
	sameWhole = 0.95
	// Above mostPairs, a lesson is compared only with the one on its own line.
	mostPairs = 4_000_000
)

// wording is a lesson, ready to be compared.
type wording struct {
	*record.Record
	problem, whole letterRuns
}

// rewordings pairs each lesson that is gone with the new one that says nearly the same, the closest first.
func (r revision) rewordings() []rewording {
	gone, come := wordingsOnlyIn(r.before, r.after), wordingsOnlyIn(r.after, r.before)
	type candidate struct {
		rewording
		likeness float64
	}
	var candidates []candidate
	for _, old := range gone {
		for _, added := range come {
			if len(gone)*len(come) > mostPairs && old.Line != added.Line {
				continue
			}
			// A later release may divide the same entry into problem and fix differently.
			problem, whole := old.problem.likeness(added.problem), old.whole.likeness(added.whole)
			if problem >= sameProblem || whole >= sameWhole {
				candidates = append(candidates, candidate{rewording{old.ID, added.ID}, problem + whole})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })

	var paired []rewording
	taken := map[string]bool{}
	for _, c := range candidates {
		if !taken[c.id] && !taken[c.newID] {
			taken[c.id], taken[c.newID] = true, true
			paired = append(paired, c.rewording)
		}
	}
	return paired
}

func wordingsOnlyIn(these, others []*record.Record) []wording {
	isOther := map[string]bool{}
	for _, r := range others {
		isOther[r.ID] = true
	}
	var only []wording
	for _, r := range these {
		if !isOther[r.ID] {
			only = append(only, wording{Record: r, problem: runsOf(r.Problem), whole: runsOf(r.Problem + " " + r.Fix)})
		}
	}
	return only
}

// letterRuns is the sorted set of a text's runs of three bytes.
type letterRuns []uint32

func runsOf(s string) letterRuns {
	s = " " + text.Key(s) + " "
	var runs letterRuns
	for i := 0; i+3 <= len(s); i++ {
		runs = append(runs, uint32(s[i])<<16|uint32(s[i+1])<<8|uint32(s[i+2]))
	}
	slices.Sort(runs)
	return slices.Compact(runs)
}

// likeness is Dice's coefficient.
func (a letterRuns) likeness(b letterRuns) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared++
			i++
			j++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a)+len(b)))
}
