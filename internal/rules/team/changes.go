package team

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/describe"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

// Changes words what a repository's new version adds, changes and removes, and then what the user lets it do by
// trusting that. It is empty if the two have the same rules and gates.
func Changes(old, now Version, repository string, language say.Language) []string {
	c := compare(old, now, repository, language)
	if c.runs {
		c.lines = append(c.lines, c.T("trust.runs"))
	}
	if c.rewrites {
		c.lines = append(c.lines, c.T("trust.rewrites"))
	}
	return c.lines
}

// Entries words each rule and gate of a version.
func Entries(v Version, repository string, language say.Language) []string {
	return compare(Version{}, v, repository, language).lines
}

func compare(old, now Version, repository string, language say.Language) changes {
	c := changes{Describer: describe.OnTerminal(language), repository: repository}
	for _, rule := range now.Rules {
		switch was := old.rule(rule.ID); {
		case was == nil:
			c.addRule("+", rule)
		case !bytes.Equal(encode(entryOf(*was)), encode(entryOf(rule))):
			c.addRule("~", rule)
			c.lines = append(c.lines, "  "+c.T("trust.was", c.terms(*was)))
		}
	}
	for _, rule := range old.Rules {
		if now.rule(rule.ID) == nil {
			c.lines = append(c.lines, "- "+text.Line(rule.ID)+": "+c.terms(rule))
		}
	}
	for _, g := range onlyIn(now.Gates, old.Gates) {
		c.lines = append(c.lines, "+ "+c.gate(g))
		c.runs = c.runs || g.Command != ""
	}
	for _, g := range onlyIn(old.Gates, now.Gates) {
		c.lines = append(c.lines, "- "+c.gate(g))
	}
	return c
}

type changes struct {
	describe.Describer
	repository     string
	lines          []string
	runs, rewrites bool
}

func (c *changes) addRule(sign string, rule protection.Rule) {
	c.lines = append(c.lines, sign+" "+text.Line(rule.ID)+": "+c.terms(rule))
	c.runs = c.runs || rule.If.Probe != ""
	c.rewrites = c.rewrites || rule.Does() == protection.Rewrite
}

func (c *changes) terms(rule protection.Rule) string {
	rule.Projects = rules.FoldersIn(c.repository, &rule)
	return c.Terms(&protection.Proposal{Rule: rule})
}

func (c *changes) gate(g protection.Gate) string {
	offer := protection.GateOffer{
		GateKind: g.Kind, GateProject: filepath.Join(c.repository, g.Project), GateCommand: g.Command,
	}
	line := g.ID() + ": " + c.Sentence(&protection.Proposal{GateOffer: offer})
	if len(g.Paths) > 0 {
		line += " (" + c.Literal(strings.Join(g.Paths, " ")) + ")"
	}
	return line
}

func onlyIn(gates, others []protection.Gate) []protection.Gate {
	return slices.DeleteFunc(slices.Clone(gates), func(g protection.Gate) bool {
		return slices.ContainsFunc(others, g.SameWork)
	})
}
