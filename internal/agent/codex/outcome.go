package codex

import (
	"bytes"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

// How much of a rollout's end is searched for a call: a little first, and then enough for a long output.
const (
	usualTail   = 64 << 10
	longestTail = 8 << 20
)

// Outcome finds a command's exit code in the rollout, which has it by the time that the hook runs.
func (agent) Outcome(event dialect.Event) record.Outcome {
	if event.Call.Outcome != record.Unknown || event.Call.ID == "" {
		return event.Call.Outcome
	}
	// Even in a subagent, the log that a tool's event names is that of the agent that made the call.
	for _, size := range [...]int64{usualTail, longestTail} {
		tail := tailOf(event.SessionLog, size)
		if code, found := exitCodeOf(event.Call.ID, tail); found {
			return outcomeOfExit(code)
		}
		if int64(len(tail)) < size {
			break
		}
	}
	return record.Unknown
}

func outcomeOfExit(code int) record.Outcome {
	const interrupted = 130
	switch code {
	case 0:
		return record.Worked
	case interrupted:
		return record.Cancelled
	}
	return record.Failed
}

// tailOf returns up to size bytes from the end of a file, or nothing if it cannot be read.
func tailOf(path string, size int64) []byte {
	file, err := fsx.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	tail := make([]byte, min(size, info.Size()))
	n, _ := file.ReadAt(tail, info.Size()-int64(len(tail)))
	return tail[:n]
}

func exitCodeOf(callID string, log []byte) (code int, found bool) {
	for line := range bytes.Lines(log) {
		if !bytes.Contains(line, []byte(callID)) {
			continue
		}
		payload := jsonscan.Value(line).Get("payload")
		id := payload.Get("call_id") // before items, the event itself had the code
		if item := payload.Get("item"); item != nil {
			payload, id = item, item.Get("id")
		}
		if exit, stated := payload.Get("exit_code").Int(); stated && id.Text() == callID {
			code, found = exit, true
		}
	}
	return code, found
}
