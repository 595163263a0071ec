package approval

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/rules"
)

func revisionOf(change Change) Proposal {
	return Proposal{
		Rule:     rules.Rule{ID: string(change) + "-a", Pattern: "x", Group: "g"},
		Revision: Revision{Change: change, Of: "a"},
	}
}

func TestRevisionsChangeOnlyTheirKeys(t *testing.T) {
	const reminder = `[{"id":"a","padrao":"x","acao":"lembrar","nota":1}]`
	for change, want := range map[Change]string{
		Promote: `[{"id":"a","padrao":"x","acao":"bloquear","nota":1,"aprovado_em":"2026-03-02"}]`,
		Retire:  `[{"id":"a","padrao":"x","acao":"lembrar","nota":1,"ativo":false}]`,
	} {
		desk := newDesk(t, reminder)
		must(t, desk.Offer("", []Proposal{revisionOf(change)}))
		wantStates(t, desk, "a:ativa "+string(change)+"-a:proposta")
		for range 2 {
			must(t, approveID(desk, string(change)+"-a"))
		}
		pending, err := desk.Pending()
		if got := compact(t, desk.Dirs.InConfig(rules.File)); got != want || len(pending) > 0 || err != nil {
			t.Errorf("%s: got %s, %d pending, %v", change, got, len(pending), err)
		}
	}
}

func TestAChangedReminderIsNotPromotedUnseen(t *testing.T) {
	desk := newDesk(t, `[{"id":"a","padrao":"wider","acao":"lembrar"}]`)
	must(t, desk.Offer("", []Proposal{revisionOf(Promote)}))
	wantStates(t, desk, "a:ativa")
	if err := approveID(desk, "promover-a"); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("got %v", err)
	}
}

func TestPromotingAReminderOfAnotherFile(t *testing.T) {
	desk := newDesk(t, "[]")
	other := filepath.Join(t.TempDir(), "team.json")
	must(t, os.WriteFile(other, []byte(`[{"id":"a","padrao":"x","acao":"lembrar"}]`), 0o600))
	t.Setenv(rules.MoreFiles, other)
	must(t, desk.Accept(revisionOf(Promote), today))
	if got := wantStates(t, desk, "a:ativa")[0]; got.Does() != rules.Block {
		t.Errorf("got %+v", got)
	}
}

func TestRejectingARevisionLeavesTheGroupOpen(t *testing.T) {
	desk := newDesk(t, `[{"id":"a","padrao":"x","acao":"lembrar"}]`)
	block := Proposal{Rule: rules.Rule{ID: "b", Pattern: "y", Group: "g"}}
	must(t, desk.Offer("", []Proposal{revisionOf(Promote), block}))
	must(t, desk.RejectID("promover-a", today))
	wantStates(t, desk, "a:ativa b:proposta promover-a:rejeitada")
}
