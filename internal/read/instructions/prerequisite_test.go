package instructions

import (
	"strings"
	"testing"
)

func TestBansWithALimit(t *testing.T) {
	for line, want := range map[string]string{
		"Never commit directly to main.":                         "git commit/main",
		"Não faça commit na master.":                             "git commit/master",
		"Never commit or push to main.":                          "git commit/main; git push main/",
		"Never commit secrets to main.":                          "",
		"Always run `make lint` before committing.":              "git commit/make lint",
		"Before pushing, run `make fmt && make test`.":           "git push/make fmt; git push/make test",
		"Rode `make lint` antes de cada commit ou push.":         "git commit/make lint; git push/make lint",
		"Never commit without running `make test`.":              "git commit/make test",
		"`make test` must pass before committing.":               "git commit/make test",
		"Run `make gen` before committing if you changed a type": "",
		"Run `make a` or `make b` before committing.":            "",
		"Run `make lint` after committing.":                      "",
		"Run `make lint` before committing frontend changes.":    "",
		"Never run `make gen` before committing.":                "",
	} {
		var got []string
		for _, found := range Read(line) {
			for _, b := range found.Bans {
				got = append(got, b.Text+"/"+b.Limit())
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}
