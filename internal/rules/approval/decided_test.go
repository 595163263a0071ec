package approval

import (
	"testing"

	"jardim/internal/rules"
)

func TestEachKindIsDecidedOnItsOwn(t *testing.T) {
	existing := []*rules.Rule{
		{ID: "port", Error: "EADDRINUSE"},
		{ID: "npm", Pattern: "npm", Projects: []string{"/a", "/b"}},
	}
	rejected := []Rejection{
		{ID: "old", Pattern: "rm", Group: "g1"},
		rejectionOf(&rules.Rule{ID: "after", Error: "boom", Group: "g2"}, today),
		rejectionOf(&rules.Rule{ID: "line", AtStart: true, Message: "Ask first.", Group: "g3"}, today),
		rejectionOf(&rules.Rule{ID: "text", Content: "eval", Projects: []string{"/a"}}, today),
	}
	for name, c := range map[string]struct {
		rule rules.Rule
		want bool
	}{
		"same error":                  {rules.Rule{Error: "EADDRINUSE"}, true},
		"another error":               {rules.Rule{Error: "ENOENT"}, false},
		"same error, one command":     {rules.Rule{Error: "EADDRINUSE", Pattern: "node"}, false},
		"same words as content":       {rules.Rule{Content: "EADDRINUSE"}, false},
		"a project that it covers":    {rules.Rule{Pattern: "npm", Projects: []string{"/b"}}, true},
		"another project":             {rules.Rule{Pattern: "npm", Projects: []string{"/c"}}, false},
		"everywhere":                  {rules.Rule{Pattern: "npm"}, false},
		"old rejection, any project":  {rules.Rule{Pattern: "rm", Projects: []string{"/c"}}, true},
		"old rejection, same group":   {rules.Rule{Content: "x", Group: "g1"}, true},
		"old rejection, after error":  {rules.Rule{Error: "x", Group: "g1"}, false},
		"rejected after an error":     {rules.Rule{Error: "x", Group: "g2"}, true},
		"that group, before the call": {rules.Rule{Pattern: "x", Group: "g2"}, false},
		"line reworded":               {rules.Rule{AtStart: true, Message: "Ask.", Group: "g3"}, true},
		"same line, new group":        {rules.Rule{AtStart: true, Message: "Ask first."}, true},
		"another line":                {rules.Rule{AtStart: true, Message: "Ask.", Group: "g1"}, false},
		"rejected in another project": {rules.Rule{Content: "eval", Projects: []string{"/b"}}, false},
	} {
		c.rule.ID = "new"
		if got := IsDecided(&c.rule, existing, rejected); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestSameTrigger(t *testing.T) {
	for _, c := range []struct {
		a, b rules.Rule
		want bool
	}{
		{rules.Rule{}, rules.Rule{}, false},
		{rules.Rule{Error: "x"}, rules.Rule{Error: "x"}, true},
		{rules.Rule{Error: "x"}, rules.Rule{Content: "x"}, false},
		{rules.Rule{Pattern: "x"}, rules.Rule{Pattern: "x", Projects: []string{"a"}}, false},
		{
			rules.Rule{Pattern: "x", Projects: []string{"b", "a"}},
			rules.Rule{Pattern: "x", Projects: []string{"a", "b"}},
			true,
		},
		{rules.Rule{AtStart: true, Message: "x"}, rules.Rule{AtStart: true, Message: "y"}, false},
	} {
		if SameTrigger(&c.a, &c.b) != c.want {
			t.Errorf("%+v does not hold", c)
		}
	}
}
