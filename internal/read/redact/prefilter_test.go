package redact

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jardim/internal/base/text"
)

// Text skips every word that isPlain accepts, so isPlain must reject each word that can introduce a secret.
func TestPlainWordsAnnounceNothing(t *testing.T) {
	names := strings.Fields(wordsFile + " Bearer Basic IDENTIFIED Password SG ya29 dp eyJa 123456789 https -u -p x")
	between := []string{
		"", " ", "  ", "\t", "=", " = ", ":", ": ", `": "`, `\": \"`, "'] = '", "://u:", ":AA", ".", ">", "</", " <<< ",
		"('", "', '", `" value="`, "\n value: ", " BY ", " é ", " -b u ", " | sudo -S x", "@", "/", ",",
	}
	before := []string{"", "<", `"`, "('", "name: ", "sudo -S ", "redis-cli ", "vault ", "machine h login u ", "curl "}
	pick := func(t *rapid.T, from []string) string { return rapid.SampledFrom(from).Draw(t, "piece") }
	rapid.Check(t, func(t *rapid.T) {
		opening, name, ending := pick(t, before), pick(t, names), pick(t, between)
		for _, joint := range between {
			requireSecretsNotPlain(t, opening+name+joint+random+ending)
		}
	})
	for _, c := range secrets {
		requireSecretsNotPlain(t, c.before+c.secret+c.after)
	}
}

func requireSecretsNotPlain(t rapid.TB, s string) {
	for start := range len(s) {
		if !isWordByte(s[start]) || start > 0 && isWordByte(s[start-1]) {
			continue
		}
		if end := wordEnd(s, start); words().isPlain(s, start, end) && secretAt(s, start, end).found() {
			t.Fatalf("%q is taken for plain in %q", s[start:end], s)
		}
	}
}

func TestEveryListedWordPassesItsQuickTest(t *testing.T) {
	for _, list := range []string{"passwords", "keys"} {
		for word := range text.Section(wordsFile, list).Set() {
			for _, name := range []string{word, word + "2", "db_" + word, "DB_" + strings.ToUpper(word) + "2"} {
				if classify(name) == public {
					t.Errorf("%s is taken for public", name)
				}
			}
		}
	}
	for entry := range text.Section(wordsFile, "joined-flags").Set() {
		program, flag, _ := strings.Cut(entry, ":")
		if got := Text(program + " x " + flag + random); strings.Contains(got, random) {
			t.Errorf("%s keeps its password", program)
		}
	}
}
