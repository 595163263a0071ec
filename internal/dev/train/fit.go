package main

import (
	"cmp"
	"math"
	"math/rand/v2"

	"jardim/internal/knowledge/learned"
)

const (
	seed         = 1
	epochs       = 40
	learningRate = 0.2 // in the first epoch; it then falls linearly
	l2Penalty    = 1.5 // on the squares of the weights, for the whole set
)

// setWeights gives, for each set, the weight of an example and a further factor for a correction. These and l2Penalty
// were tuned on the leave-one-out figures.
var setWeights = map[string]struct{ each, correction float64 }{
	"pt":          {each: 1, correction: 5},
	"en":          {each: 1, correction: 2.5},
	"transcripts": {each: 1, correction: 1},
	madeUp:        {each: 4, correction: 1},
}

// fit trains by stochastic gradient descent. The same examples always give the same model.
func fit(all []example) *learned.Model {
	var usable []example
	for _, e := range all {
		if e.mayCorrect {
			usable = append(usable, e)
		}
	}
	model := &learned.Model{Rarity: rarities(usable)}
	inputs := make([][]learned.Input, len(usable))
	for i, e := range usable {
		inputs[i] = model.Inputs(e.features)
	}
	var r regression
	random := rand.New(rand.NewPCG(seed, seed))
	for epoch := range epochs {
		step := learningRate * float64(epochs-epoch) / epochs
		for _, i := range random.Perm(len(usable)) {
			r.learn(usable[i], inputs[i], step)
		}
		for b := range r.weights {
			r.weights[b] *= math.Exp(-step * l2Penalty)
		}
	}
	r.storeIn(model)
	return model
}

// rarities returns each feature's inverse document frequency, in sixteenths. A feature found in only one message gets
// 0: it does not generalise, and could reveal that message's words.
func rarities(all []example) (rarity [learned.Buckets]uint8) {
	const sixteenths = 16
	var messagesWith [learned.Buckets]int
	for _, e := range all {
		for _, part := range [...][]uint16{e.features.Words, e.features.Letters} {
			for _, b := range part {
				messagesWith[b]++
			}
		}
	}
	for b, count := range messagesWith {
		if count > 1 {
			rarity[b] = uint8(sixteenths * (1 + math.Log(float64(len(all))/float64(count))))
		}
	}
	return rarity
}

type regression struct {
	bias, cue float64
	weights   [learned.Buckets]float64
}

func (r *regression) learn(e example, inputs []learned.Input, step float64) {
	const denseStep = 0.1 // every example updates bias and cue, so their steps are smaller
	odds := r.bias + r.cue*e.features.Cues
	for _, in := range inputs {
		odds += in.Value * r.weights[in.Bucket]
	}
	miss := -1 / (1 + math.Exp(-odds))
	if e.corrects {
		miss = (1 + miss) * cmp.Or(setWeights[e.set].correction, 1)
	}
	miss *= cmp.Or(setWeights[e.set].each, 1)
	r.bias += step * miss * denseStep
	r.cue += step * miss * denseStep * e.features.Cues
	for _, in := range inputs {
		r.weights[in.Bucket] += step * miss * in.Value
	}
}

func (r *regression) storeIn(model *learned.Model) {
	largest := math.SmallestNonzeroFloat32
	for _, w := range r.weights {
		largest = max(largest, math.Abs(w))
	}
	unit := largest / math.MaxInt8
	model.Bias, model.CueWeight, model.Unit = float32(r.bias), float32(r.cue), float32(unit)
	for b, w := range r.weights {
		model.Weights[b] = int8(math.Round(w / unit))
	}
}
