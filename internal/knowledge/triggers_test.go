package knowledge

import (
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/rules/pattern"
)

func TestCatalogueTriggers(t *testing.T) {
	for _, trap := range load(t).Traps {
		for _, trigger := range trap.Triggers {
			if key, err := checkTrigger(trigger); err != nil {
				t.Errorf("%s: %s: %v", trap.ID, key, err)
			}
			if len(trigger.Matches) == 0 || len(trigger.Misses) == 0 {
				t.Errorf("%s: a trigger needs both kinds of example", trap.ID)
			}
			if keywordsOf(trigger) == nil {
				t.Errorf("%s: a trigger needs a literal keyword, or the hook compiles it on every call", trap.ID)
			}
		}
		if trap.Reminder == trap.ReminderEN {
			t.Errorf("%s needs its reminder in both languages", trap.ID)
		}
	}
}

func TestUsersTriggerFaultsArePlaced(t *testing.T) {
	const head = "[[armadilha]]\nid = 'x'\ntitulo = 't'\nremedio = 'r'\nalvo = 'teste'\npistas = ['abc']\n" +
		"[[armadilha.gatilho]]\nconteudo = 'abc'\ncasa = ['abc']\n[[armadilha.gatilho]]\n"
	for second, want := range map[string]string{
		"exceto = 'a'\n":                                      `:10: trap "x": gatilho: it needs conteudo or padrao`,
		"conteudo = '(a'\n":                                   `:11: trap "x": gatilho: conteudo: error parsing`,
		"padrao = 'sobe'\nexceto = '[a'\n":                    `:12: trap "x": gatilho: exceto: error parsing`,
		"padrao = 'sobe'\npistas = ['a*']\n":                  `:12: trap "x": gatilho: cue "a*"`,
		"padrao = 'sobe'\nnao_casa = ['a']\ncasa = ['abc']\n": `:13: trap "x": gatilho: it does not match`,
		"conteudo = 'sobe'\nnao_casa = [\"x = sobe()\\n\"]\n": `:12: trap "x": gatilho: it matches its counter`,
		"cor = 1\n": ":11: unknown key",
	} {
		_, err := loadWith(t, "armadilhas.toml", head+second)
		if err == nil || !strings.Contains(err.Error(), "armadilhas.toml"+want) {
			t.Errorf("%q: got %v, want %q", second, err, want)
		}
	}
}

func TestSpeaksOf(t *testing.T) {
	byKeyword := group.Trigger{Content: `\bdrawtext=|\brun\(`}
	byCue := group.Trigger{Content: `gTTS\(`, Cues: []string{"voz|narra*"}}
	for _, c := range []struct {
		trigger group.Trigger
		lesson  string
		want    bool
	}{
		{byKeyword, "o drawtext cortou a frase", true},
		{byKeyword, "the second run failed", false},
		{byCue, "a Narração leu a sigla", true},
		{byCue, "o aluno errou a pronúncia", false},
	} {
		if got := SpeaksOf(c.trigger, c.lesson); got != c.want {
			t.Errorf("%q: got %v", c.lesson, got)
		}
	}
}

func TestErrorPattern(t *testing.T) {
	base := load(t)
	for _, c := range []struct {
		trap, subject, output string
		want                  bool
	}{
		{"porta-ocupada", "", "Error: listen EADDRINUSE :::80", true},
		{"programa-ausente", "jq", "bash: line 1: jq: command not found", true},
		{"programa-ausente", "jq", "bash: jq: comando não encontrado", true},
		{"programa-ausente", "jq", "env: ‘jq’: No such file or directory", true},
		{"programa-ausente", "jq", "bash: gojq: command not found", false},
		{"programa-ausente", "jq", "zsh: command not found: jq-1.7", false},
		{"programa-ausente", "g++", "bash: g++: command not found", true},
		{"programa-ausente", "", "bash: jq: command not found", false},
		{"modulo-python-ausente", "pil", "ModuleNotFoundError: No module named 'PIL'", true},
		{"modulo-python-ausente", "pil", "No module named 'pillow_heif'", false},
		{"env-nao-carregado", "mail_key", "Error: MAIL_KEY is not set", true},
		{"tempo-do-comando", "", "building\nCommand timed out after 2m", true},
		{"tempo-do-comando", "", "the command timed out after 2m", false},
	} {
		source := Match{Trap: base.Trap(c.trap), Subject: c.subject}.ErrorPattern(nil)
		if got := source != "" && pattern.New(source).Matches(c.output); got != c.want {
			t.Errorf("%s on %q: got %v", source, c.output, got)
		}
	}
}

func TestErrorPatternTakesTheAccentsSeen(t *testing.T) {
	const seen = "Rejeição 539: duplicidade"
	match := Match{Trap: &Trap{Errors: []string{"Rejeicao 539"}}}
	if source := match.ErrorPattern([]string{seen}); !pattern.New(source).Matches(seen) {
		t.Errorf("%s misses %q", source, seen)
	}
}

func TestErrorPatternsMatchTheCatalogueExamples(t *testing.T) {
	base := load(t)
	for _, trap := range base.Traps {
		for _, example := range trap.Matches {
			match, _ := base.MatchError("", example)
			if match.Trap != trap || trap.PerProgram || trap.VagueError {
				continue
			}
			erro := pattern.New(match.ErrorPattern(nil))
			if !erro.Matches(example) || erro.MayMatch("") {
				t.Errorf("%s: %s misses %q, or has no keyword", trap.ID, erro.Source, example)
			}
		}
	}
}
