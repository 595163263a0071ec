package redact

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// This file finds arguments that are secret only for certain programs, such as mysql's -p.

const (
	commandWindow = 200 // bytes on either side of a word
	commandStops  = ";|&\n"
)

// programsBefore returns the words of the current command before an offset, without their folders.
func programsBefore(s string, at int) []string {
	before := s[max(0, at-commandWindow):at]
	all := strings.Fields(before[strings.LastIndexAny(before, commandStops)+1:])
	for i, word := range all {
		all[i] = strings.TrimSuffix(word[strings.LastIndexAny(word, "/`\"'(")+1:], ".exe")
	}
	return all
}

// afterShortFlag finds the password of flags like mysql's -pPASSWORD. For other programs -p is a port or a parent.
func afterShortFlag(s string, start, end int) span {
	if start == 0 || s[start-1] != ' ' || s[start+1] == '-' {
		return span{}
	}
	first, last := s[start:start+len("-p")], "-"+s[end-1:end] // the first and last flag of a bundle such as -su
	if !words().flagLetters[first[1]] && !words().flagLetters[last[1]] {
		return span{}
	}
	for _, program := range slices.Backward(programsBefore(s, start)) {
		switch {
		case words().joinedFlags.Has(program + ":" + first):
			return value(s, start+len(first), anyValue) // in "-p name", name is the database
		case words().passwordFlags.Has(program + ":" + first):
			return value(s, skipBlanks(s, start+len(first)), isOperand)
		case program == "curl" && last == "-b" && strings.HasPrefix(s[end:], " "):
			return value(s, end+1, func(cookies string) bool { return strings.Contains(cookies, "=") })
		case words().loginFlags.Has(program+":"+last) && strings.HasPrefix(s[end:], " "):
			return afterUser(s, end+1)
		case words().loginFlags.Has(program + ":" + first):
			return afterUser(s, start+len(first))
		}
	}
	return span{}
}

func isOperand(v string) bool { return v[0] != '-' && anyValue(v) }

// takesUserAndGroup is true where -u takes a user and a group, not a password.
func takesUserAndGroup(s string, flag int) bool {
	programs := programsBefore(s, flag)
	runsAs := text.List("docker podman nerdctl docker-compose sudo chroot")
	return slices.ContainsFunc(programs, runsAs.Has) && !slices.Contains(programs, "curl")
}

// operandsAfter returns the operands and the options from an offset to the end of the command.
func operandsAfter(s string, at int) (operands []span, options string) {
	for limit := min(len(s), at+commandWindow); at < limit && s[at] == ' '; {
		at = skipBlanks(s, at)
		if at == len(s) {
			break
		}
		word := extent(s, at)
		switch {
		case word.end <= word.start:
			return operands, options
		case s[at] == '-':
			options += s[word.start:word.end]
		default:
			operands = append(operands, word)
		}
		at = min(len(s), word.end+word.start-at) // past the closing quote, if there was an opening one
	}
	return operands, options
}

// byPosition finds a password that is a command's last operand, or that is echoed into a command that reads one.
func byPosition(s string, start, end int) span {
	word := s[start:end]
	if end == len(s) || s[end] > ' ' || !words().commands[word] {
		return span{}
	}
	operands, options := operandsAfter(s, end)
	if len(operands) == 0 {
		return span{}
	}
	last := operands[len(operands)-1]
	isSecret := false
	switch word {
	case "echo", "printf":
		isSecret = pipesIntoSecretReader(s[last.end:])
	case "htpasswd":
		isSecret = strings.Contains(options, "b") && len(operands) > 1
	case "AUTH", "auth":
		isSecret = slices.ContainsFunc(programsBefore(s, start), text.List("redis-cli valkey-cli").Has)
	case "login":
		isSecret = len(operands) == 1 && slices.ContainsFunc(programsBefore(s, start), text.List("vault cargo").Has)
	default:
		isSecret = len(operands) > 1 // a user comes first
	}
	if v := s[last.start:last.end]; !isSecret || isReference(v) || !anyValue(v) {
		return span{}
	}
	return last
}

// pipesIntoSecretReader reports whether a pipe follows, into a command that reads a secret from it.
func pipesIntoSecretReader(rest string) bool {
	command, piped := strings.CutPrefix(strings.TrimLeft(rest[:min(len(rest), commandWindow)], `"' `), "|")
	return piped && readsSecret(command[:indexOrEnd(command, commandStops)])
}

func readsSecret(command string) bool {
	return text.ContainsAny(command, "-stdin", "--with-token", "sudo -S", "passwd", "--passphrase-fd",
		"secret set", "secret put", "secret create", "env add", "kinit")
}

// inHereString finds the text after <<<, if the command reads a secret from its input.
func inHereString(s string, wordEnd int) span {
	rest := s[wordEnd:]
	if !strings.HasPrefix(rest, " <<<") || !readsSecret(strings.Join(programsBefore(s, wordEnd), " ")) {
		return span{}
	}
	return value(s, skipBlanks(s, wordEnd+len(" <<<")), anyValue)
}
