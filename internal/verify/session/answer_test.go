package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := fsx.Write(path, []byte(content), fsx.Shared); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheck(t *testing.T) {
	const (
		plan    = "# Plano\nR1\n"
		output  = "# Saída real\nok\n"
		printed = "total 5\nall green\n"
		unseen  = "no command of the session printed this quoted output"
	)
	quoting := func(lines string) string { return plan + "# Saída real\n```\n" + lines + "\n```\n" }
	custom := map[string][]string{"ensino": {"Plano", "Saída real"}}
	for name, c := range map[string]struct {
		answer string
		want   []string
	}{
		"sound":            {plan + output, nil},
		"loose titles":     {"## 1. PLANO de hoje\nR1\n### saida real:\nok", nil},
		"windows-1252":     {plan + "# Sa\xedda real\nok\n", nil},
		"subsection":       {"# Plano\n## Detalhe\nR1\n" + output, nil},
		"missing":          {plan, []string{`0 the section "Saída real" is missing`}},
		"fenced heading":   {plan + "```\n" + output + "```", []string{`0 the section "Saída real" is missing`}},
		"out of order":     {output + plan, []string{`1 the section "Saída real" is out of order`}},
		"empty":            {"# Plano\n---\n# Outra\nR1\n" + output, []string{`1 the section "Plano" is empty`}},
		"only the next":    {"# Plano\n## Saída real\nR1", []string{`1 the section "Plano" is empty`}},
		"prompt and quote": {quoting("$ make\n# note\ntotal 5"), nil},
		"mostly printed":   {quoting("total 5\nall green\ninvented"), nil},
		"half printed":     {quoting("total 5\ninvented"), []string{"6 " + unseen}},
		"no rule":          {"# Plano\n```\nR1\n```\n" + output, []string{"0 no rule, such as R3, is cited"}},
		"unknown rule":     {plan + output + "R9, R9", []string{"5 the rule R9 is not in regras.md"}},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "regras.md"), "R1 and R2")
		faults, err := CheckAnswer(write(t, filepath.Join(dir, "a.md"), c.answer), "ensino", custom, "", printed)
		var got []string
		for _, fault := range faults {
			message := strings.ReplaceAll(fault.Message, dir+string(filepath.Separator), "")
			got = append(got, fmt.Sprint(fault.Line, " ", message))
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestBuiltInProfile(t *testing.T) {
	const content = "# Previsão\na\n# Reprodução\na\n# Correção\na\n# Relatório\na"
	answer := write(t, filepath.Join(t.TempDir(), "a.md"), content)
	faults, err := CheckAnswer(answer, "revisao", nil, "", "")
	if err != nil || len(faults) != 2 || faults[0].Message != `the section "Lado a lado" is missing` {
		t.Errorf("%v, %v", faults, err)
	}
}

func TestWhereTheRulesAreSought(t *testing.T) {
	root := t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	for _, name := range []string{"p/regras.md", "here/regras.md", "other/regras.md", "other/mine.md"} {
		write(t, in(name), "R1")
	}
	t.Chdir(in("here"))
	for _, c := range []struct{ answer, given, want string }{
		{"p/a/b/answer.md", "", "p/regras.md"},
		{"q/answer.md", "", "here/regras.md"},
		{"p/answer.md", in("other"), "other/regras.md"},
		{"p/answer.md", in("other/mine.md"), "other/mine.md"},
	} {
		faults, err := CheckAnswer(write(t, in(c.answer), "R2"), "", nil, c.given, "")
		if err != nil || len(faults) != 1 || !strings.HasSuffix(faults[0].Message, filepath.FromSlash(c.want)) {
			t.Errorf("%+v: %v, %v", c, faults, err)
		}
	}
	_, err := CheckAnswer(in("p/answer.md"), "", nil, in("gone.md"), "")
	if err == nil || !strings.Contains(err.Error(), "--regras") {
		t.Errorf("with no rules: %v", err)
	}
}
