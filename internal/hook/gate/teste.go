package gate

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/read/redact"
	"jardim/internal/rules/condition"
)

// Test holds the agent while the project's check fails.
const Test protection.GateKind = "teste"

var testGate = definition{
	kind:          Test,
	help:          "at Stop, while the project's check (--comando) fails",
	mainAgentOnly: true,
	watchesFiles:  true,
	validate:      requireCheck,
	turnOn:        startProjectBaseline,
	atStart:       startSessionBaseline,
	atStop:        checkIfChanged,
}

func requireCheck(g protection.Gate) error {
	if g.Command == "" {
		return fmt.Errorf("the gate %s needs the project's check, as in --comando 'go test ./...'", g.Kind)
	}
	return nil
}

// projectBaselineFile returns the path of the baseline for sessions whose start the hook did not see.
func projectBaselineFile(dirs config.Dirs, g protection.Gate) string {
	return dirs.InData(stateFolder, "projeto-"+text.ID(16, watched(g)+".json"))
}

// startProjectBaseline saves the project's baseline. Uncommitted work clears its digest, so it counts as a change.
func startProjectBaseline(dirs config.Dirs, g protection.Gate) error {
	now := takeBaseline(g)
	uncommitted, err := project.Git(g.Project, "status", "--porcelain", ".")
	if err != nil || len(uncommitted) > 0 {
		now.Digest = ""
	}
	return datafile.WriteJSON(projectBaselineFile(dirs, g), now, fsx.Private)
}

func startSessionBaseline(r *Runner, g protection.Gate) {
	r.withState(func() {
		if r.state.Baselines[watched(g)] == nil {
			r.state.Baselines[watched(g)] = takeBaseline(g)
		}
	})
}

func lastBaseline(r *Runner, g protection.Gate) *baseline {
	if own := r.state.Baselines[watched(g)]; own != nil {
		return own
	}
	var shared baseline
	r.fault(datafile.ReadJSON(projectBaselineFile(r.Dirs, g), &shared))
	return &shared
}

func checkIfChanged(r *Runner, g protection.Gate) verdict {
	if r.changedNothing(g) {
		return verdict{}
	}
	before := lastBaseline(r, g)
	if before.Digest == watchedDigest(g) {
		delete(r.state.Changed, keyOf(g))
		return verdict{}
	}
	if failure := runCheck(r, g); failure != "" {
		return verdict{objection: failure}
	}
	delete(r.state.Changed, keyOf(g))
	now := takeBaseline(g) // after the check, which may write files of its own
	r.state.Baselines[watched(g)] = now
	r.fault(datafile.WriteJSON(projectBaselineFile(r.Dirs, g), now, fsx.Private))
	if files := before.weakenedSince(g.Project); len(files) > 0 {
		return verdict{notice: r.Language.T("gate.weakened", strings.Join(firstFew(files), ", "))}
	}
	return verdict{}
}

// runCheck runs the gate's command. It returns the message for the agent if the command fails, or else "".
func runCheck(r *Runner, g protection.Gate) string {
	limit := time.Duration(cmp.Or(g.Seconds, DefaultSeconds)) * time.Second
	output, err := condition.Run(g.Command, g.Project, limit)
	if errors.Is(err, proc.ErrTimeout) {
		return r.Language.T("gate.timeout", redact.Text(g.Command), limit, output)
	}
	if err != nil {
		return r.Language.T("gate.red", redact.Text(g.Command), err, output)
	}
	return ""
}
