package space

import (
	"math"

	"jardim/cluster/internal/vector"
)

const (
	loneWeight = 0.6 // a term that no other text has
	// How much a term is damped for each doubling of its use within a project: a little,
	// and much more as it comes to be in most of the project's texts, as its name is.
	leastDamp = 0.17
	mostDamp  = 2.5
	// leastLeft is the share of a text's squared length that damping always leaves it.
	leastLeft = 0.3
)

// view is the texts as one kind of term shows them.
type view struct {
	share, floor float32
	vectors      []vector.Vector
	frequency    []int32 // how many texts have each term
}

func (v *view) count(texts []int, dimensions int) {
	v.frequency = make([]int32, dimensions)
	v.tally(texts, v.frequency, 1)
}

func (v *view) tally(texts []int, into []int32, step int32) {
	for _, i := range texts {
		for _, e := range v.vectors[i] {
			into[e.Term] += step
		}
	}
}

func (v *view) isLone(e vector.Entry) bool { return v.frequency[e.Term] == 1 }

func (v *view) weigh(byProject map[string][]int, weights []float32) {
	inProject := make([]int32, len(v.frequency))
	for _, own := range byProject {
		v.tally(own, inProject, 1)
		damping := make([]float32, len(own)+1)
		for uses := 3; uses <= len(own); uses++ { // two uses may be the repeat itself
			spread := float64(uses) / float64(len(own)+2)
			damping[uses] = float32((leastDamp + mostDamp*spread*spread) * math.Log2(float64(uses-1)))
		}
		for _, i := range own {
			var whole, damped float32 // the squares of its length
			for at, e := range v.vectors[i] {
				weight := e.Weight * weights[e.Term]
				if v.isLone(e) {
					weight *= loneWeight
				}
				whole += weight * weight
				uses := inProject[e.Term]
				weight /= 1 + float32(uses)/float32(v.frequency[e.Term])*damping[uses]
				damped += weight * weight
				v.vectors[i][at].Weight = weight
			}
			v.normalise(v.vectors[i], whole, damped)
		}
		v.tally(own, inProject, -1) // clearing all of it would cost the whole vocabulary for each project
	}
}

// normalise leaves a text's product with itself just under the view's share. Damping shortens a text only so far,
// or a project that wrote one lesson down many times would have no words left to show it.
func (v *view) normalise(text vector.Vector, whole, damped float32) {
	if whole == 0 {
		return
	}
	length := max(damped, whole*leastLeft)
	scale := root(v.share * length / (length + v.floor) / damped)
	for at := range text {
		text[at].Weight *= scale
	}
}
