package datafile

import (
	"errors"
	"testing"
)

func TestAddAllIsAddManyTimes(t *testing.T) {
	values := []map[string]int{{"a": 1}, {"b": 2}, {"c": 3}}
	for _, content := range []string{"[]", `[{"x":0}]`, "[\r\n\t{\"x\": 0}\r\n]\r\n"} {
		all, each := &Document{content: content}, &Document{content: content}
		err := errors.Join(AddAll(all, values), Add(each, values[0]), Add(each, values[1]), Add(each, values[2]))
		if err != nil || all.Text() != each.Text() {
			t.Errorf("got %q, want %q: %v", all.Text(), each.Text(), err)
		}
	}
}
