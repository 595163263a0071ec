package failure

import (
	"bytes"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// CanMask reports whether the exit code of a command may not be its main program's.
func CanMask(command string) bool { return text.ContainsAny(command, "|", ";") }

// MayProve is a quick test, on undecoded output, that Masked is worth calling.
func MayProve(raw []byte) bool {
	// Nearly every proof has a colon, and one search for that beats a dozen for words.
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
	return bytes.Contains(raw, []byte("FAIL")) || holdsAround(raw, "(fail)", 'f') || holdsAround(raw, "npm ", 'm')
}

// holdsAround searches for a word by a letter of it that is rarer than its first.
func holdsAround(raw []byte, word string, rare byte) bool {
	before := strings.IndexByte(word, rare)
	for at := before; at < len(raw); at++ {
		next := bytes.Index(raw[at:], []byte(word[before:]))
		if next < 0 {
			break
		}
		at += next
		if string(raw[at-before:at]) == word[:before] {
			return true
		}
	}
	return false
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

// Masked reports whether output shows a failure that exit code 0 hid. Programs
// that only display a log or a source file are not held to what it says, nor is a
// question asked with "|| echo".
func Masked(command, output string) bool {
	byProgram := false
	for line := range strings.Lines(output) {
		line = text.StripEscapes(strings.TrimRight(line[:min(len(line), lineLimit)], "\r\n"))
		if !shows(text.LowerASCII(line), proofSign|proofStartSign|rejectionSign) {
			continue
		}
		line = withoutRunner(line)
		lower := text.LowerASCII(line)
		if shows(lower, proofSign) && !isQuoted(lower) && namesPartOf(command, line) {
			return true
		}
		if complaint, signed := shellComplaint(lower); signed && shows(complaint, rejectionSign) {
			return !slices.ContainsFunc(shell.Parse(command).Calls(), showsLog)
		}
		byProgram = byProgram || reportsFailure(line, lower)
	}
	// Green tests log the errors that they provoke.
	if !byProgram || text.ContainsAny(output, " 0 fail", "\n0 fail", "fail 0") {
		return false
	}
	return answersFor(command, output)
}

// reportsFailure spots a program's own report. "fail" counts only in capitals.
func reportsFailure(line, lower string) bool {
	isProse := strings.HasPrefix(lower, "fail") && !strings.HasPrefix(line, "FAIL")
	return marks().proofStarts.start(lower) && !isProse || strings.Contains(line, "): error TS")
}

// answersFor reports whether a failure in the output is the command's own.
func answersFor(command, output string) bool {
	acts := false
	for _, call := range shell.Parse(command).Calls() {
		if len(call.Argv()) == 0 {
			continue
		}
		program := call.Program()
		isQuestion := call.Fallback && shell.Printers.Has(program) && !strings.Contains(call.Joiner, "&&")
		quotes := showsLog(call) || showsItem(call) && !opensWithItsOwnFailure(output)
		if quotes || isQuestion && !text.ContainsAny(output, "FAIL", "rror") {
			return false
		}
		if !shell.OnlyReads(program) && !shell.FileTools.Has(program) {
			acts = true
		}
	}
	return acts
}

// namesPartOf tells the shell's own complaint about this command from a quoted one.
func namesPartOf(command, complaint string) bool {
	fields := strings.Split(complaint, ": ")
	for i, field := range fields {
		if field != "command not found" && field != "no matches found" {
			continue
		}
		name := fields[max(i-1, 0)] // bash names it before the complaint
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

// opensWithItsOwnFailure is false of a title that is an error, which the item's text repeats.
func opensWithItsOwnFailure(output string) bool {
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
