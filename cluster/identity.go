package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
)

// assignIDs keeps ids as groups grow. An id follows most of its records; of the
// ids that meet in one group the oldest wins, and the others become aliases.
func assignIDs(groups []*group.Group, known *group.Identities) {
	type claim struct {
		by    *group.Group
		votes int
	}
	claims := map[string]claim{}
	votes := map[string]int{}
	for _, g := range groups {
		clear(votes)
		for _, r := range g.Records {
			if id, seen := known.OfRecord[r.ID]; seen {
				if votes[id]++; votes[id] > claims[id].votes {
					claims[id] = claim{g, votes[id]}
				}
			}
		}
	}
	won := map[*group.Group][]string{}
	for id, c := range claims {
		won[c.by] = append(won[c.by], id)
	}
	byID := make(map[string]*group.Group, len(groups))
	for _, g := range groups {
		if ids := won[g]; len(ids) > 0 {
			slices.SortFunc(ids, func(a, b string) int { return known.Born[a] - known.Born[b] })
			g.ID = ids[0]
			for _, loser := range ids[1:] {
				known.Alias[loser] = g.ID
			}
		}
		for attempt := 0; g.ID == ""; attempt++ {
			// A group that leaves a merge gets its old id back, because it has the same first record.
			id := fmt.Sprintf("g%08x", text.Hash(g.Records[0].ID, strconv.Itoa(attempt))>>32)
			if _, used := known.Born[id]; claims[id].by == nil && byID[id] == nil {
				if g.ID = id; !used {
					known.Born[id] = len(known.Born)
				}
			}
		}
		byID[g.ID] = g
		delete(known.Alias, g.ID)
		for _, r := range g.Records {
			known.OfRecord[r.ID] = g.ID
		}
	}
	for _, alias := range slices.Sorted(maps.Keys(known.Alias)) {
		id := known.Alias[alias]
		for hops := 0; byID[id] == nil && known.Alias[id] != "" && hops < len(known.Alias); hops++ {
			id = known.Alias[id]
		}
		if g := byID[id]; g != nil {
			g.Aliases = append(g.Aliases, alias)
		}
	}
}
