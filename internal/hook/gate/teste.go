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
)

// Test holds the agent while the project's check fails.
const Test protection.GateKind = "teste"

var testGate = definition{
	kind:          Test,
	help:          "at Stop, while the project's check (--comando) fails",
	options:       []Option{CommandOption, PathsOption, SecondsOption},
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

// projectBaselineFile holds the baseline for sessions whose start the hook did not see.
func projectBaselineFile(dirs config.Dirs, g protection.Gate) string {
	return dirs.InData(stateFolder, "projeto-"+text.ID(16, watched(g)+".json"))
}

// startProjectBaseline counts work that is not yet committed as a change.
func startProjectBaseline(dirs config.Dirs, g protection.Gate) error {
	now := takeBaseline(g)
	uncommitted, err := project.Git(g.Project, "status", "--porcelain", ".")
	if err != nil || len(uncommitted) > 0 {
		now.Digest = ""
	}
	return datafile.WriteJSON(projectBaselineFile(dirs, g), now, fsx.Private)
}

func startSessionBaseline(k *Keeper, g protection.Gate) {
	k.withState(func() {
		if k.state.Baselines[watched(g)] == nil {
			k.state.Baselines[watched(g)] = takeBaseline(g)
		}
	})
}

func lastBaseline(k *Keeper, g protection.Gate) *baseline {
	if own := k.state.Baselines[watched(g)]; own != nil {
		return own
	}
	var shared baseline
	k.fault(datafile.ReadJSON(projectBaselineFile(k.Dirs, g), &shared))
	return &shared
}

func checkIfChanged(k *Keeper, g protection.Gate) verdict {
	if k.isBystander(g) {
		return verdict{}
	}
	before := lastBaseline(k, g)
	if before.Digest == watchedDigest(g) {
		delete(k.state.Changed, keyOf(g))
		return verdict{}
	}
	if failure := runCheck(k, g); failure != "" {
		return verdict{objection: failure}
	}
	delete(k.state.Changed, keyOf(g))
	now := takeBaseline(g) // after the check, which may write files of its own
	k.state.Baselines[watched(g)] = now
	k.fault(datafile.WriteJSON(projectBaselineFile(k.Dirs, g), now, fsx.Private))
	if files := before.weakenedSince(g.Project); len(files) > 0 {
		return verdict{notice: k.Language.T("gate.weakened", strings.Join(firstFew(files), ", "))}
	}
	return verdict{}
}

// runCheck returns what to tell the agent of a check that is not green, or "".
func runCheck(k *Keeper, g protection.Gate) string {
	limit := time.Duration(cmp.Or(g.Seconds, DefaultSeconds)) * time.Second
	var output tail
	err := proc.Shell(g.Command, g.Project, limit, &output, &output)
	if errors.Is(err, proc.ErrTimeout) {
		return k.Language.T("gate.timeout", redact.Text(g.Command), limit, output.String())
	}
	if err != nil {
		return k.Language.T("gate.red", redact.Text(g.Command), err, output.String())
	}
	return ""
}
