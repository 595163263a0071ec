package knowledge

import (
	"os"
	"strings"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

func TestCorrectionsAsPeopleType(t *testing.T) {
	base := load(t)
	data, err := os.ReadFile("testdata/messages.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		label, message, _ := strings.Cut(strings.TrimSpace(line), " ")
		if label == "#" {
			continue
		}
		for _, typed := range []string{message, text.Fold(message), strings.ToUpper(message)} {
			if got := base.Correction(typed, 0) != ""; got != (label == "+") {
				t.Errorf("%q: correction = %v", typed, got)
				break
			}
		}
	}
}

func TestCorrectionSignalsAndVetoes(t *testing.T) {
	base := load(t)
	for _, c := range []struct {
		message string
		context record.Flags
		want    bool
	}{
		{"tá errado o cálculo do frete", record.First, false},
		{"add a banner for when the total is wrong", record.Task, false},
		{"Which plans still don't have a price?", 0, false},
		{"Do you know if the old API is still failing?", 0, false},
		{"E como descubro se o envio não funcionou?", 0, false},
		{"How come it's still failing?", 0, true},
		{"Como assim não funcionou?", 0, true},
		{"It is still failing. What does the log say?", 0, true},
		{"olha o log:\n```\nthat's wrong, still failing\n```", 0, false},
		{"Error: you forgot the flag\nstill failing", 0, false},
		{"> tá errado\nconcordo", 0, false},
		{"não, usa o sqlite em vez do postgres", record.AfterQuestion, false},
		{"não, usa o sqlite em vez do postgres", 0, true},
		{"usa o make em vez do script", 0, false},
		{"usa o make em vez do script", record.Feedback, true},
		{"usa o make em vez do script", record.AfterInterrupt, true},
		{"coloca o logo no topo de novo", record.Repeated, true},
		{"pode commitar", record.Feedback, false},
		{"https://example.com/still-failing", record.AfterInterrupt, false},
		{"2", record.Feedback | record.Repeated, false},
		{"usa o make em vez do script", record.AfterEdit, true},
	} {
		if got := base.Correction(c.message, c.context) != ""; got != c.want {
			t.Errorf("%q with %b: correction = %v", c.message, c.context, got)
		}
	}
}
