// Package rules loads the hook's rules (ganchos) and matches tool calls against them. The hook and the replay of
// proposals both use it, so a replay predicts the hook exactly. It catches mistakes, not deliberate evasion.
package rules

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/rules/pattern"
)

// Compiled is a rule that is ready to match. After a change to a pattern, it must be compiled again.
type Compiled struct {
	protection.Rule

	pattern *pattern.Pattern
	// These are nil if the rule lacks their key.
	content, failure, except, branch *pattern.Pattern
	passes                           *Compiled // sem_passar, which matches commands as padrao does

	settings []string // jardim's own files and folders; set only on the rule [UserOnly]
}

// Compile prepares a rule. It is quick, because each pattern is compiled on first use. [Compiled.Check] reports an
// invalid pattern.
func Compile(rule protection.Rule) *Compiled {
	rule.Tool = rule.ToolOrDefault()
	compiled := &Compiled{
		Rule:    rule,
		pattern: pattern.New(text.NFC(rule.Pattern)),
		content: optional(rule.Content),
		failure: optional(rule.Error),
		except:  optional(rule.Except),
		branch:  optional(rule.If.Branch),
	}
	if rule.If.NotPassed != "" {
		compiled.passes = Compile(protection.Rule{Pattern: rule.If.NotPassed})
	}
	return compiled
}

// CompileForReplay is Compile for matching thousands of calls: slower to start, but faster to reject a call.
func CompileForReplay(rule protection.Rule) *Compiled {
	compiled := Compile(rule)
	compiled.pattern = compiled.pattern.Screened()
	compiled.content = compiled.content.Screened()
	return compiled
}

func optional(source string) *pattern.Pattern {
	if source == "" {
		return nil
	}
	return pattern.New(text.NFC(source))
}

// tools are the names in Tool, which can list several.
func (r *Compiled) tools() []string {
	return strings.FieldsFunc(r.Tool, func(c rune) bool { return c == '|' || c == ',' || c == ' ' })
}

func (r *Compiled) watches(tool string) bool {
	return r.Tool == tool || r.Tool == protection.AnyTool || r.names(tool)
}

func (r *Compiled) names(tool string) bool {
	return slices.ContainsFunc(r.tools(), func(name string) bool {
		return strings.EqualFold(name, tool) || agent.StandsFor(tool, name)
	})
}

// Hints returns keywords, or nil. A matching command or written text contains at least one of them as typed, so a
// replay can skip most calls without parsing them. They do not apply to a call's output.
func (r *Compiled) Hints() []string {
	// The blanks and operators that patterns see may have been typed differently.
	isSeparator := func(c rune) bool { return strings.ContainsRune(" ;&|()", c) }
	var hints []string
	for _, keyword := range pattern.New(text.NFC(cmp.Or(r.Content, r.Pattern))).Keywords() {
		words := strings.FieldsFunc(keyword, isSeparator)
		if len(words) == 0 {
			return nil
		}
		longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
		hints = append(hints, longest)
	}
	return hints
}

// Warning places a fault of the rule in its file.
func (r *Compiled) Warning(fault error) text.Warning {
	return text.Warning{File: r.File, Line: r.Line, Message: "rule " + r.ID + ": " + fault.Error()}
}
