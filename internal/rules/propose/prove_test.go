package propose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// drafted gives a group a card with some rules, each of which has "zap -z" for its example unless it has no trigger.
func drafted(t *testing.T, g *group.Group, keys ...string) *group.Group {
	t.Helper()
	g.Card = &group.Card{Title: "Zap", Asked: 1}
	for _, each := range keys {
		rule, err := rules.Parse([]byte(`{"mensagem": "Do not.", ` + each + "}"))
		if err != nil {
			t.Fatal(err)
		}
		if rule.HasTrigger() && rule.Examples.Match == nil {
			rule.Examples = protection.Examples{Match: []string{"zap -z"}, Pass: []string{"ls"}}
		}
		g.Card.Drafts = append(g.Card.Drafts, group.Draft{Rule: rule})
	}
	return g
}

func verdictOn(p Proposer, g *group.Group) string {
	proof := p.Prove(Subject{Group: g, Card: g.Card})[0]
	if proof.Fault != nil {
		return proof.Fault.Reason
	}
	return fmt.Sprint(proof.Proposal.Does(), " ", proof.Proposal.With, proof.Proposal.Projects)
}

func TestAModelsDraftForAMistakeIsHeldToTheUsualBars(t *testing.T) {
	const zap, rewrite = `"padrao": "zap -z"`, `"padrao": "zap -z", "acao": "trocar", "por": "zap -y"`
	failures := ran(3, "zap -z", record.Failed, "loja")
	worked := func(command string) []record.Command { return ran(1, command, record.Worked, "loja") }
	failed := func() *group.Group { return candidate(refused("zap -z"), refused("zap -z")) }
	noted := func() *group.Group { return once(lesson("zap on db.shop.internal broke, at 127.0.0.1", "")) }
	for name, c := range map[string]struct {
		group   *group.Group
		history []record.Command
		want    string
	}{
		"a block that always failed": {drafted(t, failed(), zap), failures, "bloquear []"},
		"a block that also worked": {
			drafted(t, failed(), zap), append(worked("zap -z"), failures...), "lembrar []",
		},
		"a block with no evidence": {drafted(t, noted(), zap), nil, "lembrar []"},
		"a rewrite that has worked": {
			drafted(t, failed(), rewrite), append(worked("zap -y"), failures...), "trocar zap -y[]",
		},
		"a rewrite that never ran": {drafted(t, failed(), rewrite), failures, "bloquear []"},
		"it misses its calls":      {drafted(t, candidate(refused("zap -q")), zap), nil, "misses 1 of the 1"},
		"it misses its error":      {drafted(t, failed(), `"erro": "zap -z"`), nil, "misses 2 of the 2"},
		"it meets honest work": {
			drafted(t, noted(), zap), inSessions(3, worked("zap -z")[0]), "did not have the mistake",
		},
		"no counter-example": {
			drafted(t, noted(), zap+`, "exemplos": {"casa": ["zap -z"]}`), nil, "needs exemplos",
		},
		"no trigger":            {drafted(t, noted(), `"quando": "fim"`), nil, "needs a trigger"},
		"a sonda stays at home": {drafted(t, noted(), zap+`, "se": {"sonda": "false"}`), nil, "lembrar [/p/loja]"},
		"so does a host": {
			drafted(t, noted(), zap+`, "mensagem": "Stop db.shop.internal."`), nil, "lembrar [/p/loja]",
		},
		"and the project's name": {
			drafted(t, noted(), zap+`, "mensagem": "As in Loja."`), nil, "lembrar [/p/loja]",
		},
		"but not the loopback": {drafted(t, noted(), zap+`, "mensagem": "Use 127.0.0.1."`), nil, "lembrar []"},
	} {
		if got := verdictOn(proposer(c.history), c.group); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func standing(projects ...string) *group.Group {
	var records []*record.Record
	for _, project := range projects {
		records = append(records, &record.Record{Kind: record.Standing, Project: project, Problem: "no zap"})
	}
	g := candidate(records...)
	g.Said = len(records)
	return g
}

func TestAModelsDraftForAStandingRuleMustActAtARealStep(t *testing.T) {
	const zap = `"padrao": "zap -z"`
	usual := ran(200, "make check", record.Worked, "loja")
	unremarked := inSessions(1, ran(1, "zap -z", record.Worked, "loja")[0])
	for name, c := range map[string]struct {
		keys    string
		history []record.Command
		want    string
	}{
		"broken only where it was said": {zap, ran(5, "zap -z", record.Worked, "loja"), "bloquear [/p/loja]"},
		"let through elsewhere":         {zap, unremarked, "perguntar [/p/loja]"},
		"the agent can meet it": {
			zap + `, "se": {"sem_passar": "make check"}`, unremarked, "bloquear [/p/loja]",
		},
		"a check that is never run": {
			zap + `, "se": {"sem_passar": "make lint"}`, nil, "sem_passar matches no command",
		},
		"a step that never comes": {zap + `, "acao": "lembrar"`, nil, "would never speak"},
		"every other call":        {zap, ran(50, "zap -z", record.Worked, "loja"), "too wide"},
		"every end of a turn":     {`"quando": "fim"`, nil, "lembrar [/p/loja]"},
		"a file that is edited": {
			`"quando": "fim", "se": {"nao_mudou": "doc/*.md"}`, nil, "bloquear [/p/loja]",
		},
		"a file that is not": {
			`"quando": "fim", "se": {"nao_mudou": "NEWS"}`, nil, "no file that was ever edited",
		},
	} {
		p := proposer(usual, c.history)
		p.edits = ran(200, "/p/loja/doc/a.md", record.Worked, "loja")
		if got := verdictOn(p, drafted(t, standing("loja", "loja"), c.keys)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAStandingRuleReachesEachProjectWhereItIsSaid(t *testing.T) {
	var approved []*protection.Rule
	for _, c := range []struct{ saidIn, want string }{
		{"a b c", "[a b c]"}, {"a b c", ""}, {"a b c d", "[d]"}, {"a d", ""},
	} {
		g := drafted(t, standing(strings.Fields(c.saidIn)...), `"padrao": "zap -z"`)
		got := ""
		for _, proposal := range proposer().Rules([]*group.Group{g}, approval.NewDecided(approved, nil)) {
			got += fmt.Sprint(proposal.Projects)
			approved = append(approved, &proposal.Rule)
		}
		if got != c.want {
			t.Errorf("said in %s: proposed for %q, want %q", c.saidIn, got, c.want)
		}
	}
}

func TestStandingRulesMayRemindAtOneStep(t *testing.T) {
	const remind = `"padrao": "zap -z", "acao": "lembrar"`
	groups := []*group.Group{drafted(t, standing("loja", "loja"), remind), drafted(t, standing("loja", "loja"), remind)}
	groups[1].ID, groups[1].Card.Title = "g2", "Other"
	both := proposer().Rules(groups, approval.Decided{})
	left := proposer().Rules(groups, approval.NewDecided([]*protection.Rule{&both[0].Rule}, nil))
	if len(both) != 2 || len(left) != 1 || left[0].Group != "g2" {
		t.Errorf("got %d, and after an approval %+v", len(both), left)
	}
}

func TestWhichRulesGoBack(t *testing.T) {
	worked := ran(2, "zap -z", record.Worked, "loja")
	for i := range worked {
		worked[i].Time = record.ParseDay("2026-02-01").Unix()
	}
	rule := func(id string, action protection.Action) *protection.Rule {
		return &protection.Rule{ID: id, Pattern: "zap -z", Action: action}
	}
	for name, c := range map[string]struct {
		guard snapshot.Guard
		want  bool
	}{
		"a lifted block":        {snapshot.Guard{Rule: rule("modelo-a", protection.Block)}, true},
		"before its approval":   {snapshot.Guard{Rule: rule("modelo-a", protection.Block), Since: "2026-03-01"}, false},
		"a question, and a yes": {snapshot.Guard{Rule: rule("modelo-a", protection.Ask)}, false},
		"a needless reminder": {
			snapshot.Guard{Rule: rule("modelo-a", protection.Remind), Sessions: 3, ForNothing: 2}, true,
		},
		"a useful one": {
			snapshot.Guard{Rule: rule("modelo-a", protection.Remind), Sessions: 9, ForNothing: 2}, false,
		},
		"the user's own": {snapshot.Guard{Rule: rule("mine", protection.Block)}, false},
	} {
		c.guard.Installed = true
		fault := proposer(slices.Clone(worked)).WentWrong(c.guard)
		if (fault != nil) != c.want || c.want && len(fault.Met) != 2 {
			t.Errorf("%s: got %+v", name, fault)
		}
	}
}
