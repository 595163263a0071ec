package gate

import (
	"testing"

	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

func TestACallIsOutOfSightOnlyWhileAHelperWorks(t *testing.T) {
	own := source.Step{Kind: source.Shell, Text: "make", Outcome: record.Pending}
	helper := func(outcome record.Outcome) source.Step { return source.Step{Kind: source.Helper, Outcome: outcome} }
	for name, c := range map[string]struct {
		steps []source.Step
		want  bool
	}{
		"no step":             {nil, false},
		"a helper at work":    {[]source.Step{helper(record.Pending)}, true},
		"one that has ended":  {[]source.Step{helper(record.Worked)}, false},
		"one beside the call": {[]source.Step{own, helper(record.Pending)}, false},
	} {
		if got := new(Keeper).isOutOfSight(c.steps, toolCall{command: "make"}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
