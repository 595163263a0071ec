package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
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
	_, err := decisions.Book{Dirs: g.Dirs, Today: g.Today}.Decide(first, group.Ignore, record.Text, first.Groups[0])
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

func TestAKeptGroupingChangesNoAnalysis(t *testing.T) {
	root, g := t.TempDir(), gardenAt(t.TempDir())
	write := func(project string, problems ...string) func() {
		return func() { put(t, filepath.Join(root, project, "FALHAS.md"), lessonTable(problems...)) }
	}
	ignoreOne := func() {
		s := weekly(t, g, root)
		_, err := decisions.Book{Dirs: g.Dirs, Today: g.Today}.Decide(s, group.Ignore, record.Text, s.Groups[0])
		must(t, err)
	}
	var seen []string
	for i, change := range []func(){
		write("loja", blurredLogo...),
		write("blog", blurredLogo[0], "fatura veio com imposto em dobro"),
		ignoreOne,
		write("blog", "imposto em dobro na fatura", "fatura veio com imposto em dobro"),
		func() { g.Today = "2026-12-31" },
	} {
		change()
		weekly(t, g, root)
		kept := frozen(t, weekly(t, g, root))
		must(t, os.Remove(g.Dirs.InData("agrupamento.cache")))
		if anew := frozen(t, weekly(t, g, root)); kept != anew {
			t.Errorf("change %d: got\n%s\nwant\n%s", i, kept, anew)
		}
		seen = append(seen, kept)
	}
	if distinct := len(slices.Compact(seen)); distinct != 5 {
		t.Errorf("each change must show in the analysis, and %d did", distinct)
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
