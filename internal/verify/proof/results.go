package proof

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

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
	results, err := parseByContent(name, text.NFC(text.StripEscapes(text.DecodeProse(data))))
	if err == nil && len(results) == 0 {
		return nil, fmt.Errorf("%s: no test result in it; expected `go test -json`, JUnit XML or TAP", name)
	}
	return results, err
}

func parseByContent(name, content string) ([]result, error) {
	// The first sign decides: what comes after it is only something that a test printed.
	event, xml := len(content), len(content)
	if at := goTestEvent.FindStringIndex(content); at != nil {
		event = at[0]
	}
	if at := strings.Index(content, "<testsuite"); at >= 0 {
		xml = at
	}
	switch {
	case event == xml || tapLine.MatchString(content[:min(event, xml)]):
		return parseTAP(name, content)
	case event < xml:
		return parseGoTest(name, content)
	}
	return parseJUnit(name, content[xml:], text.LineAt(content, xml)-1)
}

var goTestEvent = regexp.MustCompile(
	`(?m)^\s*\{.*"Action": ?"(?:start|run|pause|cont|pass|bench|fail|output|skip|build-output|build-fail)"`)

// withChildren takes the green off a test whose subtests were all skipped.
func withChildren(own State, children []result) State {
	anyRan := slices.ContainsFunc(children, func(r result) bool { return r.state != Skipped })
	if own == Proven && len(children) > 0 && !anyRan {
		return Skipped
	}
	return own
}
