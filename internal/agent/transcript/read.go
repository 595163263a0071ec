package transcript

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/failure"
	"jardim/internal/read/redact"
)

const (
	maxWarnings  = 5
	promptLimit  = 4000
	commandLimit = 64 << 10
	maskedEnds   = 4 << 10
)

// reader adds lines to a session.
type reader struct {
	*Session
	entry entry
	line  int
	calls map[string]int // call id to step
}

// Read adds the rest of a transcript to s; r must stand at s.Cursor.Offset. A
// half-written last line is left for the next call.
func (s *Session) Read(r io.Reader) error {
	in := &reader{Session: s, calls: map[string]int{}}
	for i := range s.Steps {
		if id := s.Steps[i].CallID; id != "" {
			in.calls[id] = i
		}
	}
	if s.Cursor.Waiting == nil {
		s.Cursor.Waiting = map[string]string{}
	}
	err := eachLine(r, MaxLine, func(l line) bool {
		in.line = s.Cursor.Lines + 1
		content := trimLine(l.text)
		switch {
		case len(content) == 0 && !l.tooLong:
		case !l.tooLong && in.entry.parse(content):
			in.dispatch(&in.entry)
		case !l.terminated:
			return false
		case l.tooLong:
			in.warn(fmt.Sprintf("line skipped: longer than %d MB", MaxLine>>20))
		default:
			in.warn("line skipped: not a complete JSON object")
		}
		if s.Cursor.Offset += l.size; l.terminated {
			s.Cursor.Lines++
		}
		return true
	})
	s.Steps = slices.DeleteFunc(s.Steps, func(step source.Step) bool { return step.Kind == "" })
	return err
}

func trimLine(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
}

func (r *reader) warn(message string) {
	if len(r.Warnings) == maxWarnings {
		message = "further unreadable lines are not listed"
	}
	if len(r.Warnings) <= maxWarnings {
		r.Warnings = append(r.Warnings, text.Warning{Line: r.line, Message: message})
	}
}

// parseTime also takes the spellings of ISO 8601 that a log gets when another tool rewrites it.
func parseTime(s string) (time.Time, bool) {
	s = strings.Replace(s, " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"} {
		if moment, err := time.Parse(layout, s); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}

func (r *reader) dispatch(e *entry) {
	if r.Agent == "" {
		r.Agent = agentOf(e)
	}
	if len(e.timestamp) > 0 {
		if moment, ok := parseTime(string(e.timestamp.Bare())); ok {
			if r.Cursor.Time = moment.Unix(); r.Start == 0 {
				r.Start = r.Cursor.Time
			}
		}
	}
	switch r.Agent {
	case Claude:
		r.claude(e)
	case Codex:
		r.codex(e)
	}
}

// agentOf recognises a line by fields that other people's data has no reason to combine.
func agentOf(e *entry) string {
	switch kind := string(e.recordType.Bare()); {
	case e.wrapped && text.List("session_meta response_item event_msg turn_context").Has(kind),
		kind == "thread.started" && e.threadID != nil,
		kind == "" && e.instructions && e.id != nil && e.timestamp != nil,
		kind == "item.completed" && e.inner.IsObject(),
		(kind == "function_call" || kind == "function_call_output" || kind == "local_shell_call") && e.callID != nil,
		kind == "message" && bytes.Contains(e.content, []byte(`"input_text"`)):
		return Codex
	case (kind == "user" || kind == "assistant") && len(e.blocks) > 0 && (e.role != nil || e.session != nil || e.uuid != nil || e.cwd != nil || e.blocks[0].id != nil),
		kind != "" && e.linked && e.session != nil,
		kind == "queue-operation" && e.operation != nil,
		kind == "system" && e.subtype.Is("init") && e.session != nil:
		return Claude
	}
	return ""
}

// How far Sniff looks for the first sign of a transcript, and then for its folder.
const (
	sniffLines = 50
	sniffBytes = 16 << 20
	cwdLines   = 500
)

// Sniff reads only the head of a file. Agent is "" if it is no transcript.
func Sniff(file io.Reader) (source.Meta, error) {
	r := &reader{Session: &Session{Cursor: Cursor{Waiting: map[string]string{}}}, calls: map[string]int{}}
	foreign := 0
	err := eachLine(io.LimitReader(file, sniffBytes), sniffBytes, func(l line) bool {
		r.line++
		parsed := r.entry.parse(trimLine(l.text))
		if parsed {
			if r.Agent == Claude || agentOf(&r.entry) == Claude {
				r.Agent, r.entry.blocks = Claude, nil // only the envelope is wanted
			}
			r.dispatch(&r.entry)
		} else if r.Agent == "" && !l.terminated && len(l.text) > chunkSize && r.entry.linked {
			r.Agent = Claude // a first message with a huge image
		}
		// Bookkeeping can fill the head of a transcript, and says nothing either way.
		if r.Agent == "" && !r.entry.linked && !isBulk(r.entry.recordType) && r.entry.session == nil {
			foreign += 1 + len(l.text)/(16<<10)
		}
		return r.Cwd == "" && foreign < sniffLines && r.line < cwdLines
	})
	return r.Meta, err
}

func (r *reader) setCwd(cwd value) {
	if !cwd.IsString() || cwd.Is(r.Cursor.Cwd) {
		return
	}
	if r.Cursor.Cwd = localPath(cwd.Text()); r.Cwd == "" {
		r.Cwd = r.Cursor.Cwd
	}
}

func (r *reader) add(step source.Step) *source.Step {
	step.Line, step.Time = r.line, r.Cursor.Time
	if r.entry.sidechain.True() && !r.Subagent || r.entry.parentUse.Present() {
		step.Flags |= source.Sidechain
	}
	if step.CallID != "" {
		r.calls[step.CallID] = len(r.Steps)
	}
	r.Steps = append(r.Steps, step)
	return &r.Steps[len(r.Steps)-1]
}

// mark adds a step that is only a position in the conversation.
func (r *reader) mark(kind source.StepKind) {
	r.add(source.Step{Kind: kind, Key: text.Hash(r.ID, string(kind), strconv.FormatInt(r.Cursor.Time, 10), strconv.Itoa(r.line))})
}

// drop forgets a step. Read removes it at the end, so positions hold until then.
func (r *reader) drop(step *source.Step) {
	delete(r.calls, step.CallID)
	*step = source.Step{}
}

func (r *reader) step(callID string) *source.Step {
	if at, known := r.calls[callID]; known {
		return &r.Steps[at]
	}
	return nil
}

// call adds a tool call, joining it to its result if that came first.
func (r *reader) call(step source.Step) {
	r.Cursor.Acted = true
	r.Cursor.Context &^= source.AfterQuestion
	if step.Kind == source.Edit {
		r.Cursor.Context |= source.AfterEdit
	}
	if step.CallID == "" {
		step.CallID = r.ID + "@" + strconv.Itoa(r.line)
	}
	step.Key, step.Outcome = text.Hash(step.CallID, step.Text), record.Pending
	if step.Kind == source.Shell && commentPredicts(step.Text) {
		step.Flags |= source.Predicted
	}
	step.Text = text.Cut(redact.Text(step.Text), commandLimit)
	if step.Cwd == "" {
		step.Cwd = r.Cursor.Cwd
	}
	if early := r.step(step.CallID); early != nil {
		if !early.Flags.Has(source.Orphan) {
			return // the log repeats the call
		}
		step.Outcome, step.ExitCode, step.Output, step.ResultLine = early.Outcome, early.ExitCode, early.Output, early.ResultLine
		step.Flags |= early.Flags &^ source.Orphan
		if r.drop(early); step.Kind == source.OtherTool && step.Outcome == record.Worked {
			return
		}
	}
	r.add(step)
}

// result is how a call ended.
type result struct {
	outcome  record.Outcome
	exitCode int
	output   value // undecoded, since that of most calls is never needed
	flags    source.Flags
}

// settle gives a call its result. The first failure or success is final.
func (r *reader) settle(callID string, res result) {
	step := r.step(callID)
	if step == nil {
		// Codex logs many results twice, and the first has dropped a call that worked.
		if callID == "" || r.Agent == Codex && (res.outcome == record.Worked || res.outcome == record.Unknown) {
			return
		}
		step = r.add(source.Step{Kind: source.OtherTool, Key: text.Hash(callID, ""), CallID: callID, Outcome: record.Pending, Flags: source.Orphan})
	}
	if step.Outcome != record.Pending && step.Outcome != record.Running && step.Outcome != record.Unknown {
		step.Flags |= res.flags & source.Confirmed
		return
	}
	if step.Outcome == record.Unknown && res.outcome == record.Unknown {
		return
	}
	step.Outcome, step.ExitCode, step.ResultLine = res.outcome, res.exitCode, r.line
	step.Flags |= res.flags
	if r.OnOutput != nil && step.Kind == source.Shell && !res.flags.Has(source.NeverRan) {
		r.OnOutput(redact.Text(textOf(res.output, MaxLine)))
	}
	earlier := step.Output
	step.Output = ""
	switch res.outcome {
	case record.Failed:
		step.Output = failure.Excerpt(earlier + "\n" + bodyOf(textOf(res.output, outputEnds)))
	case record.Running: // the cause may scroll by before the exit code comes
		if step.Output = earlier; failure.MayProve(res.output) {
			step.Output = failure.Excerpt(earlier + "\n" + bodyOf(textOf(res.output, maskedEnds)))
		}
	case record.Worked, record.Unknown:
		if step.Kind == source.OtherTool && !step.Flags.Has(source.Orphan) {
			r.drop(step)
		} else if step.Kind == source.Shell && (res.outcome == record.Unknown || failure.CanMask(step.Text)) {
			r.unmask(step, res.output)
		}
	default:
	}
}

func (r *reader) unmask(step *source.Step, output value) {
	head := output[:min(len(output), maskedEnds)]
	if !failure.MayProve(head) && !failure.MayProve(output[max(len(head), len(output)-maskedEnds):]) {
		return
	}
	if body := bodyOf(textOf(output, maskedEnds)); failure.Masked(step.Text, body) {
		step.Outcome, step.Output = record.Masked, failure.Excerpt(body)
	}
}

// bodyOf drops the header that a client puts before a command's output.
func bodyOf(output string) string {
	if text.HasAnyPrefix(output, "Chunk ID", "Command: ", "Exit code: ", "Wall time", "Script ", "Process ") {
		if _, body, found := strings.Cut(output, "Output:"); found {
			return body
		}
	}
	if strings.HasPrefix(output, "Exit code ") {
		_, output, _ = strings.Cut(output, "\n")
	}
	return output
}

// numberAfter reads the number that follows label in s.
func numberAfter(s, label string) (int, bool) {
	_, rest, found := strings.Cut(s, label)
	rest = strings.TrimLeft(rest, ` "':`)
	n, err := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "-0123456789"))])
	return n, found && err == nil
}
