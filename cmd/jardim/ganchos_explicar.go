package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/base/text"
	"jardim/internal/hook"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
	"jardim/internal/rules/condition"
)

// explain says what the hook would do with a call, and why.
func (c *console) explain(all []*rules.Compiled, call *rules.Call) error {
	for _, run := range call.Runs() {
		c.tell("test.runs", text.Line(redact.Text(run)))
	}
	fired := map[protection.Action][]rules.Hit{}
	for _, rule := range all {
		if call.Failure != "" && rule.Error == "" {
			continue // a rule for before the call does not speak after it
		}
		if hit, acts := c.explainRule(rule, call); acts {
			fired[rule.Does()] = append(fired[rule.Does()], hit)
		}
	}
	if len(fired[protection.Rewrite]) > 0 && len(fired[protection.Block]) == 0 {
		return c.explainRewrite(fired[protection.Rewrite][0], all, call)
	}
	reminders := slices.DeleteFunc(slices.Clone(fired[protection.Remind]), func(hit rules.Hit) bool {
		return hit.Standing // it never waits
	})
	if len(reminders) > hook.MaxReminders && len(fired[protection.Block]) == 0 {
		rules.SortBySpecificity(reminders, call.Cwd)
		for _, hit := range reminders[hook.MaxReminders:] {
			c.tell("test.waits", text.Line(hit.ID), hook.MaxReminders)
		}
	}
	return c.conclude(fired, call)
}

func (c *console) explainRule(rule *rules.Compiled, call *rules.Call) (hit rules.Hit, acts bool) {
	verdict, err := rule.Judge(call)
	if err := cmp.Or(err, rule.CheckConditions()); err != nil {
		c.Warn("rule %s: %v", rule.ID, err)
		return hit, false
	}
	if verdict.Result == rules.Unrelated {
		return hit, false
	}
	if lifts, _ := rules.ReadLifts(c.garden.Dirs); lifts.Has(rule.ID) {
		c.Say(text.Line(rule.ID + " " + c.t("test.lifted")))
		return hit, false
	}
	c.Say(text.Line(rule.ID + " " + c.explanation(&rule.Rule, verdict)))
	if verdict.Result != rules.Matched || rule.Off {
		return hit, false
	}
	now := condition.Situation{
		Wrappers: c.garden.Settings.Wrappers, ProbesEnd: time.Now().Add(condition.ProbeTime), Thorough: true,
	}
	result := now.Judge(rules.Hit{Compiled: rule, Text: verdict.Text}, call)
	for _, finding := range result.Findings {
		c.Say("  " + text.Line(c.conditionLine(finding)))
	}
	return result.Hit, result.Acts
}

func (c *console) conditionLine(f condition.Finding) string {
	keys := [...]string{condition.Holds: "test.holds", condition.Fails: "test.fails", condition.Unknown: "test.unknown"}
	line := c.t(keys[f.Answer], f.Key, f.Value)
	switch {
	case f.Fault != nil:
		return line + " (" + f.Fault.Error() + ")"
	case f.Key == protection.IfNotPassed && f.Answer == condition.Holds:
		return line + " (" + c.t("test.no-session") + ")"
	case f.Seen != "":
		return line + " (" + f.Seen + ")"
	}
	return line
}

// explainRewrite goes on with the new command and the other rules, as the hook does.
func (c *console) explainRewrite(hit rules.Hit, all []*rules.Compiled, call *rules.Call) error {
	mended := rules.NewCommandFor(call.Tool, hit.Mended, call.Cwd, c.garden.Settings.Wrappers)
	switch shown := text.Line(redact.Text(hit.Mended)); {
	case hit.Mended == "":
		c.tell("test.not-rewritten")
	case call.Destroys() || mended.Destroys():
		c.tell("test.destroys", shown)
	default:
		c.tell("test.rewritten", shown)
		others := slices.DeleteFunc(slices.Clone(all), func(rule *rules.Compiled) bool { return rule == hit.Compiled })
		return c.explain(others, mended)
	}
	c.tell("test.blocked")
	return errVerdict
}

func (c *console) explanation(rule *protection.Rule, verdict rules.Verdict) string {
	switch {
	case rule.Off:
		return c.t("test.off")
	case verdict.Result == rules.Excepted:
		return c.t("test.excepted", rule.Except)
	case verdict.Result == rules.OutOfScope:
		return c.t("test.elsewhere", strings.Join(rule.Projects, ", "))
	}
	matched, action := strconv.Quote(redact.Text(verdict.Text)), c.t("action."+string(rule.Does()))
	return c.t("test.matches", matched, action, hook.Message(rule, c.garden.Language()))
}

func (c *console) conclude(fired map[protection.Action][]rules.Hit, call *rules.Call) error {
	switch {
	case len(fired[protection.Block]) > 0:
		c.tell("test.blocked")
		return errVerdict
	case len(fired[protection.Remind]) > 0 && call.Failure != "":
		c.tell("test.after-error")
	case len(fired[protection.Remind]) > 0 && call.Command != "":
		c.tell("test.held")
	case len(fired[protection.Ask]) > 0:
		c.tell("test.asks")
	case len(fired[protection.Remind]) > 0:
		c.tell("test.reminded")
	case len(fired[protection.Warn]) > 0:
		c.tell("test.warned")
	default:
		c.tell("test.passes")
	}
	return nil
}
