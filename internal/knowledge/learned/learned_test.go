package learned

import (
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
