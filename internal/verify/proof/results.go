package proof

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/charset"
	"jardim/internal/base/text"
)

// result is one test's outcome: Proven, Failed or Skipped.
type result struct {
	suite, name string
	state       State
}

// taggedIDs returns the ids that the test's own title names.
func (r result) taggedIDs() []string {
	title := r.suite + " " + r.name
	if !strings.Contains(title, "@") {
		return nil // as most titles are, without the cost of a regular expression
	}
	return idsIn(title)
}

// parseResults reads results in any of the formats, and fails if there is none. name is for messages.
func parseResults(name string, data []byte) ([]result, error) {
	// Not text.Decode: JUnit XML is often in the machine's own code page.
	results, err := parseByContent(name, text.NFC(text.StripEscapes(charset.Decode(data))))
	if err == nil && len(results) == 0 {
		return nil, fmt.Errorf("%s: no test result in it; expected `go test -json`, JUnit XML or TAP", name)
	}
	return results, err
}

func parseByContent(name, content string) ([]result, error) {
	if strings.Contains(content, `"Action":`) {
		return parseGoTest(name, content)
	}
	// XML that comes after a TAP line is only something that a test printed.
	if start := strings.Index(content, "<testsuite"); start >= 0 && !tapLine.MatchString(content[:start]) {
		return parseJUnit(name, content[start:], text.LineAt(content, start)-1)
	}
	return parseTAP(name, content)
}

// withChildren takes the green off a test whose subtests were all skipped.
func withChildren(own State, children []result) State {
	anyRan := slices.ContainsFunc(children, func(r result) bool { return r.state != Skipped })
	if own == Proven && len(children) > 0 && !anyRan {
		return Skipped
	}
	return own
}
