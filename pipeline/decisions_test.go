package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/store/decisions"
)

func lessonTable(problems ...string) []byte {
	var rows []byte
	for i, problem := range problems {
		rows = fmt.Appendf(rows, "| 2026-01-%02d | %s | conferir antes |\n", i+1, problem)
	}
	return rows
}

var blurredLogo = []string{"logo saiu borrado no cabeçalho do site", "o logo do site saiu borrado no cabeçalho"}

func TestADecisionOutlastsRewording(t *testing.T) {
	root, g := t.TempDir(), gardenAt(t.TempDir())
	file := filepath.Join(root, "loja", "FALHAS.md")
	rows := lessonTable(blurredLogo...)
	put(t, file, rows)
	first := weekly(t, g, root)
	_, err := decisionsOf(g).Add(decisions.About(first, group.Ignore, first.Groups[0]))
	must(t, err)

	for _, edit := range [][2]string{{"logo", "logotipo"}, {"site", "sites"}, {"sites", "site"}} {
		rows = []byte(strings.ReplaceAll(string(rows), edit[0], edit[1]))
		put(t, file, rows)
		if got := weekly(t, g, root).Groups; len(got) != 1 || !got[0].Ignored || got[0].ID != first.Groups[0].ID {
			t.Errorf("after %v: %+v", edit, got[0])
		}
	}
	put(t, file, lessonTable("fatura veio com imposto em dobro", "imposto em dobro na fatura"))
	if got := weekly(t, g, root).Groups[0]; got.Ignored || got.ID == first.Groups[0].ID {
		t.Errorf("another mistake on the same lines is %+v", got)
	}
}

func TestForgettingAProjectLeavesItsTwinsAndOutlastsAMove(t *testing.T) {
	root, g := filepath.Join(t.TempDir(), "code"), gardenAt(t.TempDir())
	for _, project := range []string{"loja", "blog"} {
		put(t, filepath.Join(root, project, "FALHAS.md"), lessonTable(blurredLogo...))
	}
	weekly(t, g, root)
	must(t, g.Forget(Forgetting{Project: "loja"}, func(loss Loss) bool { return loss.Records == 2 }))
	for range 2 {
		left := weekly(t, g, root).Records
		if len(left) != 2 || left[0].Project != "blog" || left[1].Project != "blog" {
			t.Errorf("%s: %d records left", root, len(left))
		}
		must(t, os.Rename(root, root+"2"))
		root += "2"
	}
}
