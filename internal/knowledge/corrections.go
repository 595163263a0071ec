package knowledge

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/knowledge/cue"
	"jardim/internal/model/source"
)

const (
	enoughForACorrection = 3
	// People object at the start of a message; further on, the same words describe the task.
	openingLength = 280
	shortLength   = 160
	briefLength   = 600
	hintWords     = 16 // a cue too weak to decide alone counts only this early
)

func (b *Base) loadCorrectionCues(files []dataFile) error {
	return eachEntry(files, "WEIGHT = CUE", func(left []string, phrase string) error {
		weight, err := parseWeight(left[0])
		if err != nil {
			return err
		}
		return b.corrections.Add(phrase, weighted{weight: &weight})
	})
}

// Correction returns a message's own words if it corrects the agent, else "".
func (b *Base) Correction(message string, context source.Flags) string {
	if context.Has(source.First) {
		return ""
	}
	own := ownWords(message)
	opening := cue.Split(withoutQuotes(text.Cut(own, openingLength)))
	if len(opening) <= 1 {
		return ""
	}
	if len(opening) == 3 && text.List("no nao n nope nah").Has(opening[1]) && !context.Has(source.Feedback|source.AfterInterrupt) {
		return ""
	}
	score, strongest := 0, 0
	for _, hit := range b.corrections.Find(opening) {
		if weight := *hit.Value.weight; weight >= enoughForACorrection || weight < 0 || hit.At <= hintWords {
			score, strongest = score+weight, max(strongest, weight)
		}
	}
	switch {
	case context.Has(source.Feedback):
		score += 2
	case context.Has(source.AfterInterrupt):
		score++
	case context.Has(source.AfterQuestion) && text.HasAnyPrefix(opening[1]+" ", "no ", "nao ", "n ", "nope ", "nah "):
		score -= 6 // a plain answer
	}
	if context.Has(source.AfterEdit) && strongest > 1 && len(own) <= shortLength && !context.Has(source.Feedback|source.AfterInterrupt) {
		score++ // a short remark on work just done
	}
	if context.Has(source.Repeated) {
		score += 2
	}
	if len(own) > briefLength {
		score-- // a new brief, which forbids things in advance
	}
	if score < enoughForACorrection {
		return ""
	}
	return text.Line(own)
}

// ownWords drops what was pasted into a message: code, logs and quotations.
func ownWords(message string) string {
	var kept []string
	fenced, pasted := false, false
	for line := range strings.SplitSeq(message, "\n") {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.Count(trimmed, "```")%2 == 1:
			if before, _, _ := strings.Cut(trimmed, "```"); !fenced {
				kept = append(kept, before)
			}
			fenced = !fenced
		case trimmed == "":
			pasted = false
		case fenced, pasted:
		case looksPasted(line):
			pasted = trimmed[0] != '>' // a paste runs to the next blank line; a reply can follow a quotation at once
		default:
			kept = append(kept, trimmed)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}

func looksPasted(line string) bool {
	if text.HasAnyPrefix(line, "    ", "\t") || text.HasAnyPrefix(strings.TrimSpace(line), "$ ", "❯", "➜", ">", "#", "{", "|", "+", "@@", "===", "---", "⎿", "●",
		"Traceback", "Error:", "error:", "ERROR", "FAIL", "fatal:", "panic:", "npm ", "warning:") {
		return true
	}
	first, _, _ := strings.Cut(line, " ")
	if strings.HasSuffix(first, "Error:") || strings.Count(first, ":") >= 2 && !strings.Contains(first, "//") || strings.HasPrefix(first, "[") && first != "[Image" {
		return true
	}
	symbols := 0
	for _, r := range line {
		if !unicode.IsLetter(r) && !unicode.IsSpace(r) && !strings.ContainsRune(".,!?'", r) {
			symbols++
		}
	}
	return len(line) > 20 && symbols*5 > len(line)*2
}

// withoutQuotes drops quoted text and code spans, which are mentioned, not said.
func withoutQuotes(s string) string {
	for _, quote := range [...]string{"`", `"`} {
		if parts := strings.Split(s, quote); len(parts)%2 == 1 {
			for i := 1; i < len(parts); i += 2 {
				parts[i] = "x"
			}
			s = strings.Join(parts, " ")
		}
	}
	return s
}
