//go:build clients

package clients

// clients is the one list of what is tested.
var clients = []client{claude{}, codex{}}

// client drives one coding agent.
type client interface {
	// name is the agent's name in jardim's commands.
	name() string
	release() release
	// configure points the client at the model, and does what a user must do for it to run the installed hook.
	configure(w *world, modelURL string)
	// addToolServer configures an MCP server that is a shell command.
	addToolServer(w *world, command string)
	// session returns the arguments that play one prompt to its end.
	session(prompt string) []string

	// offersTools tells the conversation's requests from side ones, such as that for a title.
	offersTools(request string) bool
	// stream words a move as the events of the client's API. The id is new each time.
	stream(w *world, id string, m move) []event
}
