//go:build clients

package clients

import (
	"fmt"
	"path/filepath"
	"strings"
)

// chatAPI is for the clients that talk to OpenAI's chat completions.
type chatAPI struct{}

func (chatAPI) offersTools(request string) bool { return strings.Contains(request, `"tools":[{`) }

// chatStream writes a move as a stream of events. Its call, if any, is given as a tool and its input's members.
func chatStream(id, say, tool, input string) []event {
	chunk := func(choice string) event {
		const format = `{"id":%q,"object":"chat.completion.chunk","model":"m","choices":[{"index":0,%s}]}`
		return event{fields: fmt.Sprintf(format, id, choice)}
	}
	events := []event{chunk(`"delta":{"role":"assistant","content":` + quoted(say) + `}`)}
	reason := "stop"
	if tool != "" {
		reason = "tool_calls"
		const call = `"delta":{"tool_calls":[{"index":0,"id":%q,"type":"function",` +
			`"function":{"name":%q,"arguments":%s}}]}`
		events = append(events, chunk(fmt.Sprintf(call, id, tool, quoted("{"+input+"}"))))
	}
	return append(events, chunk(`"delta":{},"finish_reason":"`+reason+`"`), event{fields: "[DONE]"})
}

// toolNames holds a client's names for its tools and their arguments.
type toolNames struct {
	shell, write  string
	path, content string
	delegate      string
	delegation    string // the members of its input, before the prompt
}

func (t toolNames) call(w *world, m move) (tool, input string) {
	switch {
	case m.run != "":
		return t.shell, `"command":` + quoted(m.run) + `,"description":"Run"`
	case m.write != "":
		return t.write,
			fmt.Sprintf(`%q:%s,%q:%q`, t.path, quoted(filepath.Join(w.project, m.write)), t.content, program)
	case m.delegate:
		return t.delegate, t.delegation + `,"prompt":` + quoted(subagentPrompt)
	}
	return "", ""
}
