package dialect

import (
	"errors"
	"slices"

	"jardim/internal/base/jsonscan"
)

// Request is one run of the hook: its arguments, and the JSON object on its
// input, split once so that every dialect can look at it.
type Request struct {
	Args    []string
	members []member
}

type member struct {
	key   []byte
	value jsonscan.Value
}

// usualMembers is room for what clients send.
const usualMembers = 16

// NewRequest splits an object, which must be UTF-8.
func NewRequest(args []string, object []byte) (*Request, error) {
	request := &Request{Args: args, members: make([]member, 0, usualMembers)}
	s := jsonscan.New(object)
	s.Object(func(key []byte) {
		request.members = append(request.members, member{key, s.Value()})
	})
	if s.Failed() {
		return nil, errors.New("the event is not valid JSON")
	}
	return request, nil
}

// Get returns a member of the object, or nil. Of two with one key, the last counts.
func (r *Request) Get(key string) jsonscan.Value {
	for _, m := range slices.Backward(r.members) {
		if string(m.key) == key {
			return m.value
		}
	}
	return nil
}

// First returns the first of some members that is there.
func (r *Request) First(keys ...string) jsonscan.Value {
	for _, key := range keys {
		if value := r.Get(key); value.Present() {
			return value
		}
	}
	return nil
}
