//go:build clients

package clients

import "jardim/internal/base/text"

// clients lists the clients that are tested.
var clients = []client{claude{}, codex{}, copilot{}, pi{}, gemini{}, opencode{}, opencode{second: true}}

// client drives one coding agent.
type client interface {
	// name is the agent's name in jardim's commands.
	name() string
	release() release
	// configure points the client at the model, and does what a user must do for it to run the installed hook.
	configure(w *world, modelURL string)
	// lacks lists the features that a scenario may need and this client does not have.
	lacks() text.List
	// session returns the arguments that play one prompt to its end.
	session(w *world, prompt string) []string

	// offersTools is true of the conversation's requests, and false of others, such as a request for a title.
	offersTools(request string) bool
	// stream writes a move as the events of the client's API. The id is new each time.
	stream(w *world, id string, m move) []event
}

// consultant is a client that `jardim consultar` can run.
type consultant interface {
	client
	// addToolServer configures an MCP server that is a shell command.
	addToolServer(w *world, command string)
}

// label tells two releases of one client apart.
func label(c client) string { return c.name() + "-" + c.release().version }
