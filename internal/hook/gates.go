package hook

import (
	"os"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// gatePrefix tells a gate from a rule in the log.
const gatePrefix = "portao:"

// keeper returns the keeper of the gates in force where the agent is.
func (h *handler) keeper() *gate.Keeper {
	all, err := gate.Load(h.dirs)
	h.noteBroken(err)
	if len(all) == 0 {
		return &gate.Keeper{}
	}
	if h.event.Cwd == "" {
		h.event.Cwd, _ = os.Getwd()
	}
	return &gate.Keeper{
		Dirs:       h.dirs,
		Language:   h.language(),
		All:        all,
		Gates:      gatesInForce(all, h.event.Cwd),
		Session:    h.event.Session,
		SubagentID: h.event.SubagentID,
		Turn:       h.event.Turn,
		Tool:       h.event.Call.Tool,
		Call:       h.event.Call.ID,
		Transcript: h.event.OwnLog,
		LogLags:    h.client.Profile().Logs.Lags,
		Subagent:   h.event.Subagent,
		OnFault:    h.fault,
	}
}

// gatesInForce falls back on the project that the client names, which the agent may have left with cd.
func gatesInForce(all []protection.Gate, cwd string) []protection.Gate {
	if gates := gate.At(all, cwd); len(gates) > 0 {
		return gates
	}
	for _, variable := range agent.ProjectVariables() {
		if gates := gate.At(all, os.Getenv(variable)); len(gates) > 0 {
			return gates
		}
	}
	return nil
}

// aim tells the gates where a call is about to work, and whether it may change anything there.
func (h *handler) aim(keeper *gate.Keeper, call *rules.Call) {
	if len(keeper.All) == 0 {
		return
	}
	isMCP := strings.HasPrefix(strings.ToLower(call.Tool), "mcp")
	switch {
	case agent.IsEditor(call.Tool):
		keeper.WillChange(gate.In(keeper.All, call.Folders()))
	case call.MayWrite(), isMCP, h.event.Call.Delegates: // these may write anywhere
		keeper.WillChange(slices.Concat(keeper.Gates, gate.In(keeper.All, call.Folders())))
	default:
		keeper.WillRead()
	}
}

// note tells the gates of an edit or a command.
func (h *handler) note(keeper *gate.Keeper) {
	call := h.event.Call
	if call.Background {
		return
	}
	step := record.Step{CallID: call.ID, Tool: call.Tool, Cwd: h.event.Cwd, Outcome: record.Unknown}
	switch {
	case call.Command != "":
		step.Kind = record.ShellCall
		step.Text = call.Command
	case agent.IsEditor(call.Tool) && h.event.Moment != dialect.AfterFailedTool:
		step.Kind = record.EditCall
		step.Text = strings.Join(call.Paths, "\n")
	default:
		return
	}
	keeper.Note(step)
}

// stop asks the gates whether the agent may end its turn.
func (h *handler) stop() (answer dialect.Answer) {
	keeper := h.keeper()
	if len(keeper.All) == 0 || h.event.Planning || h.event.Waiting && !h.event.Subagent {
		return answer
	}
	objections, notices := keeper.AtStop()
	var reasons []string
	for _, objection := range objections {
		reasons = append(reasons, strings.TrimSpace(h.object(objection, objection.Reason)))
	}
	answer.Hold = strings.Join(reasons, "\n\n")
	if len(notices) > 0 {
		answer.Notice = "jardim: " + strings.Join(notices, "\n")
	}
	return answer
}

// object logs that a gate held the agent over something, and returns what the agent is told.
func (h *handler) object(objection gate.Objection, subject string) string {
	kind := string(objection.Kind)
	h.log(hooklog.Hits, hooklog.Entry{Rule: gatePrefix + kind, Action: string(protection.Block), Text: subject})
	return marked(kind, objection.Reason)
}
