package approval

import (
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// Status is a rule or a proposal, as `ganchos listar` shows it.
type Status struct {
	protection.Rule
	protection.GateOffer
	protection.Revision
	State   string `json:"estado"`
	Hits    int    `json:"disparos"`
	LastHit string `json:"ultimo_disparo,omitempty"`
}

const (
	stateActive   = "ativa"
	stateOff      = "desligada"
	stateBroken   = "quebrada"
	stateProposed = "proposta"
	stateRejected = "rejeitada"
)

// Statuses lists the rules, then the proposals that wait, then the rejected ones.
func (d Proposals) Statuses(wrappers []string) ([]Status, []text.Warning, error) {
	all, faults := rules.LoadAll(d.Dirs)
	statuses, err := d.ruleStatuses(all, wrappers)
	if err != nil {
		return nil, nil, err
	}
	pending, err := d.Pending()
	if err != nil {
		return nil, nil, err
	}
	for _, proposal := range pending {
		statuses = append(statuses, Status{
			Rule: proposal.Rule, GateOffer: proposal.GateOffer, Revision: proposal.Revision, State: stateProposed,
		})
	}
	rejected, err := d.Rejections()
	for _, r := range rejected {
		statuses = append(statuses, Status{Rule: *r.rule(), State: stateRejected})
	}
	return statuses, faults, err
}

func (d Proposals) ruleStatuses(all []*rules.Compiled, wrappers []string) ([]Status, error) {
	hits, err := hooklog.Read(d.Dirs, hooklog.Hits)
	if err != nil {
		return nil, err
	}
	hitsOf := map[string][]hooklog.Entry{}
	for _, hit := range hits {
		hitsOf[hit.Rule] = append(hitsOf[hit.Rule], hit)
	}
	var statuses []Status
	for i, rule := range all {
		isOriginal := func(own *rules.Compiled) bool { return rule.IsCopyOf(&own.Rule) && own.Off == rule.Off }
		if rule.Repository != "" && slices.ContainsFunc(all[:i], isOriginal) {
			continue
		}
		status := Status{Rule: rule.Rule, State: stateOf(rule, wrappers)}
		if own := hitsOf[rule.ID]; len(own) > 0 {
			status.Hits = hooklog.Count(own)
			status.LastHit = record.Day(own[len(own)-1].Time.Unix())
		}
		statuses = append(statuses, status)
	}
	return statuses, nil
}

func stateOf(rule *rules.Compiled, wrappers []string) string {
	switch {
	case rule.Off:
		return stateOff
	case rule.Check(wrappers) != nil:
		return stateBroken
	}
	return stateActive
}
