package review

import (
	"fmt"
	"slices"
	"time"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
	"jardim/internal/rules/propose"
	"jardim/report"
)

// approve adopts proposals that the user has been shown.
func (s *Session) approve(proposals ...protection.Proposal) error {
	err := s.record(approved, idsOf(proposals), func() error {
		return s.proposals().Approve(s.garden.Today, proposals...)
	})
	if err != nil {
		return err
	}
	for _, p := range proposals {
		s.Say(text.Line(p.ID + ": " + s.outcomeOf(p)))
		if p.IsGate() && !fsx.IsDir(p.GateProject) {
			s.Warn("%s is no folder on this machine, so the gate holds nobody yet", p.GateProject)
		}
	}
	s.remindToInstall(proposals[0].GateProject)
	return nil
}

func (s *Session) outcomeOf(p protection.Proposal) string {
	switch {
	case p.IsGate():
		return s.t("outcome.gate-on", p.GateProject)
	case p.Change.Replaces():
		return s.t("outcome.revised", p.Of)
	case p.Change == protection.Retire:
		return s.t("outcome.retired", p.Of)
	case p.Change == protection.Promote && p.Action == protection.Rewrite:
		return s.t("outcome.rewrites", p.Of)
	case p.Change == protection.Promote && !p.AtStart:
		return s.t("outcome.promoted", p.Of)
	}
	return s.t("outcome.active")
}

// reject keeps proposals from coming back.
func (s *Session) reject(proposals ...protection.Proposal) error {
	err := s.record(rejected, idsOf(proposals), func() error {
		return s.proposals().Reject(s.garden.Today, proposals...)
	})
	if err != nil {
		return err
	}
	for _, p := range proposals {
		s.Say(text.Line(p.ID + ": " + s.t("outcome.rejected")))
	}
	return nil
}

func idsOf(proposals []protection.Proposal) (ids []string) {
	for _, p := range proposals {
		ids = append(ids, p.ID)
	}
	return ids
}

func (s *Session) remindToInstall(project string) {
	if !s.remindedToInstall && !deploy.InstalledForAny(s.garden.Dirs, project) {
		s.remindedToInstall = true
		s.Warn("this protects nothing until the hook is installed: jardim instalar")
	}
}

// Approve approves proposals, or turns rules back on. It prints all that each says and does, since an id
// may come from anywhere. With widen, they apply in every project.
func (s *Session) Approve(ids []string, widen bool) error {
	return s.record(approved, ids, func() error {
		for _, id := range ids {
			proposal, err := s.approveID(id, len(ids) == 1)
			if err == nil && widen {
				err = s.proposals().Widen(id)
				proposal.Projects = nil
			}
			if err != nil {
				return err
			}
			s.Say("  " + s.describe().Terms(&proposal))
		}
		return nil
	})
}

func (s *Session) approveID(id string, isOnlyOne bool) (protection.Proposal, error) {
	if rule := s.proposals().RuleToApprove(id, fsx.Abs(".")); rule != nil {
		defer s.remindToInstall("")
		proposal := protection.Proposal{Rule: *rule}
		proposal.Message = hook.Message(rule, s.garden.Language())
		return proposal, s.Switch([]string{id}, true)
	}
	proposal, changed, err := s.proposals().Take(id)
	if err != nil {
		return proposal, err
	}
	key, next := "review.changed", "the same command" // the user may have read the earlier one
	if proposal.StandsAlone() {
		key, next = "review.alone", "`jardim ganchos aprovar "+id+"`"
	}
	if changed || proposal.StandsAlone() && !isOnlyOne {
		s.tell(key, id, s.describe().Detail(&proposal, true))
		if !s.Confirm("review.approve-it") {
			return proposal, fmt.Errorf("%s was not approved; %s now approves it as shown", id, next)
		}
	}
	return proposal, s.approve(proposal)
}

// ApproveReminders approves every pending reminder and line of the brief, and prints them.
func (s *Session) ApproveReminders() error {
	pending, err := s.proposals().Pending()
	if err != nil {
		return err
	}
	pending = slices.DeleteFunc(pending, func(p protection.Proposal) bool { return !p.IsReminder() })
	if len(pending) == 0 {
		s.tell("review.no-reminders")
		return nil
	}
	for i := range pending {
		s.Say(s.describe().Brief(&pending[i], true))
	}
	return s.approve(pending...)
}

// Reject rejects proposals by id. If any id is not a proposal's, it rejects none.
func (s *Session) Reject(ids []string) error {
	var proposals []protection.Proposal
	for _, id := range ids {
		proposal, err := s.proposals().FindToReject(id)
		if err != nil {
			return err
		}
		proposals = append(proposals, proposal)
	}
	return s.reject(proposals...)
}

// Switch turns rules on or off, and keeps them.
func (s *Session) Switch(ids []string, on bool) error {
	kind, outcome := switchedOff, "outcome.off"
	if on {
		kind, outcome = approved, "outcome.active"
	}
	return s.record(kind, ids, func() error {
		for _, id := range ids {
			if err := s.switchOne(id, on, s.t(outcome)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Session) switchOne(id string, on bool, outcome string) (err error) {
	named := s.proposals().Named(id, fsx.Abs("."))
	if len(named) == 0 {
		named = []*protection.Rule{{ID: id}} // an entry that cannot be read can still be switched
	}
	for _, rule := range named {
		line := id + ": " + outcome
		if rule.Repository == "" {
			err = s.proposals().Switch(id, on)
		} else {
			err = s.proposals().SwitchShared(rule.Repository, id, on)
			line += " (" + rule.Repository + ")"
		}
		if err != nil {
			return err
		}
		s.Say(text.Line(line))
	}
	return nil
}

// Lift stops rules from acting for a while.
func (s *Session) Lift(ids []string) error {
	until := time.Now().Add(rules.LiftTime).Truncate(time.Second)
	return s.record(lifted, ids, func() error {
		for _, id := range ids {
			if err := s.proposals().Lift(id, until); err != nil {
				return err
			}
			hooklog.Add(s.garden.Dirs, hooklog.Lifts, hooklog.Entry{Rule: id})
			s.Say(text.Line(id + ": " + s.t("outcome.lifted", until.Format("15:04"))))
		}
		return nil
	})
}

// SetGate turns a gate on or off.
func (s *Session) SetGate(g protection.Gate, on bool) error {
	var removed []protection.Gate
	err := s.record(gateSet, []string{string(g.Kind), g.Project}, func() (err error) {
		removed, err = gate.Set(s.garden.Dirs, g, on)
		if err == nil && !on {
			removed, err = s.switchSharedGatesOff(g, removed)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case !on && len(removed) == 0:
		s.tell("gate.was-off", g.Kind, g.Project)
	case !on:
		s.tell("gate.off", g.Kind, g.Project)
	default:
		s.Say(string(g.Kind) + ": " + s.t("outcome.gate-on", g.Project))
		for _, old := range removed {
			if old.Command != g.Command {
				s.tell("gate.replaces", text.Line(old.Command))
			}
		}
		s.remindToInstall(g.Project)
	}
	return nil
}

// Decide keeps a decision about groups or a message.
func (s *Session) Decide(decision group.Decision) error {
	err := s.record(onGroups, nil, func() (err error) {
		decision, err = s.decisions().Add(decision)
		return err
	})
	if err == nil {
		day := s.garden.Language().Day(decision.Until, s.garden.Today)
		s.Say(report.DecisionLine(decision))
		s.tell("decided."+string(decision.Action), decision.ID, day)
	}
	return err
}

// Create drafts a rule from a group, from the keys that the user gave or from both. It replays it, and asks
// unless agreed is set.
func (s *Session) Create(groupID string, given protection.Rule, agreed bool) error {
	proposal := protection.Proposal{Rule: protection.Rule{Origin: "jardim ganchos criar"}}
	if groupID != "" {
		found, err := s.latest()
		if err != nil {
			return err
		}
		proposal, err = propose.ForGroup(found, groupID, given.HasTrigger())
		if err != nil {
			return err
		}
	}
	if !proposal.IsGate() {
		decided, _ := s.proposals().Decided() // a rejection is no bar to a rule that the user writes
		rule, err := propose.Custom(proposal.Rule, given, decided.Rules, s.garden.Settings.Wrappers)
		if err != nil {
			return err
		}
		proposal.Rule, proposal.Replay = rule, s.replay(rule)
	}
	s.Say(s.describe().Detail(&proposal, true))
	if !agreed && !s.Confirm("review.approve-it") {
		s.tell("review.unchanged")
		return nil
	}
	return s.approve(proposal)
}
