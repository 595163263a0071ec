package gate

import (
	"fmt"
	"slices"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules/condition"
	"jardim/internal/verify/conduct"
)

// Prediction holds a command that executes code until the turn has a written prediction.
const Prediction protection.GateKind = "previsao"

// Before holding a call, the gate waits up to lagTimeout for the call's message to reach the transcript.
const (
	lagTimeout = 1500 * time.Millisecond
	lagPoll    = 50 * time.Millisecond
)

var predictionGate = definition{
	kind:       Prediction,
	help:       "before code is executed, until the turn has a prediction",
	beforeTool: requirePrediction,
}

func requirePrediction(r *Runner, call toolCall) string {
	inCall := transcript.CallPredicts(call.command, call.description)
	if !inCall && !conduct.Executes(r.Tool, call.command) {
		return ""
	}
	deadline := time.Now().Add(lagTimeout)
	for {
		steps, readable := condition.Transcript(r.Transcript)
		mayCatchUp := r.LogLags && r.Transcript != "" && time.Now().Before(deadline)
		// If the transcript cannot show a prediction, the call is allowed.
		if r.turnPredicts(steps, inCall || !mayCatchUp && (!readable || r.isFromUnnamedSubagent(steps, call))) {
			return ""
		}
		if !mayCatchUp || hasCall(steps, r.Call, call.command) {
			return r.Language.T("gate.predict")
		}
		time.Sleep(lagPoll)
	}
}

// hasCall reports whether the transcript has the call, and therefore the text before it in the same message. If the
// client sends no id, it looks for the same command with no result yet.
func hasCall(steps []record.Step, id, command string) bool {
	logged := transcript.CallText(command)
	return slices.ContainsFunc(steps, func(step record.Step) bool {
		if id == "" {
			return step.Outcome == record.Pending && step.Text == logged
		}
		return step.CallID == id
	})
}

// isFromUnnamedSubagent reports whether the call seems to come from a subagent that the client does not identify. That
// subagent's prediction would be in another transcript.
func (r *Runner) isFromUnnamedSubagent(steps []record.Step, call toolCall) bool {
	isAtWork := func(step record.Step) bool { return step.Kind == record.Helper && step.Outcome == record.Pending }
	last := len(steps) - 1
	return last >= 0 && isAtWork(steps[last]) && !hasCall(steps, r.Call, call.command)
}

// turnPredicts reports whether the current turn has a prediction, or granted is true. It saves a yes in the session's
// state, since the turn's earlier calls may be missing from the transcript.
func (r *Runner) turnPredicts(steps []record.Step, granted bool) (predicted bool) {
	openingKey, inTurn := lastTurn(steps)
	predicted = granted || inTurn
	turn := "turn " + r.Turn + openingKey
	r.withState(func() {
		if predicted {
			r.state.Predicted = turn
		}
		predicted = r.state.Predicted == turn
	})
	return predicted
}

// lastTurn returns the key of the step that opened the last turn, or "" if that step is not among steps, and whether
// the turn has a prediction.
func lastTurn(steps []record.Step) (openingKey string, predicted bool) {
	for i := range slices.Backward(steps) {
		step := &steps[i]
		if conduct.Predicts(step) {
			predicted = true
		}
		if conduct.StartsTurn(step) {
			return fmt.Sprint(step.Key), predicted
		}
	}
	return "", predicted
}
