package redact

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// What is a secret only because of the program that is given it.

const (
	commandWithin = 200 // bytes on either side of a word
	commandStops  = ";|&\n"
)

// programsBefore returns the words of the command that leads up to a place, without their folders.
func programsBefore(s string, at int) []string {
	before := s[max(0, at-commandWithin):at]
	all := strings.Fields(before[strings.LastIndexAny(before, commandStops)+1:])
	for i, word := range all {
		all[i] = strings.TrimSuffix(word[strings.LastIndexAny(word, "/`\"'(")+1:], ".exe")
	}
	return all
}

// afterShortFlag finds mysql's -pPASSWORD and its kin; elsewhere -p is a port or a parent.
func afterShortFlag(s string, start, end int) span {
	if start == 0 || s[start-1] != ' ' || s[start+1] == '-' {
		return span{}
	}
	first, last := s[start:start+len("-p")], "-"+s[end-1:end] // of a bundle such as -su
	if !words().flagLetters[first[1]] && !words().flagLetters[last[1]] {
		return span{}
	}
	for _, program := range slices.Backward(slices.DeleteFunc(programsBefore(s, start), takesNoSecret)) {
		switch {
		case words().joinedFlags.Has(program + ":" + first):
			return value(s, start+len(first), anyValue) // after a blank comes the database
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

// takesNoSecret is a quick test that a word is in none of the lists of flags.
func takesNoSecret(program string) bool { return !words().flagTakers.has(endingOf(program)) }

func isOperand(v string) bool { return v[0] != '-' && anyValue(v) }

// namesGroup is true where -u takes a user and a group, not a password.
func namesGroup(s string, flag int) bool {
	programs := programsBefore(s, flag)
	runsAs := text.List("docker podman nerdctl docker-compose sudo chroot")
	return slices.ContainsFunc(programs, runsAs.Has) && !slices.Contains(programs, "curl")
}

// operandsAfter returns the words of a command from a place to its end, less the options.
func operandsAfter(s string, at int) (operands []span, options string) {
	for limit := min(len(s), at+commandWithin); at < limit && s[at] == ' '; {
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

// byPosition finds a password that is a command's last operand, or that it prints into one which asks for it.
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
		isSecret = feedsPrompt(s[last.end:])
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

// feedsPrompt reports whether a pipe follows, into a command that reads a secret from it.
func feedsPrompt(rest string) bool {
	command, piped := strings.CutPrefix(strings.TrimLeft(rest[:min(len(rest), commandWithin)], `"' `), "|")
	return piped && readsSecret(command[:indexOrEnd(command, commandStops)])
}

func readsSecret(command string) bool {
	return text.ContainsAny(command, "-stdin", "--with-token", "sudo -S", "passwd", "--passphrase-fd",
		"secret set", "secret put", "secret create", "env add", "kinit")
}

// inHereString finds the secret after a <<< that ends such a command.
func inHereString(s string, wordEnd int) span {
	rest := s[wordEnd:]
	if !strings.HasPrefix(rest, " <<<") || !readsSecret(strings.Join(programsBefore(s, wordEnd), " ")) {
		return span{}
	}
	return value(s, skipBlanks(s, wordEnd+len(" <<<")), anyValue)
}
