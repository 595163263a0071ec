package history

import (
	"fmt"
	"testing"

	"jardim/internal/model/record"
)

func TestSuccessions(t *testing.T) {
	lessons := func(prefix string, problems ...string) (all []*record.Record) {
		for i, problem := range problems {
			all = append(all, &record.Record{ID: fmt.Sprint(prefix, i), Problem: problem, Fix: "check it twice"})
		}
		return all
	}
	const cache, proxy = "the build used a stale cache", "the proxy dropped large uploads"
	for name, c := range map[string]struct {
		before, after []string
		want          string
	}{
		"a word more":       {[]string{cache}, []string{cache + " again"}, "[{old0 new0}]"},
		"another mistake":   {[]string{cache}, []string{proxy}, "[]"},
		"edited and sorted": {[]string{cache, proxy}, []string{proxy + "!", cache + "s"}, "[{old1 new0} {old0 new1}]"},
		"only the closest":  {[]string{cache}, []string{cache + " again", cache + "s"}, "[{old0 new1}]"},
	} {
		got := revision{before: lessons("old", c.before...), after: lessons("new", c.after...)}.rewordings()
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAnUndoneEditEndsTheLine(t *testing.T) {
	if got := (Rewordings{"a": "b", "b": "c", "c": "a"}).chain("b"); fmt.Sprint(got) != "[b c a]" {
		t.Errorf("got %v", got)
	}
}
