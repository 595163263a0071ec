package approval

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

func revisionOf(change protection.Change) protection.Proposal {
	return protection.Proposal{
		Rule:     protection.Rule{ID: string(change) + "-a", Pattern: "x", Group: "g"},
		Revision: protection.Revision{Change: change, Of: "a"},
	}
}

func TestRevisionsChangeOnlyTheirKeys(t *testing.T) {
	const reminder = `[{"id":"a","padrao":"x","acao":"lembrar","nota":1}]`
	for change, want := range map[protection.Change]string{
		protection.Promote: `[{"id":"a","padrao":"x","acao":"bloquear","nota":1,"aprovado_em":"2026-03-02"}]`,
		protection.Retire:  `[{"id":"a","padrao":"x","acao":"lembrar","nota":1,"ativo":false}]`,
	} {
		pending := newProposals(t, reminder)
		must(t, pending.Offer("", []protection.Proposal{revisionOf(change)}))
		wantStates(t, pending, "a:ativa "+string(change)+"-a:proposta")
		for range 2 {
			must(t, approveID(pending, string(change)+"-a"))
		}
		open, err := pending.Pending()
		if got := compact(t, pending.Dirs.InConfig(rules.File)); got != want || len(open) > 0 || err != nil {
			t.Errorf("%s: got %s, %d pending, %v", change, got, len(open), err)
		}
	}
}

func TestAChangedReminderIsNotPromotedUnseen(t *testing.T) {
	pending := newProposals(t, `[{"id":"a","padrao":"wider","acao":"lembrar"}]`)
	must(t, pending.Offer("", []protection.Proposal{revisionOf(protection.Promote)}))
	wantStates(t, pending, "a:ativa")
	if err := approveID(pending, "promover-a"); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("got %v", err)
	}
}

func TestPromotingAReminderOfAnotherFile(t *testing.T) {
	pending := newProposals(t, "[]")
	other := filepath.Join(t.TempDir(), "team.json")
	must(t, os.WriteFile(other, []byte(`[{"id":"a","padrao":"x","acao":"lembrar"}]`), 0o600))
	t.Setenv(rules.MoreFiles, other)
	must(t, pending.Approve(today, revisionOf(protection.Promote)))
	if got := wantStates(t, pending, "a:ativa")[0]; got.Does() != protection.Block {
		t.Errorf("got %+v", got)
	}
}

func TestRejectingARevisionLeavesTheGroupOpen(t *testing.T) {
	pending := newProposals(t, `[{"id":"a","padrao":"x","acao":"lembrar"}]`)
	block := protection.Proposal{Rule: protection.Rule{ID: "b", Pattern: "y", Group: "g"}}
	must(t, pending.Offer("", []protection.Proposal{revisionOf(protection.Promote), block}))
	must(t, rejectID(pending, "promover-a"))
	wantStates(t, pending, "a:ativa b:proposta promover-a:rejeitada")
}
