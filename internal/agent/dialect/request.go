package dialect

import (
	"errors"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
)

// Request is the input of one run of the hook: its arguments, and the JSON object on its standard input.
type Request struct {
	Args    []string
	members transcript.Fields
}

// NewRequest splits an object, which must be UTF-8.
func NewRequest(args []string, object []byte) (*Request, error) {
	request := &Request{Args: args}
	s := jsonscan.New(object)
	s.Object(func(key []byte) { request.members.Add(key, s.Value()) })
	if s.Failed() {
		return nil, errors.New("the event is not valid JSON")
	}
	return request, nil
}

// Get returns a member of the object, or nil. If the key is repeated, the last one counts.
func (r *Request) Get(key string) jsonscan.Value { return r.members.Last(key) }

// First returns the value of the first of these keys that is present and not null.
func (r *Request) First(keys ...string) jsonscan.Value {
	for _, key := range keys {
		if value := r.Get(key); value.Present() {
			return value
		}
	}
	return nil
}
