package propose

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/read/redact"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// agentKeys are the keys of a rule that an agent may give. The others are jardim's to write.
const agentKeys = text.List(`id ferramenta padrao conteudo erro inicio quando campo pelo_shell exceto se mensagem acao
	por projetos exemplos origem dita`)

// FromAgent reads the JSON of a rule that the user asked an agent for. An error says what to mend.
func FromAgent(draft string, decided approval.Decided, wrappers []string) (protection.Rule, error) {
	entry, err := oneRule(draft)
	if err != nil {
		return protection.Rule{}, err
	}
	rule, err := rules.Parse(entry)
	if err != nil {
		return rule, err
	}
	rule.ID = cmp.Or(rule.ID, idFromTrigger(rule))
	rule.Tool, rule.Origin, rule.Standing = rule.ToolOrDefault(), protection.AgentOrigin, true
	rule.Message = redact.Text(rule.Message)
	for i, folder := range rule.Projects {
		rule.Projects[i] = projectNamed(folder)
	}
	if err := cmp.Or(checkAgentDraft(&rule), Check(rule, wrappers), checkNew(&rule, decided.Rules, "id")); err != nil {
		return rule, err
	}
	if decided.HasID(rule.ID) {
		return rule, fmt.Errorf("the user has rejected a proposal with the id %s; give this one another", rule.ID)
	}
	rule.Examples.Match = slices.DeleteFunc(rule.Examples.Match, redact.HasSecret)
	rule.Examples.Pass = slices.DeleteFunc(rule.Examples.Pass, redact.HasSecret)
	return rule, nil
}

// oneRule takes a rule by itself, or in a list as a rule file has it.
func oneRule(draft string) (entry jsonscan.Value, err error) {
	if strings.TrimSpace(draft) == "" {
		return nil, errors.New("standard input is empty; give it one rule, as a JSON object")
	}
	var raw json.RawMessage
	if err := datafile.DecodeJSON("standard input", draft, &raw); err != nil {
		return nil, err
	}
	entry = jsonscan.Value(raw)
	if listed := entry.Elements(); len(listed) == 1 {
		entry = listed[0]
	}
	if !entry.IsObject() {
		return nil, errors.New("give one rule at a time, as a JSON object")
	}
	s := jsonscan.New(entry)
	s.Object(func(key []byte) {
		s.Value()
		if !agentKeys.Has(string(key)) {
			err = fmt.Errorf("%q is not a key of a draft; use %s", key, text.Line(string(agentKeys)))
		}
	})
	return entry, err
}

// projectNamed takes "." for the current project. A folder of a worktree stands for that of its main checkout.
func projectNamed(typed string) string {
	if typed == "." {
		typed = project.Root(fsx.Abs("."))
	}
	named := strings.Join(Scope([]string{typed}), "")
	if checkout, main := project.Repository(named, ""); checkout != main {
		return filepath.Join(main, named[len(checkout):])
	}
	return named
}

func checkAgentDraft(rule *protection.Rule) error {
	isGone := func(name string) bool { return name == "" || filepath.IsAbs(name) && !fsx.IsDir(name) }
	switch {
	case !shell.IsPlain(rule.ID) || strings.HasPrefix(rule.ID, "-"):
		return errors.New("id must be one word, as in sem-force-push")
	case strings.TrimSpace(rule.Message) == "":
		return errors.New("it needs a mensagem that says what to do instead")
	case rule.HasTrigger() && len(rule.Examples.Match) == 0:
		return errors.New(`it needs "exemplos": {"casa": [what must match], "nao_casa": [close calls that must not]}`)
	case slices.ContainsFunc(rule.Projects, isGone):
		return fmt.Errorf(`projetos: one of %q is no folder; "." is this project`, rule.Projects)
	case slices.ContainsFunc(rule.Terms(), redact.HasSecret):
		return errors.New("a pattern or a command of it holds what looks like a secret; match its shape instead")
	}
	return nil
}

// ReplayAsked replays a rule that the user asked for, and fails one that would act on a large part of all calls. It
// does not judge a rule with conditions that way, since the logs settle few of them.
func (p Proposer) ReplayAsked(rule protection.Rule) (protection.Replay, error) {
	t := p.replay(draft{Rule: rule}, nil, unlimited)
	scope := rules.Compile(protection.Rule{Projects: rule.Projects})
	fault := t.tooWide(matchedAmong, len(callsIn(scope, p.Commands)), len(callsIn(scope, p.edits)), rule.Stops())
	if fault == nil || !rule.If.IsZero() {
		return t.Replay, nil
	}
	samples := slices.Concat(t.WorkedSamples, t.FailedSamples)
	return t.Replay, fmt.Errorf("%s of the history, such as %q; narrow it", fault.Reason, samples)
}
