// Package hook answers one event from a coding agent, by applying the user's rules and gates. It records what each
// session has been told, so that a reminder is given only once. An error in the hook itself is logged, and lets the
// call pass.
package hook

import (
	"fmt"
	"io"
	"os"
	"slices"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/rules/condition"
)

// pass is the exit code that lets the call go ahead, in every client.
const pass = 0

const nameLimit = 80

// handler answers one event.
type handler struct {
	dirs     config.Dirs
	settings config.Settings
	client   agent.Agent // nil until the event is read
	event    dialect.Event
	input    jsonscan.Value // the call's, as the client sent it
	broken   []string       // errors in the user's rules and gates

	situation *condition.Situation // made on first use
}

// Run answers the event on stdin and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	h := &handler{dirs: findDirs()}
	defer func() {
		if trouble := recover(); trouble != nil {
			h.fault(fmt.Errorf("panic: %v", trouble))
			code = pass
		}
	}()
	request, err := readRequest(args, stdin)
	if err != nil {
		h.fault(err)
		return pass
	}
	h.client, h.event = agent.DecodeRequest(request)
	h.input = request.ToolInput()
	if h.isDuplicate() || slices.Contains(args, profile.WorktreesFlag) && !h.worktreeNeedsHook() {
		return pass
	}
	hooklog.NoteRun(h.dirs, h.client)
	h.settings, err = config.Load(h.dirs)
	h.fault(err)
	return h.send(h.withUntrusted(h.withBrokenRules(h.answer())), stdout, stderr)
}

func findDirs() config.Dirs {
	dirs, err := config.FindDirs()
	if err != nil {
		// The built-in rule still works without folders. Every read and write under the null device simply fails.
		dirs.Config = os.DevNull
		dirs.Data = os.DevNull
	}
	return dirs
}

func (h *handler) answer() dialect.Answer {
	switch h.event.Moment {
	case dialect.SessionStart:
		h.gateRunner().Begin()
		answer := h.atStart()
		answer.Notice = h.waitingProposals()
		return answer
	case dialect.SubagentStart:
		return dialect.Answer{Advice: h.pendingBrief()}
	case dialect.Compacted:
		h.afterCompaction()
	case dialect.BeforeTool:
		return h.beforeTool()
	case dialect.AfterTool, dialect.AfterFailedTool:
		return h.afterTool()
	case dialect.Stop:
		return h.stop()
	case dialect.SessionEnd:
		h.fault(startRetro(h.event.SessionLog))
		h.fault(h.startBackgroundRun())
	case dialect.Unknown: // logged, or a client that renamed an event would silently switch the rules off
		h.fault(fmt.Errorf("the event %q is unknown, so no rule or gate saw it", text.Cut(h.event.Name, nameLimit)))
	}
	return dialect.Answer{}
}

// send writes the answer in the client's format, and returns the exit code.
func (h *handler) send(answer dialect.Answer, stdout, stderr io.Writer) int {
	reply, err := h.client.Encode(h.event, answer)
	if err != nil {
		h.fault(err)
		return pass
	}
	if reply.Stdout != "" {
		_, err := io.WriteString(stdout, reply.Stdout)
		h.fault(err)
	}
	if reply.Stderr != "" {
		fmt.Fprint(stderr, reply.Stderr)
	}
	return reply.ExitCode
}

// marked prefixes a message with the id of the rule or gate that it comes from.
func marked(id, message string) string { return transcript.HookMark + id + "] " + message }

func (h *handler) language() say.Language { return config.Language(h.dirs, h.settings) }

func (h *handler) fault(err error) {
	if err != nil {
		h.log(hooklog.Faults, hooklog.Entry{Text: err.Error()})
	}
}

// log adds an entry to a log file, with the event's agent, session, call and folder.
func (h *handler) log(file string, entry hooklog.Entry) {
	if h.client != nil {
		entry.Agent = h.client.Name()
	}
	entry.Session = h.event.Session
	entry.Call = h.event.Call.ID
	entry.Cwd = h.event.Cwd
	hooklog.Add(h.dirs, file, entry)
}
