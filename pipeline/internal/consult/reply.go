package consult

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
)

// reply is an answer to any of the passes.
type reply struct {
	Causes map[string]string     `json:"causas"`
	Groups []joined              `json:"grupos"`
	Cards  map[string]group.Card `json:"fichas"`
}

// joined is one group of an answer. The question also asks for the group's lesson, which improves the grouping and is
// not kept.
type joined struct {
	IDs []string `json:"ids"`
}

// replyIn reads the last JSON object with the pass's key, whatever prose or fence is around it.
func replyIn(answer string, pass Pass) (parsed reply, err error) {
	var last string
	for rest := answer; strings.Contains(rest, "{"); {
		rest = rest[strings.Index(rest, "{"):]
		var keys map[Pass]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(rest))
		length := 1
		if decoder.Decode(&keys) == nil {
			length = int(decoder.InputOffset())
		}
		if value := keys[pass]; value != nil && string(value) != "null" {
			last = rest[:length]
		}
		rest = rest[length:]
	}
	switch {
	case strings.TrimSpace(answer) == "":
		return parsed, errors.New("it is empty")
	case last == "":
		return parsed, fmt.Errorf("it has no whole JSON object with the key %q; it starts %q", pass, clean(
			text.Cut(answer, problemLimit), nameLimit))
	}
	err = json.Unmarshal([]byte(last), &parsed)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return parsed, fmt.Errorf("its %s has a JSON %s where the question shows none", mismatch.Field, mismatch.Value)
	}
	return parsed, err
}
