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

// gateRunner loads the gates, and returns their runner for this event.
func (h *handler) gateRunner() *gate.Runner {
	all, err := gate.Load(h.dirs)
	h.noteBroken(err)
	if len(all) == 0 && h.event.Moment != dialect.Stop { // at a stop, the runner also counts the rules' holds
		return &gate.Runner{}
	}
	if h.event.Cwd == "" {
		h.event.Cwd, _ = os.Getwd()
	}
	return &gate.Runner{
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

// gatesInForce returns the gates for cwd. If there are none, it tries the project that the client names in a variable,
// since the agent may have left that project with cd.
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

// noteTarget tells the gates whether a call may change files, and in which folders.
func (h *handler) noteTarget(runner *gate.Runner, call *rules.Call) {
	if len(runner.All) == 0 {
		return
	}
	switch {
	case agent.IsEditor(call.Tool):
		runner.WillChange(gate.In(runner.All, call.Folders()))
	case call.MayWrite(), mayWriteAnywhere(h.event.Call):
		runner.WillChange(slices.Concat(runner.Gates, gate.In(runner.All, call.Folders())))
	default:
		runner.WillRead()
	}
}

// noteStep passes an edit or a command to the gates.
func (h *handler) noteStep(runner *gate.Runner) {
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
	runner.Note(step)
}

// logObjection logs that a gate held the agent, with subject as the text, and returns the agent's message.
func (h *handler) logObjection(objection gate.Objection, subject string) string {
	kind := string(objection.Kind)
	logged := protection.GatePrefix + kind
	h.log(hooklog.Hits, hooklog.Entry{Rule: logged, Action: string(protection.Block), Text: subject})
	return marked(kind, objection.Reason)
}
