package codex

import (
	"bytes"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

// How many bytes at the end of a log are searched for a call: few at first, then enough for a long output.
const (
	usualTail   = 64 << 10
	longestTail = 8 << 20
)

// Outcome finds a command's exit code in the session's log. Codex writes it there before running the hook.
func (agent) Outcome(event dialect.Event) record.Outcome {
	if event.Call.Outcome != record.Unknown || event.Call.ID == "" {
		return event.Call.Outcome
	}
	// For a subagent's call, SessionLog is the subagent's own log.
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
		id := payload.Get("call_id") // older logs have the exit code in the event, not in an item
		if item := payload.Get("item"); item != nil {
			payload, id = item, item.Get("id")
		}
		if exit, stated := payload.Get("exit_code").Int(); stated && id.Text() == callID {
			code, found = exit, true
		}
	}
	return code, found
}
