package transcript

import (
	"bytes"
	"strings"

	"jardim/internal/base/text"
)

// claimLines is how many lines below a label are searched for the prediction, if the label's own line has none.
const claimLines = 2

// Predicts reports whether s has a labelled, non-empty prediction at the start of a line or a sentence. A
// copy of the gate's template, such as "Prediction: <…>", does not count.
func Predicts(s string) bool {
	lines := strings.Split(text.Fold(s), "\n")
	for i, line := range lines {
		isHeading := strings.HasPrefix(line, "#")
		for sentence := range strings.SplitSeq(line, ". ") {
			claim, labelled := afterLabel(sentence, isHeading)
			if !labelled {
				continue
			}
			if claim == "" {
				below := lines[i+1 : min(len(lines), i+1+claimLines)]
				claim = strings.TrimSpace(strings.Join(below, " "))
			}
			if len(text.Words(claim)) > 0 && !text.HasAnyPrefix(claim, "<", "```") {
				return true
			}
		}
	}
	return false
}

// afterLabel returns the text after a prediction's label. The label needs a colon unless it is a heading.
func afterLabel(sentence string, isHeading bool) (claim string, labelled bool) {
	label, claim, hasColon := strings.Cut(strings.TrimLeft(sentence, " \t#*_->"), ":")
	label = strings.Trim(label, "*_ ")
	if label != "previsao" && label != "prediction" {
		return "", false
	}
	return strings.Trim(claim, "*_ \r"), hasColon || isHeading
}

// mayPredict is a quick test on undecoded text, so that most messages need not be decoded. It looks for part
// of either label, and for a colon or a heading.
func mayPredict(raw []byte) bool {
	if !bytes.ContainsRune(raw, ':') && !bytes.ContainsRune(raw, '#') {
		return false
	}
	for _, piece := range [...]string{"visa", "visã", `vis\u`, "VIS", "diction", "DICTION"} {
		if bytes.Contains(raw, []byte(piece)) {
			return true
		}
	}
	return false
}

// CallPredicts reports whether a shell call carries its own prediction.
func CallPredicts(command, description string) bool {
	return commentPredicts(command) || DescriptionPredicts(description)
}

var clauses = strings.NewReplacer("(", "\n", " - ", "\n", "; ", "\n", " — ", "\n")

// DescriptionPredicts reports whether a clause of a one-line text is a prediction.
func DescriptionPredicts(description string) bool {
	if !strings.Contains(description, ":") {
		return false
	}
	return Predicts(clauses.Replace(description))
}

func commentPredicts(command string) bool {
	if !strings.Contains(command, "#") {
		return false
	}
	for line := range strings.Lines(command) {
		code, comment, found := strings.Cut(line, "#")
		if found && !endsInsideQuotes(code) && DescriptionPredicts(comment) {
			return true
		}
	}
	return false
}

func endsInsideQuotes(code string) bool {
	return strings.Count(code, `"`)%2 != 0 || strings.Count(code, "'")%2 != 0
}
