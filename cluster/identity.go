package cluster

import (
	"maps"
	"slices"
	"strconv"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// assignIDs names the groups, and keeps their ids stable between runs. An earlier id goes to the group that has most
// of its records. If a group gets several ids, it keeps the oldest and the others become aliases.
func assignIDs(groups []*group.Group, earlier group.Identities) group.Identities {
	known := earlier.Clone()
	n := idAssigner{
		known:  known,
		claims: claimIDs(groups, known),
		byID:   make(map[string]*group.Group, len(groups)),
	}
	inherited := map[*group.Group][]string{}
	for id, c := range n.claims {
		inherited[c.by] = append(inherited[c.by], id)
	}
	for _, g := range groups {
		if ids := inherited[g]; len(ids) > 0 {
			n.assign(g, n.keepOldest(ids))
		} else {
			n.assign(g, n.newID(g))
		}
	}
	for _, alias := range slices.Sorted(maps.Keys(known.Alias)) {
		if g := n.resolveAlias(alias); g != nil {
			g.Aliases = append(g.Aliases, alias)
		}
	}
	return known
}

// claim is the group that now has most of the records of an earlier id.
type claim struct {
	by    *group.Group
	votes int
}

func claimIDs(groups []*group.Group, known group.Identities) map[string]claim {
	claims := map[string]claim{}
	votes := map[string]int{}
	for _, g := range groups {
		clear(votes)
		for _, r := range g.Records {
			id, seen := known.OfRecord[r.ID]
			if !seen {
				continue
			}
			votes[id]++
			if votes[id] > claims[id].votes {
				claims[id] = claim{by: g, votes: votes[id]}
			}
		}
	}
	return claims
}

// idAssigner assigns the ids of one run and records them in known.
type idAssigner struct {
	known  group.Identities
	claims map[string]claim
	byID   map[string]*group.Group
}

func (n idAssigner) assign(g *group.Group, id string) {
	g.ID = id
	n.byID[id] = g
	delete(n.known.Alias, id)
	for _, r := range g.Records {
		n.known.OfRecord[r.ID] = id
	}
}

// keepOldest returns the oldest of the ids, and makes the others its aliases.
func (n idAssigner) keepOldest(ids []string) string {
	slices.SortFunc(ids, func(a, b string) int { return n.known.Born[a] - n.known.Born[b] })
	for _, loser := range ids[1:] {
		n.known.Alias[loser] = ids[0]
	}
	return ids[0]
}

// newID derives an id from the group's first record, so a group that is split from another gets its old id back.
func (n idAssigner) newID(g *group.Group) string {
	for attempt := 0; ; attempt++ {
		id := record.GroupID(g.Records[0].ID, strconv.Itoa(attempt))
		if first := g.Records[0]; first.IsBreach() && attempt == 0 {
			id = record.GroupID(first.Signature)
		}
		if n.claims[id].by != nil || n.byID[id] != nil {
			continue
		}
		if _, used := n.known.Born[id]; !used {
			n.known.Born[id] = len(n.known.Born)
		}
		return id
	}
}

// resolveAlias returns the group that an alias refers to, following later merges, or nil.
func (n idAssigner) resolveAlias(alias string) *group.Group {
	id := n.known.Alias[alias]
	for range len(n.known.Alias) { // a damaged history may have a cycle
		next := n.known.Alias[id]
		if n.byID[id] != nil || next == "" {
			break
		}
		id = next
	}
	return n.byID[id]
}
