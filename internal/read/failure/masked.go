package failure

import (
	"bytes"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// CanMask reports whether a command has a pipe or a ";", which can hide a program's exit code.
func CanMask(command string) bool { return text.ContainsAny(command, "|", ";") }

// MayShowFailure reports whether undecoded output may show a failure. It is a quick test to run before Masked.
func MayShowFailure(raw []byte) bool {
	// Nearly every error marker has a colon. One search for colons is four times as fast as a search for each marker.
	for at := 0; ; at++ {
		next := bytes.IndexByte(raw[at:], ':')
		if next < 0 {
			break
		}
		at += next
		if mayProveAtColon(raw[:at], raw[at:]) {
			return true
		}
	}
	return bytes.Contains(raw, []byte("FAIL")) || bytes.Contains(raw, []byte("(fail)")) ||
		bytes.Contains(raw, []byte("npm "))
}

func mayProveAtColon(before, rest []byte) bool {
	const rustCode = 14 // room for error[E0308]
	switch string(tail(before, len("rror"))) {
	case "rror", "RROR", "atal", "anic", "ound", "ast)", "make", "val)", "bash":
		return true
	}
	if bytes.HasSuffix(before, []byte("zsh")) {
		return true
	}
	if bytes.HasPrefix(rest, []byte(": command not")) || bytes.HasPrefix(rest, []byte(": error")) {
		return true
	}
	return bytes.HasSuffix(before, []byte("]")) && bytes.Contains(tail(before, rustCode), []byte("error["))
}

func tail(data []byte, size int) []byte { return data[max(0, len(data)-size):] }

// Masked reports whether output shows a failure although the exit code was 0. It ignores errors in a log or file that
// the command only displays, and those of a check written as "… || echo".
func Masked(command, output string) bool {
	byProgram := false
	for line := range strings.Lines(output) {
		line = text.StripEscapes(strings.TrimRight(line[:min(len(line), lineLimit)], "\r\n"))
		if !hasPhrase(text.LowerASCII(line), proofList|proofStartList|rejectionList) {
			continue
		}
		line = withoutLogPrefix(line)
		lower := text.LowerASCII(line)
		if hasPhrase(lower, proofList) && !isQuoted(lower) && namesWordOf(command, line) {
			return true
		}
		if message, byShell := shellMessage(lower); byShell && hasPhrase(message, rejectionList) {
			return !slices.ContainsFunc(shell.Parse(command).Calls(), showsLog)
		}
		byProgram = byProgram || reportsFailure(line, lower)
	}
	// Passing tests often log the errors that they cause on purpose.
	if !byProgram || text.ContainsAny(output, " 0 fail", "\n0 fail", "fail 0") {
		return false
	}
	return isOwnFailure(command, output)
}

// reportsFailure reports whether a line is a program's error message. "fail" counts only in upper case.
func reportsFailure(line, lower string) bool {
	isProse := strings.HasPrefix(lower, "fail") && !strings.HasPrefix(line, "FAIL")
	return text.HasAnyPrefix(lower, loadMarkers().proofStarts...) && !isProse || strings.Contains(line, "): error TS")
}

// isOwnFailure reports whether an error in the output comes from the command, and not from text that it displays.
func isOwnFailure(command, output string) bool {
	hasEffect := false
	for _, call := range shell.Parse(command).Calls() {
		if len(call.Argv()) == 0 {
			continue
		}
		program := call.Program()
		isCheck := call.Fallback && shell.Printers.Has(program) && !strings.Contains(call.Joiner, "&&")
		quotes := showsLog(call) || showsItem(call) && !startsWithOwnError(output)
		if quotes || isCheck && !text.ContainsAny(output, "FAIL", "rror") {
			return false
		}
		if !shell.OnlyReads(program) && !shell.FileTools.Has(program) {
			hasEffect = true
		}
	}
	return hasEffect
}

// namesWordOf reports whether a "command not found" or "no matches found" line names a word of this command. If not,
// the output only quotes the line.
func namesWordOf(command, message string) bool {
	fields := strings.Split(message, ": ")
	for i, field := range fields {
		if field != "command not found" && field != "no matches found" {
			continue
		}
		name := fields[max(i-1, 0)] // bash names it before the message
		if i+1 < len(fields) {
			name = fields[i+1] // and zsh after
		}
		return strings.Contains(command, name) && !strings.Contains(command, "not found")
	}
	return false
}

// showsItem is true of a command that prints a ticket, a page or a list, whose text may quote any error.
func showsItem(call shell.Call) bool {
	const verbs, subcommands = text.List("view show describe search"), 4
	argv := call.Argv()
	return !shell.OnlyReads(call.Program()) && slices.ContainsFunc(argv[1:min(len(argv), subcommands)], verbs.Has)
}

// startsWithOwnError reports whether the first line is an error that is not repeated below. A repeated one is
// probably the title of the displayed item.
func startsWithOwnError(output string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(text.StripEscapes(output)), "\n")
	return reportsFailure(first, text.LowerASCII(first)) && !strings.Contains(rest, strings.TrimSpace(first))
}

func showsLog(call shell.Call) bool {
	const viewers = text.List("log logs --log --log-failed show diff blame grep view capture-pane")
	program := call.Program()
	for _, arg := range call.Argv() {
		switch {
		case shell.MultiTools.Has(program) && viewers.Has(arg):
			return true
		case shell.OnlyReads(program) && text.ContainsAny(arg, ".log", ".jsonl", ".md", ".txt", ".out"):
			return true
		}
	}
	return program == "journalctl" || program == "dmesg"
}
