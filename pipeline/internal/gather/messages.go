package gather

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// shortestMessage is the fewest characters that can state a rule.
const shortestMessage = 6

// Messages returns what the person typed in some sources, with no project or session.
func Messages(sources []*record.Source) []record.Message {
	all := make([]placed, len(sources))
	for i, src := range sources {
		all[i].Source = src
	}
	return messagesOf(all)
}

// messagesOf returns what the person typed, each message once. A transcript that came with a repository is not theirs.
func messagesOf(sources []placed) (all []record.Message) {
	seen := map[uint64]bool{}
	for _, src := range sources {
		for i := range src.Steps {
			step := &src.Steps[i]
			if step.Kind != record.Prompt || src.clonedIn != "" || seen[step.Key] {
				continue
			}
			seen[step.Key] = true
			// Earlier releases stored only the text of corrections.
			if words := cmp.Or(step.Typed, step.Text); utf8.RuneCountInString(words) >= shortestMessage {
				all = append(all, record.Message{
					ID: record.MessageID(words), Key: step.Key, Words: words, Project: src.project, File: src.Path,
					Line: step.Line, Time: step.Time, Session: src.session, Agent: src.Agent, Gone: src.Gone,
				})
			}
		}
	}
	return all
}

// WithStanding returns the records, with one more for each rule that the user's model found in a message. If the
// message is a correction too, that record takes the signature of its first rule.
func WithStanding(evidence snapshot.Evidence) []*record.Record {
	if len(evidence.Opinions.Readings) == 0 {
		return evidence.Records
	}
	written, isRoutine := writtenRules(evidence), routineIn(evidence)
	made := map[string]*record.Record{}
	signatures := map[string]string{} // by the id of a correction
	for i := range evidence.Messages {
		m := &evidence.Messages[i]
		for n, rule := range slices.Backward(evidence.Opinions.Readings[m.ID].States) {
			if isRoutine[rule] {
				continue
			}
			r := &record.Record{
				ID: m.StandingID(n), Kind: record.Standing, Project: m.Project, File: m.File, Line: m.Line,
				Date: record.Day(m.Time), Time: m.Time, Session: m.Session, Agent: m.Agent, Gone: m.Gone,
				Evidence: record.StepID(m.Key),
				Problem:  m.Words, Fix: evidence.Opinions.Standing[rule], Signature: record.StandingSignature(rule),
				Broke: written[ruleIn{rule, evidence.Folders[m.Project]}], Confined: evidence.Withheld[m.Project],
			}
			made[r.ID] = r
			signatures[record.NewID(record.Correction, m.Key)] = r.Signature
		}
	}
	all := slices.Collect(maps.Values(made))
	for _, r := range evidence.Records {
		if signature, states := signatures[r.ID]; states {
			r = new(*r)
			r.Signature = signature
		}
		if made[r.ID] == nil { // an import may hold the same message
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b *record.Record) int { return cmp.Or(ByPlace(a, b), byStandingID(a, b)) })
	return all
}

// byStandingID orders the rules of one message, after its other records.
func byStandingID(a, b *record.Record) int {
	if a.Kind != record.Standing && b.Kind != record.Standing {
		return 0
	}
	return cmp.Compare(a.ID, b.ID)
}

// routineIn holds the rules that the model took for routine orders. One that has since been said twice as often counts
// again, so that the model is asked again.
func routineIn(evidence snapshot.Evidence) map[string]bool {
	times := map[string]int{}
	for i := range evidence.Messages {
		for _, rule := range evidence.Opinions.Readings[evidence.Messages[i].ID].States {
			times[rule]++
		}
	}
	isRoutine := map[string]bool{}
	for rule, then := range evidence.Opinions.Routine {
		isRoutine[rule] = times[rule] < 2*then
	}
	return isRoutine
}

type ruleIn struct{ rule, project string }

// writtenRules returns the instruction line that states a standing rule, in each project that has one.
func writtenRules(evidence snapshot.Evidence) map[ruleIn]*record.Instruction {
	written := map[ruleIn]*record.Instruction{}
	for _, line := range slices.Backward(evidence.Lines) {
		if rule := evidence.Opinions.Written[line.ID()]; rule != "" {
			written[ruleIn{rule, line.Project}] = line
		}
	}
	return written
}
