package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
)

// maxEvent is the size of the largest event that is judged. A larger one passes.
const maxEvent = 64 << 20

// inputTimeout limits the wait for an event that never ends.
const inputTimeout = 2 * time.Second

func readRequest(args []string, stdin io.Reader) (*dialect.Request, error) {
	var object []byte
	var err error
	done := make(chan struct{})
	go func() {
		object, err = readObject(stdin)
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(inputTimeout):
		return nil, fmt.Errorf("no whole event arrived within %s", inputTimeout)
	}
	if err != nil {
		return nil, err
	}
	return dialect.NewRequest(args, object)
}

// readObject returns as soon as one JSON object is complete: some clients never close stdin.
func readObject(stdin io.Reader) ([]byte, error) {
	limited := &io.LimitedReader{R: stdin, N: maxEvent}
	var object json.RawMessage
	err := json.NewDecoder(text.Reader(limited)).Decode(&object)
	switch {
	case err != nil && limited.N == 0:
		return nil, fmt.Errorf("the event is larger than %d MB", maxEvent>>20)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("the input ended before a whole JSON object (%d bytes)", maxEvent-limited.N)
	case err != nil:
		return nil, errors.New("the event is not valid JSON")
	case object[0] != '{':
		return nil, errors.New("the input is not a JSON object")
	}
	return object, nil
}
