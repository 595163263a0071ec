package consult

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"jardim/internal/base/text"
)

// reply is an answer to any of the passes.
type reply struct {
	Batch  string                  `json:"lote"`
	Stated []stated                `json:"ditas"`
	Causes map[string]string       `json:"causas"`
	Groups []joined                `json:"grupos"`
	Cards  map[string]*writtenCard `json:"fichas"`
}

// stated is one standing rule of an answer, with the numbers of its messages.
type stated struct {
	Rule   string `json:"regra"` // the label of a known rule, or the wording of a new one
	States []int  `json:"diz"`
	Waives []int  `json:"dispensa"`
}

// writtenCard is what an answer has for one subject.
type writtenCard struct {
	Title  string            `json:"titulo"`
	Remedy string            `json:"remedio"`
	Local  bool              `json:"local"`
	Same   string            `json:"igual"` // the label of the line or the standing rule that says the same
	Rules  []json.RawMessage `json:"regras"`
}

// joined is one group of an answer. The question also asks for the group's lesson, which improves the grouping and is
// not kept.
type joined struct {
	IDs []string `json:"ids"`
}

// replyIn reads the last JSON object with a key, whatever prose or fence is around it.
func replyIn(answer, key string) (parsed reply, err error) {
	var last string
	for rest := answer; strings.Contains(rest, "{"); {
		rest = rest[strings.Index(rest, "{"):]
		var keys map[string]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(rest))
		length := 1
		if decoder.Decode(&keys) == nil {
			length = int(decoder.InputOffset())
		}
		if value := keys[key]; value != nil && string(value) != "null" {
			last = rest[:length]
		}
		rest = rest[length:]
	}
	switch {
	case strings.TrimSpace(answer) == "":
		return parsed, errors.New("it is empty")
	case last == "":
		return parsed, fmt.Errorf("it has no whole JSON object with the key %q; it starts %q", key, clean(
			text.Cut(answer, problemLimit), nameLimit))
	}
	err = json.Unmarshal([]byte(last), &parsed)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return parsed, fmt.Errorf("its %s has a JSON %s where the question shows none", mismatch.Field, mismatch.Value)
	}
	return parsed, err
}
