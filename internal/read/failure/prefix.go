package failure

import (
	"strings"

	"jardim/internal/base/text"
)

const (
	letters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	nameBytes = letters + digits + "@/._-"
	// levels are log levels. They belong to the message, and are not removed as a prefix.
	levels = text.List("error err fatal critical severe warn warning panic note help hint")
)

// withoutLogPrefix removes the prefixes that task runners, containers and logs put before a program's line.
func withoutLogPrefix(line string) string {
	for {
		line = strings.TrimLeftFunc(line, isMargin)
		rest, found := cutPrefix(line)
		if !found || strings.TrimSpace(rest) == "" {
			return line
		}
		line = rest
	}
}

func isMargin(r rune) bool {
	return strings.ContainsRune(" \t│┃×✖✗❌⨯", r)
}

// cutPrefix removes one prefix. It goes by shape, because the words in a prefix are the user's own names.
func cutPrefix(line string) (rest string, found bool) {
	if strings.HasPrefix(line, "[") {
		return cutBracket(line)
	}
	if rest, found := cutJob(line); found {
		return rest, true
	}
	word, rest, _ := strings.Cut(line, " ")
	next, afterNext, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	switch {
	case isTimestamp(word), isBuildStep(word, next), isTask(word), isProcess(word):
		return rest, true
	case next == "|" && isService(word), isWorkspaceScript(word, next):
		return afterNext, true
	}
	return cutSyslog(line)
}

// cutJob drops the job and the step of a CI log.
func cutJob(line string) (rest string, found bool) {
	const beforeYear = "\t20"
	if !strings.Contains(line, beforeYear) { // much faster than LastIndex
		return line, false
	}
	job := strings.LastIndex(line, beforeYear)
	timestamp, _, _ := strings.Cut(line[job+1:], " ")
	return line[job+1:], job > 0 && isTimestamp(timestamp)
}

// onlyOf reports whether s is not empty and has only the allowed characters.
func onlyOf(s, allowed string) bool { return s != "" && strings.TrimLeft(s, allowed) == "" }

// cutBracket drops "[api] ", "[10:00:00] " and their like.
func cutBracket(line string) (rest string, found bool) {
	const maxLabel = 80
	label, rest, closed := strings.Cut(line[1:], "] ")
	lower := text.LowerASCII(label)
	isMessage := label != lower && levels.Has(lower) || text.HasAnyPrefix(lower, "errno ", "winerror ")
	return rest, closed && len(label) <= maxLabel && !isMessage && !strings.ContainsAny(label, `"'`)
}

// isTimestamp recognises a date, a time of day, or both.
func isTimestamp(word string) bool {
	const shortest = len("1:00:00")
	if len(word) < shortest || !startsWithDigit(word) || !onlyOf(word, digits+"-/:.,+TZ") {
		return false
	}
	return strings.Count(word, ":") >= 2 || strings.Count(word, "-") == 2 || strings.Count(word, "/") == 2
}

// isBuildStep recognises the step's number and the seconds in an image builder's "#12 3.456 ".
func isBuildStep(word, next string) bool {
	if number, isStep := strings.CutPrefix(word, "#"); isStep {
		return onlyOf(number, digits) && isSeconds(next)
	}
	return startsWithDigit(word) && isSeconds(word)
}

func isSeconds(word string) bool {
	const leastDigits = 4
	whole, fraction, _ := strings.Cut(word, ".")
	return onlyOf(whole, digits) && onlyOf(fraction, digits) && len(whole)+len(fraction) >= leastDigits
}

// isTask recognises "@shop/api:" and "api:build:", and leaves "main.go:12:" and "ERROR:root:".
func isTask(word string) bool {
	name, ended := strings.CutSuffix(word, ":")
	if !ended {
		return false
	}
	owner, task, hasTask := strings.Cut(name, ":")
	if !onlyOf(owner, nameBytes) || levels.Has(text.LowerASCII(owner)) {
		return false
	}
	if !hasTask {
		return owner[0] == '@'
	}
	isFile := strings.Contains(owner, ".") || isShellName(owner)
	return !isFile && onlyOf(task, nameBytes+":") && onlyOf(task[:1], letters)
}

// isProcess recognises "app[123]:" and "app[web.1]:", and leaves "error[E0308]:" and "make[1]:".
func isProcess(word string) bool {
	word, ended := strings.CutSuffix(word, "]:")
	if !ended {
		return false
	}
	name, id, _ := strings.Cut(word, "[")
	return onlyOf(name, nameBytes) && onlyOf(id, nameBytes) && name != "make" && !levels.Has(name)
}

// isService recognises the name before the bar in "api-1  | ". A bare number there is a line of quoted code.
func isService(word string) bool {
	return onlyOf(word, nameBytes+"|") && strings.ContainsAny(word, letters)
}

// isWorkspaceScript recognises "packages/api build: ".
func isWorkspaceScript(folder, script string) bool {
	name, ended := strings.CutSuffix(script, ":")
	if !ended || !onlyOf(name, nameBytes+":") || levels.Has(name) || hasPhrase(text.LowerASCII(name), weakList) {
		return false
	}
	isRelative := strings.Index(folder, "/") > 0 && !strings.Contains(folder, ".")
	return folder == "." || isRelative && onlyOf(folder, nameBytes)
}

// cutSyslog drops the "Dec 20 10:00:00 host " before a process.
func cutSyslog(line string) (rest string, found bool) {
	const month, fieldsBefore = len("Dec"), 4
	if len(line) <= month || line[month] != ' ' || !startsWithDigit(strings.TrimSpace(line[month:])) {
		return line, false
	}
	fields := strings.Fields(line)
	if len(fields) <= fieldsBefore || !onlyOf(fields[1], digits) || !isTimestamp(fields[2]) {
		return line, false
	}
	_, rest, found = strings.Cut(line, fields[2]+" "+fields[3]+" ")
	return rest, found
}

func isShellName(program string) bool {
	return text.List("bash zsh sh dash ksh (eval)").Has(strings.TrimPrefix(baseName(program), "-"))
}

// shellMessage returns the message after a shell's prefix, as in "zsh:1: …" and "bash: -c: line 1: …".
func shellMessage(line string) (message string, byShell bool) {
	program, rest, found := strings.Cut(line, ":")
	if !found || strings.Contains(program, " ") || !isShellName(program) {
		return line, false
	}
	for {
		field, after, more := strings.Cut(rest, ":")
		field = strings.TrimSpace(field)
		number := strings.TrimPrefix(strings.TrimPrefix(field, "line "), "linha ")
		if !more || field != "-c" && field != "eval" && !onlyOf(number, digits) {
			break
		}
		rest = after
	}
	rest = strings.TrimSpace(rest)
	return rest, rest != "" && !text.HasAnyPrefix(rest, loadMarkers().noise...)
}
