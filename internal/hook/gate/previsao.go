package gate

import (
	"fmt"
	"slices"

	"jardim/internal/agent/transcript"
	"jardim/internal/model/source"
	"jardim/internal/verify/conduct"
)

// Prediction holds a command that executes code until the turn has a written prediction.
const Prediction Kind = "previsao"

var predictionGate = definition{
	kind:       Prediction,
	help:       "before code is executed, until the turn has a prediction",
	beforeTool: requirePrediction,
}

func requirePrediction(k *Keeper, call toolCall) string {
	inCall := transcript.CallPredicts(call.command, call.description)
	if !inCall && !conduct.Executes(call.command) {
		return ""
	}
	steps, readable := k.recentSteps()
	openingKey, inTurn := lastTurn(steps)
	// With no transcript to go by, the agent gets the benefit of the doubt.
	predicted := inCall || inTurn || !readable

	// The transcript lags, so the turn's earlier calls may be missing from it.
	turn := "turn " + k.Turn + openingKey
	k.withState(func() {
		if predicted {
			k.state.Predicted = turn
		}
		predicted = k.state.Predicted == turn
	})
	if predicted {
		return ""
	}
	return k.Language.T("gate.predict")
}

// lastTurn returns the key of the step that opened the last turn, or "" if that
// is out of sight, and whether the turn holds a prediction.
func lastTurn(steps []source.Step) (openingKey string, predicted bool) {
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
