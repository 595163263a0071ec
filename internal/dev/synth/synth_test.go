package synth

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

// Published figures were measured on these bytes. Changing them means measuring again.
func TestTheSameSeedGivesTheSameBytes(t *testing.T) {
	transcript := func(session Session) string {
		var out strings.Builder
		if err := New(2).Transcript(&out, session); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	const script = "2026-01-01 /p\n> faz\n< feito\n$ ls => a\\nb\n! jq => not found\nx rm a\ne a.py"
	for _, c := range []struct{ name, made, want string }{
		{"script", Script(script), "0f94de9772b4df97"},
		{"lessons", New(1).Lessons(200, 10), "76581bb7b9aa2de5"},
		{"claude", transcript(Session{Cwd: "/p", Bytes: 500e3, HugeLine: 1000}), "96b0ebdf4cb165d7"},
		{"codex", transcript(Session{Cwd: "/p", Bytes: 500e3, Codex: true}), "14f7391d68cd1e56"},
		{"dense", transcript(Session{Cwd: "/p", Bytes: 50e3, Dense: true}), "bffe4404436f7501"},
	} {
		if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(c.made))); got != c.want {
			t.Errorf("%s: the checksum is %s, not %s", c.name, got, c.want)
		}
	}
}
