package linkage

import (
	"slices"

	"jardim/cluster/internal/vector"
)

// clump is a set of texts as the sum of their vectors. The average similarity
// of two sets is the product of their sums over their sizes, so no pair of
// texts is ever visited.
type clump struct {
	size int
	sum  []vector.Entry      // a lone text's own vector, which must not change
	at   map[vector.Term]int // position in sum, once the clump has grown

	settled bool
}

func (c *clump) absorb(other clump) {
	if c.at == nil {
		c.sum = slices.Clone(c.sum)
		c.at = map[vector.Term]int{}
		for at, e := range c.sum {
			c.at[e.Term] = at
		}
	}
	for _, e := range other.sum {
		if at, found := c.at[e.Term]; found {
			c.sum[at].Weight += e.Weight
		} else {
			c.at[e.Term] = len(c.sum)
			c.sum = append(c.sum, e)
		}
	}
	c.size += other.size
	c.settled = c.settled || other.settled
}

// averageSimilarity needs at least one of the clumps to have grown. It walks
// the smaller, and looks its terms up in the other.
func averageSimilarity(small, large *clump) float32 {
	if small.at != nil && (large.at == nil || len(small.sum) > len(large.sum)) {
		small, large = large, small
	}
	var product float32
	for _, e := range small.sum {
		if at, found := large.at[e.Term]; found {
			product += e.Weight * large.sum[at].Weight * e.Term.Sign()
		}
	}
	return product / float32(small.size) / float32(large.size)
}
