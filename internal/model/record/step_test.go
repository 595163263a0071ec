package record

import (
	"slices"
	"testing"
)

func TestHasMeansAny(t *testing.T) {
	flags := First | Queued
	if !flags.Has(Queued|Judged) || flags.Has(Judged|Orphan) {
		t.Errorf("wrong for %b", flags)
	}
}

func TestFlagsKeepTheirStoredValues(t *testing.T) {
	stored := []Flags{
		First, AfterInterrupt, AfterQuestion, AfterEdit, Repeated, Feedback, Queued,
		Provisional, Sidechain, Predicted, NeverRan, Confirmed, Orphan, Judged,
	}
	for bit, flag := range stored {
		if flag != 1<<bit {
			t.Errorf("flag %d is %b", bit, flag)
		}
	}
}

func TestPaths(t *testing.T) {
	step := Step{Text: "a b.go\n\nc.go\n"}
	if got := step.Paths(); !slices.Equal(got, []string{"a b.go", "c.go"}) {
		t.Errorf("got %q", got)
	}
}
