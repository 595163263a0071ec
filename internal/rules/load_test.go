package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/protection"
)

// withFiles saves the user's own rule file, and one that AQA_GANCHOS lists.
func withFiles(t *testing.T, listed, own string) config.Dirs {
	t.Helper()
	dirs := config.Dirs{Config: t.TempDir()}
	t.Setenv(MoreFiles, dirs.InConfig("listed.json"))
	for name, content := range map[string]string{"listed.json": listed, File: own} {
		if err := os.WriteFile(dirs.InConfig(name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dirs
}

// summary gives each rule as "id=pattern", with "!" before one that is off. It leaves out the rule UserOnly, which is
// always there.
func summary(all []*Compiled) string {
	var parts []string
	for _, rule := range all {
		if rule.ID == UserOnly {
			continue
		}
		part := rule.ID
		if rule.File != "" {
			part += "=" + rule.Pattern
		}
		if rule.Off {
			part = "!" + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func messages(faults []text.Warning) []string {
	var all []string
	for _, fault := range faults {
		all = append(all, fmt.Sprintf("%d: %s", fault.Line, fault.Message))
	}
	return all
}

func TestLoadReadsEveryKey(t *testing.T) {
	dirs := withFiles(t, "", `[
		{"id": "a", "ferramenta": "Edit", "padrao": "p", "exceto": "e", "mensagem": "m", "acao": "WARN", "origem": "o",
		 "grupo": "g", "aprovado_em": "d", "projetos": ["loja"], "ativo": false, "unknown": [1],
		 "exemplos": {"casa": ["c"], "nao_casa": ["n"]}}]`)
	want := Compile(protection.Rule{
		ID:       "a",
		Tool:     "Edit",
		Pattern:  "p",
		Except:   "e",
		Message:  "m",
		Action:   protection.Warn,
		Origin:   "o",
		Group:    "g",
		Approved: "d",
		Projects: []string{"loja"},
		Examples: protection.Examples{Match: []string{"c"}, Pass: []string{"n"}},
		Off:      true,
		File:     dirs.InConfig(File),
		Line:     2,
	})
	all, faults := Load(dirs)
	if len(all) != 3 || len(faults) > 0 || !reflect.DeepEqual(all[2], want) {
		t.Errorf("got %+v, %v", all[len(all)-1], faults)
	}
}

func TestALaterFileOverridesAnEarlierOne(t *testing.T) {
	const listed = `[{"id": "a", "padrao": "old"}]`
	for own, want := range map[string]string{
		`[{"id": "b", "padrao": "new"}]`:                           "pkill-f a=old b=new",
		`[{"id": "a", "padrao": "new"}]`:                           "pkill-f a=new",
		`[{"id": "pkill-f", "padrao": "new"}]`:                     "pkill-f=new a=old",
		`[{"id": "a", "padrao": "("}]`:                             "pkill-f a=old a=(",
		`[{"id": "a", "ativo": false}]`:                            "pkill-f !a=old",
		`[{"id": "gone", "ativo": false}]`:                         "pkill-f a=old",
		`[{"id": "b", "padrao": "x"}, {"id": "b", "padrao": "y"}]`: "pkill-f a=old b=x b=y",
	} {
		all, faults := Load(withFiles(t, listed, own))
		if got := summary(all); got != want || len(faults) > 0 {
			t.Errorf("%s: got %s, %v, want %s", own, got, faults, want)
		}
	}
}

func TestAFaultCostsOnlyItsOwnRule(t *testing.T) {
	const sound = `{"id": "a", "padrao": "x"}`
	const actions = "bloquear, trocar, perguntar, avisar or lembrar"
	for faulty, want := range map[string]string{
		`3`:                            "2: rule ganchos.json:2: it is not a JSON object",
		`{"id": "b"}`:                  "2: rule b: it has no padrao, conteudo or erro",
		`{"padrao": 1, "id": "b"}`:     "2: rule b: padrao must be a string",
		`{"id": "b", "padrao": "\bx"}`: `2: rule b: padrao holds a backspace: in JSON, write \\b for a word boundary`,
		`{"padrao": "x", "acao": "y"}`: `2: rule ganchos.json:2: acao "y" is not ` + actions,
		`{"id": "b`:                    "2: not valid JSON; the rules after this point are off",
	} {
		all, faults := Load(withFiles(t, "", "["+sound+",\n"+faulty+"]"))
		if summary(all) != "pkill-f a=x" || !slices.Equal(messages(faults), []string{want}) {
			t.Errorf("%s: got %s, %q", faulty, summary(all), messages(faults))
		}
	}
}

func TestEncodings(t *testing.T) {
	const (
		list    = "[\n{\"id\": \"a\", \"padrao\": \"x\", \"mensagem\": \"%s\"}]"
		unclean = "2: some characters could not be read; save the file as UTF-8"
	)
	utf16 := "\xff\xfe" + strings.Join(strings.Split(fmt.Sprintf(list, "m"), ""), "\x00") + "\x00"
	for content, want := range map[string][]string{
		fmt.Sprintf(list, "não"):            nil,
		"\ufeff" + fmt.Sprintf(list, "não"): nil,
		utf16:                               nil,
		fmt.Sprintf(list, "n\xe3o"):         {unclean},
	} {
		all, faults := Load(withFiles(t, "", content))
		if summary(all) != "pkill-f a=x" || !slices.Equal(messages(faults), want) {
			t.Errorf("%q: got %s, %q", content, summary(all), messages(faults))
		}
	}
}

func TestFilesThatCannotBeUsed(t *testing.T) {
	dirs := withFiles(t, `{"id": "a", "padrao": "x"}`, "")
	paths := []string{"repo.json", dirs.InConfig("missing.json"), dirs.InConfig("listed.json")}
	t.Setenv(MoreFiles, strings.Join(paths, string(filepath.ListSeparator)))
	all, faults := Load(config.Dirs{Config: t.TempDir()}) // the user's own file may be missing
	if summary(all) != "pkill-f" || len(faults) != len(paths) {
		t.Fatalf("got %s, %v", summary(all), faults)
	}
	for i, want := range []string{"must be absolute", "", "not a JSON list of rules"} {
		if faults[i].File != paths[i] || !strings.Contains(faults[i].Message, want) {
			t.Errorf("%s: got %v", paths[i], faults[i])
		}
	}
}

func TestLoadForLeavesOutWhatCannotMatch(t *testing.T) {
	dirs := withFiles(t, `[{"id": "a", "padrao": "git"}, {"id": "b", "padrao": "git"}]`, `[
		{"id": "b", "padrao": "npm"},
		{"id": "c", "padrao": "npm"},
		{"id": "d", "padrao": "npm'"},
		{"id": "e", "padrao": "\bnpm"}]`)
	all, faults := LoadFor(dirs, NewCommand("git push", "", nil))
	if got, want := summary(all), "pkill-f a=git b=npm d=npm'"; got != want || len(faults) != 1 {
		t.Errorf("got %s, %v, want %s and the backspace reported", got, faults, want)
	}
}

func TestARuleAboutFilesTakesCommandsAsExamples(t *testing.T) {
	rule := protection.Rule{Tool: "Edit", Pattern: `^db/`, ViaShell: true, Examples: protection.Examples{
		Match: []string{"db/1.sql", "$ sed -i s/a/b/ db/1.sql"}, Pass: []string{"$ cat db/1.sql"},
	}}
	if err := Compile(rule).Check(nil); err != nil {
		t.Error(err)
	}
}
