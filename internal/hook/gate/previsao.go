package gate

import (
	"fmt"
	"slices"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/verify/conduct"
)

// Prediction holds a command that executes code until the turn has a written prediction.
const Prediction protection.GateKind = "previsao"

// How long a call that is about to be held waits for its own message to reach the transcript.
const (
	lagPatience = 1500 * time.Millisecond
	lagPoll     = 50 * time.Millisecond
)

var predictionGate = definition{
	kind:       Prediction,
	help:       "before code is executed, until the turn has a prediction",
	beforeTool: requirePrediction,
}

func requirePrediction(k *Keeper, call toolCall) string {
	inCall := transcript.CallPredicts(call.command, call.description)
	if !inCall && !conduct.Executes(k.Tool, call.command) {
		return ""
	}
	deadline := time.Now().Add(lagPatience)
	for {
		steps, readable := k.recentSteps()
		mayCatchUp := k.LogLags && k.Transcript != "" && time.Now().Before(deadline)
		// With no transcript to go by, the agent gets the benefit of the doubt.
		if k.turnPredicts(steps, inCall || !mayCatchUp && (!readable || k.isOutOfSight(steps, call))) {
			return ""
		}
		if !mayCatchUp || hasCall(steps, k.Call, call.command) {
			return k.Language.T("gate.predict")
		}
		time.Sleep(lagPoll)
	}
}

// hasCall is true once the transcript has the call, and so also the words that came before it in its message.
// If the client sends no id, it is the command that has no result yet.
func hasCall(steps []record.Step, id, command string) bool {
	logged := transcript.CallText(command)
	return slices.ContainsFunc(steps, func(step record.Step) bool {
		if id == "" {
			return step.Outcome == record.Pending && step.Text == logged
		}
		return step.CallID == id
	})
}

// isOutOfSight is true of a call by a subagent that the client does not name, whose words are in another transcript.
func (k *Keeper) isOutOfSight(steps []record.Step, call toolCall) bool {
	isAtWork := func(step record.Step) bool { return step.Kind == record.Helper && step.Outcome == record.Pending }
	last := len(steps) - 1
	return last >= 0 && isAtWork(steps[last]) && !hasCall(steps, k.Call, call.command)
}

// turnPredicts remembers a prediction, since the turn's earlier calls may be missing from the transcript.
func (k *Keeper) turnPredicts(steps []record.Step, granted bool) (predicted bool) {
	openingKey, inTurn := lastTurn(steps)
	predicted = granted || inTurn
	turn := "turn " + k.Turn + openingKey
	k.withState(func() {
		if predicted {
			k.state.Predicted = turn
		}
		predicted = k.state.Predicted == turn
	})
	return predicted
}

// lastTurn returns the key of the step that opened the last turn, or "" if that
// is out of sight, and whether the turn holds a prediction.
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
