package instructions

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

var (
	//go:embed grammar.txt
	grammarFile string
	//go:embed commands.txt
	commandsFile string
)

var (
	keywords        = text.Section(commandsFile, "keywords")
	subcommands     = text.Section(commandsFile, "subcommands")
	interpreters    = text.Section(commandsFile, "interpreters")
	runByOthers     = text.Section(commandsFile, "run-by-others")
	branches        = text.Section(commandsFile, "branches")
	packageManagers = text.Section(commandsFile, "package-managers")

	runners = split(string(text.Section(commandsFile, "runners")), ",")

	alternatives   = sync.OnceValue(func() map[string][]string { return table("rivals") })
	acts           = sync.OnceValue(func() map[string][]string { return table("acts") })
	spellings      = sync.OnceValue(func() map[string][]string { return table("spellings") })
	phrases        = sync.OnceValue(readPhrases)
	phrasePrefixes = sync.OnceValue(readPhrasePrefixes)
	programs       = sync.OnceValue(text.Section(commandsFile, "programs").Set)
)

// role is what a token does in its sentence. The values are the sections of grammar.txt.
type role string

const (
	negation     role = "negation"
	not          role = "not"
	contrast     role = "contrast"
	verdict      role = "verdict"
	pitfalls     role = "pitfalls"
	generated    role = "generated"
	locked       role = "locked"
	produces     role = "produces"
	advice       role = "advice"
	always       role = "always"
	filler       role = "filler"
	example      role = "example"
	existing     role = "existing"
	noun         role = "noun"
	pronoun      role = "pronoun"
	copula       role = "copula"
	or           role = "or"
	and          role = "and"
	in           role = "in"
	appendTokens role = "with"
	without      role = "without"
	except       role = "except"
	condition    role = "if"
	preposition  role = "preposition"
	permission   role = "permission"
	ask          role = "ask"
	reason       role = "reason"
	restated     role = "restated"

	toUse       role = "use"
	toRun       role = "run"
	toEdit      role = "edit"
	toCreate    role = "create"
	toRead      role = "read"
	toDelete    role = "delete"
	toCommit    role = "commit"
	toPush      role = "push"
	toForcePush role = "force-push"

	// These roles are recognised by a token's form, not listed in grammar.txt.
	unknown role = "word"
	named   role = "named" // a code span, a path, an option or a program
	act     role = "act"   // a command described in words, such as "amend"
	comma   role = ","
	colon   role = ":"
	dash    role = "—"
	opening role = "("
	closing role = ")"
	stop    role = "."
)

func readPhrases() map[string]role {
	all := map[string]role{}
	var section role
	for line := range strings.Lines(grammarFile) {
		switch line[0] {
		case '#':
		case '[':
			section = role(strings.Trim(line, "[]\r\n"))
		default:
			for _, phrase := range split(line, ",") {
				all[phrase] = section
			}
		}
	}
	for phrase := range acts() {
		all[phrase] = act
	}
	return all
}

// readPhrasePrefixes returns every proper prefix, in whole words, of every phrase.
func readPhrasePrefixes() map[string]bool {
	all := map[string]bool{}
	for phrase := range phrases() {
		for at, r := range phrase {
			if r == ' ' {
				all[phrase[:at]] = true
			}
		}
	}
	return all
}

// table reads a section of lines such as "key = one | another".
func table(section string) map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(string(text.Section(commandsFile, section))) {
		key, values, found := strings.Cut(line, " = ")
		if found {
			all[key] = split(values, "|")
		}
	}
	return all
}

func split(list, separator string) []string {
	var all []string
	for item := range strings.SplitSeq(list, separator) {
		item = strings.TrimSpace(item)
		if item != "" {
			all = append(all, item)
		}
	}
	return all
}
