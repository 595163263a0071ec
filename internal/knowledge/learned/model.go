package learned

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"math"
	"sync"
)

//go:embed weights.bin
var weightsFile []byte

// Model is a logistic regression. weights.bin holds its fields in this order, little-endian.
type Model struct {
	Bias      float32
	CueWeight float32
	Unit      float32 // the scale factor of Weights
	Weights   [Buckets]int8
	Rarity    [Buckets]uint8 // in sixteenths; 0 for a feature that was not seen in training
}

// BuiltIn returns the embedded model.
var BuiltIn = sync.OnceValue(func() *Model {
	var m Model
	if err := binary.Read(bytes.NewReader(weightsFile), binary.LittleEndian, &m); err != nil {
		panic("the embedded weights are broken: " + err.Error())
	}
	return &m
})

// Input is one feature of a message, with its value.
type Input struct {
	Bucket uint16
	Value  float64
}

const signValue = 0.25

// Inputs returns a message's features, weighted by their rarity.
func (m *Model) Inputs(f Features) (inputs []Input) {
	inputs = make([]Input, 0, len(f.Words)+len(f.Letters)+len(f.Signs))
	for _, part := range [...][]uint16{f.Words, f.Letters} {
		first, squares := len(inputs), 0.0
		for _, b := range part {
			if rarity := float64(m.Rarity[b]); rarity > 0 {
				inputs = append(inputs, Input{Bucket: b, Value: rarity})
				squares += rarity * rarity
			}
		}
		length := math.Sqrt(squares)
		for i := first; i < len(inputs); i++ {
			inputs[i].Value /= length
		}
	}
	for _, b := range f.Signs {
		inputs = append(inputs, Input{Bucket: b, Value: signValue})
	}
	return inputs
}

// Odds returns the log-odds that a message is a correction.
func (m *Model) Odds(f Features) float64 {
	sum := 0.0
	for _, input := range m.Inputs(f) {
		sum += input.Value * float64(m.Weights[input.Bucket])
	}
	return float64(m.Bias) + float64(m.CueWeight)*f.Cues + sum*float64(m.Unit)
}
