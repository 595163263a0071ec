package main

import (
	"io"
	"strings"
	"testing"

	"jardim/internal/base/say"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
	"jardim/report"
)

func TestEveryChangeToARuleCanBeShown(t *testing.T) {
	isolate(t)
	garden, err := pipeline.Open(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	rule := protection.Rule{ID: "old", Pattern: "x", Action: protection.Remind}
	for _, change := range []protection.Change{
		protection.Promote, protection.Retire, protection.Revise, protection.Widen, protection.Narrow,
	} {
		proposal := protection.Proposal{Rule: rule, Revision: protection.Revision{Change: change, Of: rule.ID}}
		proposal.ID = "new"
		var listed strings.Builder
		c := newConsole(nil, &listed, io.Discard)
		c.garden = garden
		status := approval.Status{Rule: proposal.Rule, Revision: proposal.Revision, State: "proposta"}
		err := c.printStatuses([]approval.Status{status})

		found := &snapshot.Snapshot{Frame: snapshot.Frame{Today: "2026-01-01", Language: say.English, Long: true}}
		found.Records = []*record.Record{{Kind: record.Lesson}}
		found.Guards = []snapshot.Guard{{Rule: &rule, Installed: true, Blocks: 1, Verdict: snapshot.Holding}}
		found.Proposals = []protection.Proposal{proposal}
		long := string(report.Markdown(found, "."))
		if err != nil || !strings.Contains(listed.String(), "\nnew") || !strings.Contains(long, "ganchos aprovar new") {
			t.Errorf("%s: %v\n%s\n%s", change, err, &listed, long)
		}
	}
}
