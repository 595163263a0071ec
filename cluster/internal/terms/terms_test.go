package terms

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"jardim/internal/knowledge"
)

func newVocabulary() *Vocabulary { return NewVocabulary(knowledge.OrBuiltIn(nil)) }

func TestRead(t *testing.T) {
	for problem, want := range map[string]string{
		"a zebra da zebra":      "zebr",
		"zebra girafa":          "zebr giraf pair",
		"zebra; girafa":         "zebr giraf",
		"zebra erro girafa":     "zebr ~erro giraf pair",
		"hung":                  "travar/hung =travar",
		"`--zebra`":             "`--zebra zebr",
		"30 5s 390px 500 x 429": "429",
	} {
		v := newVocabulary()
		var names []string
		for _, e := range v.Read(problem, "") {
			names = append(names, cmp.Or(v.Terms[e.Term].name, "pair"))
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %q, want %q", problem, got, want)
		}
	}
}

func TestPairsHaveNoOrder(t *testing.T) {
	v := newVocabulary()
	if a, b := v.Read("zebra girafa", ""), v.Read("girafa zebra", ""); !slices.Equal(a, b) {
		t.Errorf("%v and %v", a, b)
	}
}

func TestStem(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"validacao", "validacoes", true},
		{"validacao", "validar", true},
		{"jumping", "jumps", true},
		{"hipopotamo", "hipopotamus", true},
		{"zebra", "zero", false},
		{"ases", "asas", false}, // a stem of two letters would join them
	} {
		if same := stem(c.a) == stem(c.b); same != c.same {
			t.Errorf("%q gives %q and %q gives %q", c.a, stem(c.a), c.b, stem(c.b))
		}
	}
}

func TestIsCode(t *testing.T) {
	for s, want := range map[string]bool{
		"-f": true, "--force": true, "max_size": true, "KeyError": true, "IOException": true, "ENOENT": true,
		"--": false, "-1": false, "word": false, "ERRO": false, "a_b.py": false, "src/a_b": false,
		strings.Repeat("a_", 21): false,
	} {
		if got := isCode(s); got != want {
			t.Errorf("isCode(%q) = %v", s, got)
		}
	}
}

func TestMisspellings(t *testing.T) {
	for _, c := range []struct {
		common, lone string
		want         bool
	}{
		{"tamandua", "tamndua", true},
		{"tamandua", "tamnadua", true}, // swapped letters, in a long word
		{"tucano", "tuacno", false},
		{"bambu", "banbu", false},
		{"tamandua", "samandua", false},
		{"modelo2a", "modelo3a", false},
	} {
		v := newVocabulary()
		common, lone := v.Read(c.common, "")[0].Term, v.Read(c.lone, "")[0].Term
		frequency := make([]int32, len(v.Terms))
		frequency[common] = 2
		frequency[lone] = 1
		right, found := v.Misspellings(frequency)[lone]
		if got := found && right == common; got != c.want {
			t.Errorf("%q for %q: %v", c.lone, c.common, got)
		}
	}
}
