package main

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// check returns an error for each line of the listing that today's code no longer keeps.
func check(listing string, today module) []error {
	promises := parseListing(listing)
	c := checker{
		promises: map[string][]promise{},
		bound:    map[string]*types.Named{},
		checked:  map[string]bool{},
	}
	for _, p := range promises {
		c.promises[p.owner] = append(c.promises[p.owner], p)
	}
	for _, pkg := range today.public {
		c.compare(folderOf(pkg), packageFacts(pkg))
	}
	for name := c.nextType(); name != ""; name = c.nextType() {
		c.compare(name, typeFacts(c.bound[name]))
	}
	if len(c.broken) > 0 {
		return c.broken // what lies behind a broken line is out of reach too, and naming it would bury the cause
	}
	for _, p := range promises {
		if !c.checked[p.owner] {
			c.broken = append(c.broken, fmt.Errorf("%s\n\tis out of reach", p))
		}
	}
	return c.broken
}

// A checker walks the listing and today's code side by side, from the public packages inwards.
type checker struct {
	promises map[string][]promise    // by owner
	bound    map[string]*types.Named // today's type for each listed one reached so far
	checked  map[string]bool         // by owner
	broken   []error
}

// nextType names a listed type that has been reached but not yet compared, if there is one.
func (c *checker) nextType() string {
	for _, name := range slices.Sorted(maps.Keys(c.bound)) {
		if !c.checked[name] {
			return name
		}
	}
	return ""
}

func (c *checker) compare(owner string, today []fact) {
	c.checked[owner] = true
	for _, p := range c.promises[owner] {
		i := slices.IndexFunc(today, func(f fact) bool { return f.subject == p.subject })
		if i < 0 {
			c.broken = append(c.broken, fmt.Errorf("%s\n\tis gone%s", p, c.whereabouts(owner)))
			continue
		}
		bound, same := c.match(p.detail, today[i].detail)
		if !same {
			c.broken = append(c.broken, fmt.Errorf("%s\n\tis now %s%s", p, today[i].detail, c.whereabouts(owner)))
			continue
		}
		c.bound = bound
	}
}

func (c *checker) whereabouts(owner string) string {
	today := c.bound[owner]
	if today == nil || nameOf(today) == owner {
		return ""
	}
	return " (in " + nameOf(today) + ")"
}

var leadingTypeName = regexp.MustCompile(`^[\pL\d_/]+\.[\pL\d_]+`)

// match reports whether a listed detail reads as today's. A listed type is bound to the first type that is found in
// its place, and must be that type everywhere else. It returns the bindings with those that this detail adds.
func (c *checker) match(listed string, today phrase) (map[string]*types.Named, bool) {
	bound := maps.Clone(c.bound)
	for _, w := range today {
		expected := w.text
		if w.own != nil {
			expected = leadingTypeName.FindString(listed)
			if !c.bind(bound, expected, w.own) {
				return nil, false
			}
		}
		rest, found := strings.CutPrefix(listed, expected)
		if !found {
			return nil, false
		}
		listed = rest
	}
	return bound, listed == ""
}

func (c *checker) bind(bound map[string]*types.Named, name string, today *types.Named) bool {
	if c.promises[name] == nil {
		return false // the listing has another module's type here, or no named type
	}
	if bound[name] == nil {
		bound[name] = today
	}
	return bound[name] == today
}
