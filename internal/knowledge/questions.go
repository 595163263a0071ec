package knowledge

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed questions.txt
var questionsFile string

// withoutEnquiries drops the sentences that only ask for information.
func withoutEnquiries(message string) string {
	if !strings.Contains(message, "?") {
		return message
	}
	var kept strings.Builder
	for message != "" {
		end := text.ClauseEnd(message, ".!?")
		if sentence := message[:end]; !strings.HasSuffix(sentence, "?") || !isEnquiry(sentence) {
			kept.WriteString(sentence)
		}
		message = message[end:]
	}
	return kept.String()
}

func isEnquiry(question string) bool {
	joined := strings.ReplaceAll(strings.ReplaceAll(question, "'", ""), "’", "")
	words := " " + strings.Join(text.Words(joined), " ") + " "
	for _, filler := range [...]string{" and ", " so ", " e ", " entao ", " ok "} {
		if !opensWithAny(words, "asking") && strings.HasPrefix(words, filler) {
			words = words[len(filler)-1:]
		}
	}
	if opensWithAny(words, "polite") {
		return true
	}
	return opensWithAny(words, "asking") && !text.ContainsAny(words, questionPhrases()["reproaching"]...)
}

func opensWithAny(words, section string) bool {
	return text.HasAnyPrefix(words, questionPhrases()[section]...)
}

// questionPhrases holds the phrases of each section of questions.txt, with a space on each side.
var questionPhrases = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, section := range [...]string{"asking", "polite", "reproaching"} {
		for line := range strings.Lines(string(text.Section(questionsFile, section))) {
			all[section] = append(all[section], " "+strings.TrimSpace(line)+" ")
		}
	}
	return all
})
