package learned

import (
	"math"
	"strings"
	"testing"
)

func TestTheEmbeddedWeightsReadWordsWithoutCues(t *testing.T) {
	odds := func(message string) float64 {
		return BuiltIn().Odds(Message{Words: strings.Fields("^ " + message + " ^")}.Features())
	}
	for complaint, request := range map[string]string{
		"ainda nao aparece o total": "agora cria a tela de login",
		"it is still wrong":         "now add a settings page",
	} {
		if odds(complaint) <= odds(request) {
			t.Errorf("%q has odds %.2f, and %q %.2f", complaint, odds(complaint), request, odds(request))
		}
	}
}

// The trainer fits the weights to Inputs, so Odds must be the weighted sum of Inputs.
func TestOddsWeighTheInputs(t *testing.T) {
	m := BuiltIn()
	for _, message := range []Message{
		{},
		{Words: strings.Fields("^ ainda nao aparece o total ^"), Signs: []string{"exclaims"}, Cues: 2},
	} {
		f := message.Features()
		want := float64(m.Bias) + float64(m.CueWeight)*f.Cues
		for _, in := range m.Inputs(f) {
			want += in.Value * float64(m.Weights[in.Bucket]) * float64(m.Unit)
		}
		if got := m.Odds(f); math.IsNaN(got) || math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", message.Words, got, want)
		}
	}
}
