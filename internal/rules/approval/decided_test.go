package approval

import (
	"testing"

	"jardim/internal/model/protection"
)

func TestEachKindIsDecidedOnItsOwn(t *testing.T) {
	existing := []*protection.Rule{
		{ID: "port", Error: "EADDRINUSE"},
		{ID: "npm", Pattern: "npm", Projects: []string{"/a", "/b"}},
	}
	rejected := []Rejection{
		{ID: "old", Pattern: "rm", Group: "g1"},
		rejectionOf(&protection.Rule{ID: "after", Error: "boom", Group: "g2"}, today),
		rejectionOf(&protection.Rule{ID: "line", AtStart: true, Message: "Ask first.", Group: "g3"}, today),
		rejectionOf(&protection.Rule{ID: "text", Content: "eval", Projects: []string{"/a"}}, today),
	}
	for name, c := range map[string]struct {
		rule protection.Rule
		want bool
	}{
		"same error":                  {protection.Rule{Error: "EADDRINUSE"}, true},
		"another error":               {protection.Rule{Error: "ENOENT"}, false},
		"same error, one command":     {protection.Rule{Error: "EADDRINUSE", Pattern: "node"}, false},
		"same words as content":       {protection.Rule{Content: "EADDRINUSE"}, false},
		"a project that it covers":    {protection.Rule{Pattern: "npm", Projects: []string{"/b"}}, true},
		"another project":             {protection.Rule{Pattern: "npm", Projects: []string{"/c"}}, false},
		"everywhere":                  {protection.Rule{Pattern: "npm"}, false},
		"old rejection, any project":  {protection.Rule{Pattern: "rm", Projects: []string{"/c"}}, true},
		"old rejection, same group":   {protection.Rule{Content: "x", Group: "g1"}, true},
		"old rejection, after error":  {protection.Rule{Error: "x", Group: "g1"}, false},
		"rejected after an error":     {protection.Rule{Error: "x", Group: "g2"}, true},
		"that group, before the call": {protection.Rule{Pattern: "x", Group: "g2"}, false},
		"line reworded":               {protection.Rule{AtStart: true, Message: "Ask.", Group: "g3"}, true},
		"same line, new group":        {protection.Rule{AtStart: true, Message: "Ask first."}, true},
		"another line":                {protection.Rule{AtStart: true, Message: "Ask.", Group: "g1"}, false},
		"rejected in another project": {protection.Rule{Content: "eval", Projects: []string{"/b"}}, false},
	} {
		c.rule.ID = "new"
		if got := NewDecided(existing, rejected).Has(&c.rule); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestSameTrigger(t *testing.T) {
	for _, c := range []struct {
		a, b protection.Rule
		want bool
	}{
		{protection.Rule{}, protection.Rule{}, false},
		{protection.Rule{Error: "x"}, protection.Rule{Error: "x"}, true},
		{protection.Rule{Error: "x"}, protection.Rule{Content: "x"}, false},
		{protection.Rule{Pattern: "x"}, protection.Rule{Pattern: "x", Projects: []string{"a"}}, false},
		{
			protection.Rule{Pattern: "x", Projects: []string{"b", "a"}},
			protection.Rule{Pattern: "x", Projects: []string{"a", "b"}},
			true,
		},
		{protection.Rule{AtStart: true, Message: "x"}, protection.Rule{AtStart: true, Message: "y"}, false},
	} {
		if SameTrigger(&c.a, &c.b) != c.want {
			t.Errorf("%+v does not hold", c)
		}
	}
}
