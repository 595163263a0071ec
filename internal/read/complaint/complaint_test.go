package complaint

import (
	"fmt"
	"testing"
)

func TestIn(t *testing.T) {
	for message, want := range map[string]string{
		"linting is failing now":                    "[lint]",
		"os testes quebraram":                       "[test]",
		"você quebrou o build, e o lint não passa":  "[build lint]",
		"TestParse_Empty is still failing":          "[test] broken",
		"there are type errors":                     "[types]",
		"agora não compila":                         "[build]",
		"CI is red":                                 "[any]",
		"you didn't run the tests":                  "[test]",
		"você nem testou isso":                      "[] never run",
		"the tests are not failing, the page is":    "[]",
		"no, write a failing test first":            "[]",
		"the test worked. But the upload is broken": "[]",
		"o botão quebrou":                           "[]",
		"continua dando erro":                       "[] broken",
		"ainda não aparece":                         "[] broken",
		"same error as before":                      "[] broken",
		"that didn't work":                          "[] broken",
		"if it doesn't work, ask me":                "[]",
		"I still want it in blue":                   "[]",
	} {
		c := In(message)
		got := fmt.Sprint(c.Failing)
		if c.NeverRun {
			got += " never run"
		}
		if c.DoesNotWork {
			got += " broken"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
