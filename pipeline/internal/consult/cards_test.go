package consult

import (
	"os"
	"strings"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/rules/propose"
)

const token = "ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"

func TestWhatIsKeptOfADraft(t *testing.T) {
	for entry, fault := range map[string]string{
		`{"padrao": "x", "id": "pkill-f", "projetos": ["/"], "ativo": false, "dita": true, "culpa": "x"}`: "",
		`{"padrao": "x", "mensagem": "use ` + token + `", "exemplos": {"casa": ["x ` + token + `"]}}`:     "",
		`{"padrao": "x", "se": {"sonda": "curl -H 'X: ` + token + `'"}}`:                                  "secret",
		`{"padrao": "x", "se": {"sonda": "true\u001b[2K; rm x"}}`:                                         "visible",
		`{"padrao": "x", "acao": "trocar", "por": "y\nz"}`:                                                "visible",
		`{"padrao": "x", "se": {"hora": "9"}}`:                                                            `"hora"`,
		`{"padrao": "\bx"}`:                                                                               "backspace",
		`"x"`:                                                                                             "object",
		`{"padrao": "` + strings.Repeat("x", ruleLimit) + `"}`:                                            "too long",
	} {
		d := draftOf([]byte(entry), false)
		r := d.Rule
		if !strings.Contains(d.Fault, fault) || fault == "" && d.Fault != "" {
			t.Errorf("%.80s: the fault is %q, want %q", entry, d.Fault, fault)
		}
		all := r.Message + r.If.Probe + strings.Join(r.Examples.Match, "")
		if r.ID+r.Blamed != "" || r.Projects != nil || r.Off || r.Standing || strings.Contains(all, token) {
			t.Errorf("%.80s: kept %+v", entry, r)
		}
	}
}

func TestATriggerOfAnEarlierReleaseKeepsItsProposal(t *testing.T) {
	answers := Answers{Dirs: config.Dirs{Data: t.TempDir()}}
	const stored = `{"fichas": [{"registros": ["l1"], "titulo": "Plantas sem água", "remedio": "Regue antes.",
		"gatilho": {"em": "comando", "regex": "^plantar --seco", "casa": "plantar --seco", "nao_casa": "plantar"}}]}`
	if err := os.WriteFile(answers.path(), []byte(stored), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 { // as it was stored, and as this release writes it
		opinions, err := answers.Load()
		m := stateOf([]*record.Record{{ID: "l1", Kind: record.Lesson, Problem: "secou"}}, opinions)
		got := m.Proposer.Proven(propose.Subject{Group: m.Groups[0], Card: m.Groups[0].Card})
		if err != nil || len(got) != 1 || got[0].ID != "modelo-plantas-sem-agua-"+text.ID(4, "^plantar --seco") {
			t.Fatalf("got %+v, %v", got, err)
		}
		if _, err := answers.Replace(answers.Version(), opinions); err != nil {
			t.Fatal(err)
		}
	}
}
