package gate

import (
	"testing"

	"jardim/internal/model/record"
)

func TestACallIsOutOfSightOnlyWhileAHelperWorks(t *testing.T) {
	own := record.Step{Kind: record.ShellCall, Text: "make", Outcome: record.Pending}
	helper := func(outcome record.Outcome) record.Step { return record.Step{Kind: record.Helper, Outcome: outcome} }
	for name, c := range map[string]struct {
		steps []record.Step
		want  bool
	}{
		"no step":             {nil, false},
		"a helper at work":    {[]record.Step{helper(record.Pending)}, true},
		"one that has ended":  {[]record.Step{helper(record.Worked)}, false},
		"one beside the call": {[]record.Step{own, helper(record.Pending)}, false},
	} {
		if got := new(Runner).isFromUnnamedSubagent(c.steps, toolCall{command: "make"}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
