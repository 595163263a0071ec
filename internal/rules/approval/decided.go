package approval

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/model/protection"
)

// Moment is when a rule speaks. A group may have a proposal for each.
type Moment int

// The moments.
const (
	BeforeCall Moment = iota
	AfterError
	AtStart
)

// MomentOf says when a rule speaks.
func MomentOf(rule *protection.Rule) Moment {
	switch {
	case rule.AtStart:
		return AtStart
	case rule.Error != "":
		return AfterError
	}
	return BeforeCall
}

// trigger holds the keys that decide whether a rule matches. A line of the brief is told apart by its text.
type trigger struct{ pattern, content, failure, line, field, conditions, owner string }

func triggerOf(rule *protection.Rule) trigger {
	if rule.AtStart {
		return trigger{line: rule.Message}
	}
	t := trigger{pattern: rule.Pattern, content: rule.Content, failure: rule.Error, conditions: rule.If.String()}
	if rule.Standing && rule.Does() == protection.Remind {
		t.owner = rule.ID // several standing rules may remind at one step
	}
	if rule.Field != "" {
		t.field = rule.Tool + " " + rule.Field
	}
	return t
}

// scope is a rule's projects. With none it applies everywhere.
type scope []string

func (s scope) covers(other scope) bool {
	isOutside := func(project string) bool { return !slices.Contains(s, project) }
	return len(s) == 0 || len(other) > 0 && !slices.ContainsFunc(other, isOutside)
}

// SameTrigger reports whether the same calls, in the same projects, set both rules off.
func SameTrigger(a, b *protection.Rule) bool {
	sameScope := scope(a.Projects).covers(b.Projects) && scope(b.Projects).covers(a.Projects)
	return sameScope && triggerOf(a) == triggerOf(b) && triggerOf(a) != trigger{}
}

// Rejection is what is kept of a rejected proposal, so that it stays rejected if its group or id changes.
type Rejection struct {
	ID       string                 `json:"id"`
	Pattern  string                 `json:"padrao"`
	Content  string                 `json:"conteudo,omitempty"`
	Error    string                 `json:"erro,omitempty"`
	Line     string                 `json:"linha,omitempty"`      // of the brief
	Tool     string                 `json:"ferramenta,omitempty"` // only with a field
	Field    string                 `json:"campo,omitempty"`
	If       *protection.Conditions `json:"se,omitempty"`
	Projects string                 `json:"projetos,omitempty"` // one a line, so that rejections stay comparable
	Group    string                 `json:"grupo,omitempty"`
	Date     string                 `json:"data"`
}

func rejectionOf(rule *protection.Rule, today string) Rejection {
	t := triggerOf(rule)
	r := Rejection{
		ID: rule.ID, Pattern: t.pattern, Content: t.content, Error: t.failure, Line: t.line,
		Projects: strings.Join(rule.Projects, "\n"), Group: rule.Group, Date: today,
	}
	if rule.Field != "" {
		r.Tool, r.Field = rule.Tool, rule.Field
	}
	if !rule.If.IsZero() {
		r.If = &rule.If
	}
	return r
}

// rule returns what is remembered of the rejected rule.
func (r Rejection) rule() *protection.Rule {
	return &protection.Rule{
		ID: r.ID, Pattern: r.Pattern, Content: r.Content, Error: r.Error, AtStart: r.Line != "", Message: r.Line,
		Projects: strings.FieldsFunc(r.Projects, func(c rune) bool { return c == '\n' }), Group: r.Group,
		Tool: r.Tool, Field: r.Field, If: *cmp.Or(r.If, &protection.Conditions{}),
	}
}

// Decided is what the user has approved or rejected, indexed for many questions.
type Decided struct {
	Rules []*protection.Rule // the approved ones, those switched off included

	ids     map[string]bool
	scopes  map[trigger][]scope
	refused map[groupMoment]bool
}

type groupMoment struct {
	group  string
	moment Moment
}

// NewDecided indexes the user's rules and rejections.
func NewDecided(existing []*protection.Rule, rejected []Rejection) Decided {
	d := Decided{ids: map[string]bool{}, scopes: map[trigger][]scope{}, refused: map[groupMoment]bool{}}
	for _, rule := range existing {
		d.add(rule)
		if rule.Repository == "" {
			d.Rules = append(d.Rules, rule)
		}
	}
	for _, rejection := range rejected {
		rule := rejection.rule()
		d.add(rule)
		if rule.Group != "" {
			d.refused[groupMoment{rule.Group, MomentOf(rule)}] = true
		}
	}
	return d
}

func (d Decided) add(rule *protection.Rule) {
	if rule.Repository == "" { // a repository's id must not keep a proposal from the user
		d.ids[rule.ID] = true
	}
	if t := triggerOf(rule); t != (trigger{}) {
		d.scopes[t] = append(d.scopes[t], rule.Projects)
	}
}

// Has is true of a known id, of a known trigger within the projects that it was decided
// for, and of any rule for a group and a moment for which the user rejected one.
func (d Decided) Has(proposed *protection.Rule) bool {
	covers := func(s scope) bool { return s.covers(proposed.Projects) }
	return d.ids[proposed.ID] ||
		d.refused[groupMoment{proposed.Group, MomentOf(proposed)}] ||
		slices.ContainsFunc(d.scopes[triggerOf(proposed)], covers)
}

// HasID reports whether an id was decided. Gates and revisions are known by their ids alone.
func (d Decided) HasID(id string) bool { return d.ids[id] }
