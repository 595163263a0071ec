package space

import (
	"math"

	"jardim/cluster/internal/vector"
)

const (
	uniqueWeight = 0.6 // the factor for a term that only one text has
	// A term's weight is lowered for each doubling of its uses within a project: by leastDamp if few of the project's
	// texts have it, and by up to mostDamp more if nearly all do, as with the project's name.
	leastDamp = 0.17
	mostDamp  = 2.5
	// leastLeft is the smallest fraction of a text's squared length that is left after damping.
	leastLeft = 0.3
)

// termVectors holds the texts' vectors for one kind of term: words, or runs of letters.
type termVectors struct {
	share, floor float32
	vectors      []vector.Vector
	frequency    []int32 // how many texts have each term
}

func (v *termVectors) count(texts []int, dimensions int) {
	v.frequency = make([]int32, dimensions)
	v.addCounts(texts, v.frequency, 1)
}

func (v *termVectors) addCounts(texts []int, into []int32, step int32) {
	for _, i := range texts {
		for _, e := range v.vectors[i] {
			into[e.Term] += step
		}
	}
}

func (v *termVectors) isUnique(e vector.Entry) bool { return v.frequency[e.Term] == 1 }

func (v *termVectors) weigh(byProject map[string][]int, weights []float32) {
	inProject := make([]int32, len(v.frequency))
	for _, own := range byProject {
		v.addCounts(own, inProject, 1)
		damping := make([]float32, len(own)+1)
		for uses := 3; uses <= len(own); uses++ { // two uses may be one repeated mistake, so they are not damped
			spread := float64(uses) / float64(len(own)+2)
			damping[uses] = float32((leastDamp + mostDamp*spread*spread) * math.Log2(float64(uses-1)))
		}
		for _, i := range own {
			var whole, damped float32 // the text's squared length, before and after damping
			for at, e := range v.vectors[i] {
				weight := e.Weight * weights[e.Term]
				if v.isUnique(e) {
					weight *= uniqueWeight
				}
				whole += weight * weight
				uses := inProject[e.Term]
				weight /= 1 + float32(uses)/float32(v.frequency[e.Term])*damping[uses]
				damped += weight * weight
				v.vectors[i][at].Weight = weight
			}
			v.normalise(v.vectors[i], whole, damped)
		}
		v.addCounts(own, inProject, -1) // faster than clearing the whole slice for each project
	}
}

// normalise scales a text so that its dot product with itself is just under share. Damping is limited by leastLeft.
// Otherwise a lesson that one project wrote many times would lose all its weight, and its copies would not match.
func (v *termVectors) normalise(text vector.Vector, whole, damped float32) {
	if whole == 0 {
		return
	}
	length := max(damped, whole*leastLeft)
	scale := sqrt(v.share * length / (length + v.floor) / damped)
	for at := range text {
		text[at].Weight *= scale
	}
}
