package text

import (
	"strings"
	"testing"
)

func TestTransformations(t *testing.T) {
	unfenced := func(s string) string { return strings.Join(Unfenced(s), "\n") }
	cut := func(s string) string { return Cut(s, 10) }
	for i, c := range []struct {
		change   func(string) string
		in, want string
	}{
		{Fold, "AÇÃO Ÿ c\u0327 ß 3ª\u00a0Ж", "acao y c ß 3a ж"},
		{LowerASCII, "AZ É@[", "az É@["},
		{Key, " Não—rodou, 2x_Z! ", "nao rodou 2x z"},
		{NFC, "a\u0303 — \u212b", "ã — \u00c5"},
		{StripEscapes, "a\x1b[1;31mb\x1b(B\x1b]0;title\ac", "abc"},
		{StripEscapes, "a\x1b[1\nb\x1b[é\x1b", "a\nbé"},
		{Line, " a\n\tb\x07\u202e\u200b \x1b[0mc ", "a b c"},
		{cut, "çççççççççç", "çççççççççç"},
		{cut, "ççççççççççç", "ççççççççç…"},
		{cut, "abcdefg, hijk", "abcdefg…"},
		{cut, "ab cdefghijk", "ab cdefgh…"},
		{LineEnd, "a\r\nb", "\r\n"},
		{LineEnd, "a\rb", "\r"},
		{LineEnd, "a\rb\n", "\n"},
		{unfenced, "a\n````go\n```\nb\n````\nc", "a\n\n\n\n\nc"},
		{unfenced, "```x```\n~~~\n```\n~~~\na", "```x```\n\n\n\na"},
		{unfenced, "<!-- a -->\nb\n<!--\nc -->\nd", "\nb\n\n\nd"},
	} {
		if got := c.change(c.in); got != c.want {
			t.Errorf("case %d: %q gave %q, want %q", i, c.in, got, c.want)
		}
	}
}

func TestHashNeverChanges(t *testing.T) {
	if got := Hash("a", "b"); got != 0x1746a893d06481c2 {
		t.Errorf("got %#x", got)
	}
	if Hash("ab", "") == Hash("a", "b") {
		t.Error("the parts run together")
	}
}

func TestAHashMayBeMadeInPieces(t *testing.T) {
	if got, want := Begin("pair").Add("não").Add(" era").End(), Hash("pair", "não era"); got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestClauseEnd(t *testing.T) {
	for s, want := range map[string]string{"run a.py. Then": "run a.py.", "a, b\nc": "a, b\n", "a.": "a.", "": ""} {
		if got := s[:ClauseEnd(s, ".")]; got != want {
			t.Errorf("%q: got %q", s, got)
		}
	}
}

func TestSectionHoldsWholeWords(t *testing.T) {
	list := Section("# c\n[one]\ncatalog cat\ndog\n\n[two]\nowl\n", "one")
	for word, want := range map[string]bool{
		"cat": true, "dog": true, "log": false, "do": false, "owl": false, "": false,
	} {
		if list.Has(word) != want {
			t.Errorf("Has(%q) is not %v", word, want)
		}
	}
}

func TestLineAt(t *testing.T) {
	for offset, want := range map[int]int{-1: 1, 1: 1, 2: 2, 99: 3} {
		if got := LineAt("a\nb\n", offset); got != want {
			t.Errorf("offset %d: line %d, want %d", offset, got, want)
		}
	}
}
