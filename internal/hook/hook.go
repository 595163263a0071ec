// Package hook answers one event from Claude Code or Codex. It must never get
// in the way: any trouble of its own lets the call pass, and is logged.
package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/base/say"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/setup/config"
)

// Exit codes. Clients take 2, and only 2, for a block.
const (
	pass    = 0
	blocked = 2
)

// inputPatience bounds the wait for an event that never ends.
const inputPatience = 2 * time.Second

// CodexFlag tells the hook its client, for events that do not show it.
const CodexFlag = "--codex"

type handler struct {
	*event
	dirs           config.Dirs
	settings       config.Settings
	stdout, stderr io.Writer
}

// Run answers the event on stdin and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	h := &handler{event: &event{}, stdout: stdout, stderr: stderr}
	var noFolders error
	h.dirs, noFolders = config.FindDirs()
	if noFolders != nil {
		// The built-in rule still works. Nothing can be read or logged below a device.
		h.dirs.Config, h.dirs.Data = os.DevNull, os.DevNull
	}
	defer func() {
		if trouble := recover(); trouble != nil {
			h.fault(fmt.Errorf("panic: %v", trouble))
			code = pass
		}
	}()
	hooklog.Beat(h.dirs)
	data, err := readInTime(stdin)
	var parsed *event
	if err == nil {
		parsed, err = parseEvent(data)
	}
	if err != nil {
		h.fault(err)
		return pass
	}
	if h.event = parsed; slices.Contains(args, CodexFlag) {
		h.client = transcript.Codex
	}
	h.client = cmp.Or(h.client, transcript.Claude)
	h.settings, err = config.Load(h.dirs)
	h.fault(err)

	switch h.name {
	case "PreToolUse":
		return h.beforeTool()
	case "PostToolUse", "PostToolUseFailure":
		h.note(h.keeper())
	case "SessionStart":
		h.keeper().Begin()
	case "Stop", "SubagentStop":
		h.stop()
	case "SessionEnd":
		h.fault(h.startRetro())
	}
	return pass
}

func readInTime(stdin io.Reader) ([]byte, error) {
	if data, complete := readReady(stdin); complete {
		return data, nil
	} else if len(data) > 0 {
		stdin = io.MultiReader(strings.NewReader(string(data)), stdin)
	}
	type outcome struct {
		data []byte
		err  error
	}
	done := make(chan outcome, 1)
	go func() {
		data, err := readObject(stdin)
		done <- outcome{data, err}
	}()
	select {
	case read := <-done:
		return read.data, read.err
	case <-time.After(inputPatience):
		return nil, fmt.Errorf("no whole event arrived within %s", inputPatience)
	}
}

func (h *handler) language() say.Language { return say.Language(h.settings.Language) }

func (h *handler) fault(err error) {
	if err != nil {
		h.log(hooklog.Faults, "", "", err.Error())
	}
}

func (h *handler) log(file, rule, action, text string) {
	hooklog.Add(h.dirs, file, hooklog.Entry{Rule: rule, Action: action, Agent: h.client, Session: h.session, Call: h.callID, Cwd: h.cwd, Text: text})
}

func (h *handler) keeper() *gate.Keeper {
	all, err := gate.Load(h.dirs)
	h.fault(err)
	if len(all) == 0 {
		return &gate.Keeper{}
	}
	if h.cwd == "" {
		h.cwd, _ = os.Getwd()
	}
	gates := gate.At(all, h.cwd)
	if len(gates) == 0 {
		gates = gate.At(all, os.Getenv("CLAUDE_PROJECT_DIR")) // the agent left the project with cd
	}
	return &gate.Keeper{
		Dirs: h.dirs, Language: h.language(), Gates: gates, OnFault: h.fault,
		Session: h.session + "/" + h.agentID, Turn: h.turn, Transcript: h.ownTranscript(), Subagent: h.agentID != "" || h.name == "SubagentStop",
	}
}

// answer is the JSON that both clients read. Codex refuses keys it does not know.
type answer struct {
	Decision string      `json:"decision,omitempty"`
	Reason   string      `json:"reason,omitempty"`
	ToUser   string      `json:"systemMessage,omitempty"`
	Tool     *toolAnswer `json:"hookSpecificOutput,omitempty"`
}

type toolAnswer struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
}

func (h *handler) reply(a answer) {
	if a != (answer{}) {
		h.fault(json.NewEncoder(h.stdout).Encode(a))
	}
}

func marked(id, message string) string { return transcript.HookMark + id + "] " + message }

func (h *handler) stop() {
	keeper := h.keeper()
	if len(keeper.Gates) == 0 {
		return
	}
	objections, notices := keeper.AtStop()
	var a answer
	for _, objection := range objections {
		a.Decision, a.Reason = "block", strings.TrimSpace(a.Reason+"\n\n"+marked(string(objection.Kind), objection.Reason))
		h.log(hooklog.Hits, "portao:"+string(objection.Kind), "bloquear", objection.Reason)
	}
	if len(notices) > 0 {
		a.ToUser = "jardim: " + strings.Join(notices, "\n")
	}
	h.reply(a)
}

// RetroFlag makes `jardim retro` save its report in the data folder, if there is one to make.
const RetroFlag = "guardar"

// startRetro leaves the reading to another process, since clients allow one second here.
func (h *handler) startRetro() error {
	if !fsx.IsFile(h.transcript) {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program := filepath.Join(filepath.Dir(self), strings.Replace(filepath.Base(self), "-gancho", "", 1))
	if !fsx.IsFile(program) {
		if program, err = exec.LookPath("jardim"); err != nil {
			return errors.New("no retro: jardim is neither beside jardim-gancho nor on PATH")
		}
	}
	return proc.Detach(program, "retro", "--"+RetroFlag, "--", h.transcript)
}
