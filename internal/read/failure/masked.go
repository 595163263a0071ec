package failure

import (
	"bytes"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// CanMask reports whether the exit code of a command may not be its main program's.
func CanMask(command string) bool { return strings.ContainsAny(command, "|;") }

// MayProve is a quick test, on undecoded output, that Masked is worth calling.
func MayProve(raw []byte) bool {
	// Nearly every proof has a colon, and one search for that beats a dozen for words.
	for at := 0; ; at++ {
		next := bytes.IndexByte(raw[at:], ':')
		if next < 0 {
			return bytes.Contains(raw, []byte("FAIL")) || bytes.Contains(raw, []byte("(fail)")) || bytes.Contains(raw, []byte("npm "))
		}
		at += next
		switch string(raw[max(0, at-4):at]) {
		case "rror", "RROR", "atal", "anic", "ound", "ast)", "make":
			return true
		}
		if rest := raw[at:]; bytes.HasPrefix(rest, []byte(": command not")) || bytes.HasPrefix(rest, []byte(": error")) || bytes.HasSuffix(raw[:at], []byte("]")) && bytes.Contains(raw[max(0, at-14):at], []byte("error[")) {
			return true
		}
	}
}

// Masked reports whether output shows a failure that exit code 0 hid. Programs
// that only display a log or a source file are not held to what it says, nor is a
// question asked with "|| echo".
func Masked(command, output string) bool {
	m := marks()
	byProgram := false
	for line := range strings.Lines(output) {
		line = withoutRunner(text.StripEscapes(strings.TrimRight(line[:min(len(line), lineLimit)], "\r\n")))
		lower := text.LowerASCII(line)
		if m.proofContains.in(lower) && !isQuoted(lower) && namesPartOf(command, line) {
			return true
		}
		shouts := !strings.HasPrefix(lower, "fail") || strings.HasPrefix(line, "FAIL")
		byProgram = byProgram || m.proofStarts.start(lower) && shouts || strings.Contains(line, "): error TS")
	}
	// Green tests log the errors that they provoke.
	if !byProgram || text.ContainsAny(output, " 0 fail", "\n0 fail", "fail 0") {
		return false
	}
	acts := false
	for _, call := range shell.Parse(command).Calls() {
		argv := call.Argv()
		if len(argv) == 0 {
			continue
		}
		if showsLog(argv) || call.Fallback && shell.Printers.Has(call.Program()) && !strings.Contains(call.Joiner, "&&") && !text.ContainsAny(output, "FAIL", "rror") {
			return false
		}
		acts = acts || !shell.OnlyReads(call.Program()) && !shell.FileTools.Has(call.Program())
	}
	return acts
}

// namesPartOf tells the shell's own complaint about this command from a quoted one.
func namesPartOf(command, complaint string) bool {
	fields := strings.Split(complaint, ": ")
	for i, field := range fields {
		if field == "command not found" || field == "no matches found" {
			name := fields[min(i+1, len(fields)-1)]
			if i == len(fields)-1 && i > 0 {
				name = fields[i-1]
			}
			return strings.Contains(command, name) && !strings.Contains(command, "not found")
		}
	}
	return false
}

func showsLog(argv []string) bool {
	program := shell.Base(argv[0])
	for _, arg := range argv[1:] {
		switch {
		case shell.MultiTools.Has(program) && text.List("log logs --log --log-failed show diff blame grep view capture-pane").Has(arg):
			return true
		case shell.OnlyReads(program) && text.ContainsAny(arg, ".log", ".jsonl", ".md", ".txt", ".out"):
			return true
		}
	}
	return program == "journalctl" || program == "dmesg"
}
