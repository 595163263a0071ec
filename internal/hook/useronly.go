package hook

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/describe"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/team"
	"jardim/internal/rules/trust"
)

// questionLimit is the most characters of changes in a question. Clients cut a text of 10,000.
const questionLimit = 8000

// holdForUser blocks a call that should be asked about, in a client that cannot ask. For a decision it names the
// command that the user can type, and does not offer to lift the rule.
func (h *handler) holdForUser(asks []rules.Hit, call *rules.Call) dialect.Answer {
	var typed []string
	for _, hit := range asks {
		for _, decision := range hit.Decisions(call) {
			typed = append(typed, h.whatToType(decision))
		}
	}
	if typed == nil {
		return h.block(asks, h.language().T("rule.cannot-ask"))
	}
	notice := joinLines(typed...)
	return dialect.Answer{Block: joinLines(h.announce(asks), h.language().T("user.tell"), notice), Notice: notice}
}

func (h *handler) whatToType(decision rules.Decision) string {
	command := text.Line(redact.Text(decision.Command))
	if decision.Act == rules.Writing {
		return h.language().T("user.edit", command)
	}
	return h.language().T("user.type", command, text.Line(shell.Quote(decision.Folder)))
}

// withChanges adds to the built-in rule's question what the call would change.
func (h *handler) withChanges(asks []rules.Hit, call *rules.Call) []rules.Hit {
	for i, hit := range asks {
		var lines []string
		for _, decision := range hit.Decisions(call) {
			lines = append(lines, h.changesOf(decision)...)
		}
		if all := joinLines(lines...); len(all) > questionLimit {
			lines = []string{h.language().T("user.too-long")}
		}
		asks[i].Detail = joinLines(append(lines, hit.Detail)...)
	}
	return asks
}

func (h *handler) changesOf(decision rules.Decision) []string {
	command := text.Line(redact.Text(decision.Command))
	if decision.Act == rules.Writing {
		return []string{h.language().T("user.writes", command)}
	}
	lines := []string{h.language().T("user.runs", command)}
	switch decision.Act {
	case rules.Approving, rules.Stopping:
		lines = append(lines, h.termsOf(decision)...)
	case rules.Undoing:
		lines = append(lines, h.undoneBy(decision)...)
	case rules.Trusting:
		lines = append(lines, h.trustChanges(decision)...)
	default:
		return lines
	}
	if decision.Follows {
		lines = append(lines, h.language().T("user.follows"))
	}
	return lines
}

// termsOf words each rule or proposal that a decision names.
func (h *handler) termsOf(decision rules.Decision) (lines []string) {
	proposals, d := approval.Proposals{Dirs: h.dirs}, describe.OnTerminal(h.language())
	var named []protection.Proposal
	for _, id := range decision.Args {
		rule := proposals.RuleToApprove(id, decision.Folder)
		if decision.Act == rules.Stopping {
			rule = cmp.Or(proposals.Named(id, decision.Folder)...)
		}
		proposal, notFound := proposals.Find(id)
		switch {
		case rule != nil:
			proposal = protection.Proposal{Rule: *rule}
			proposal.Message = Message(rule, h.language())
			named = append(named, proposal)
		case notFound == nil:
			named = append(named, proposal)
		case text.List("--lembretes --reminders").Has(id):
			pending, _ := proposals.Pending() // the command itself reports a damaged file
			isOther := func(p protection.Proposal) bool { return !p.IsReminder() }
			named = append(named, slices.DeleteFunc(pending, isOther)...)
		}
	}
	for _, proposal := range named {
		if slices.Contains(decision.Args, "--global") {
			proposal.Projects = nil
		}
		lines = append(lines, text.Line(proposal.ID)+": "+d.Terms(&proposal))
	}
	return lines
}

// undoneBy words the rules that desfazer names, or else the latest decision.
func (h *handler) undoneBy(decision rules.Decision) []string {
	if len(decision.Args) > 0 {
		return h.termsOf(decision)
	}
	var journal []struct {
		Kind  string   `json:"tipo"`
		Names []string `json:"nomes"`
	}
	_ = datafile.ReadJSON(h.dirs.InConfig(config.UndoFile), &journal) // the command itself reports a fault
	if len(journal) == 0 {
		return nil
	}
	latest := journal[len(journal)-1]
	decision.Args = latest.Names
	about := text.Line(latest.Kind + " " + strings.Join(latest.Names, " "))
	return append([]string{h.language().T("user.undoes", about)}, h.termsOf(decision)...)
}

func (h *handler) trustChanges(decision rules.Decision) []string {
	folder := decision.Folder
	for _, arg := range decision.Args {
		if text.List("--remover --remove").Has(arg) {
			return nil
		}
		if named := rules.Resolve(decision.Folder, arg); !strings.HasPrefix(arg, "-") && fsx.IsDir(named) {
			folder = named
		}
	}
	list, _ := trust.Read(h.dirs) // the command itself reports each of these faults
	repo, checkout := list.At(folder)
	if checkout == "" {
		return nil
	}
	accepted, _ := team.Trusted(h.dirs, repo)
	shared, err := team.Read(checkout)
	if err != nil {
		return nil
	}
	return team.Changes(accepted, shared.Version, repo.Path, h.language())
}
