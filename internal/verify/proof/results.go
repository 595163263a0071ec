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

// parseResults reads results in any supported format, and fails if there are none. name is used in messages.
func parseResults(name string, data []byte) ([]result, error) {
	// Not text.Decode: JUnit XML is often in the machine's own code page.
	results, err := parseByContent(name, text.NFC(text.StripEscapes(text.DecodeProse(data))))
	if err == nil && len(results) == 0 {
		return nil, fmt.Errorf("%s: no test result in it; expected `go test -json`, JUnit XML or TAP", name)
	}
	return results, err
}

func parseByContent(name, content string) ([]result, error) {
	// The format that appears first is used, since a test may print text that looks like another format.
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

// withChildren returns a test's state given its subtests: a pass becomes Skipped if they were all skipped.
func withChildren(own State, children []result) State {
	anyRan := slices.ContainsFunc(children, func(r result) bool { return r.state != Skipped })
	if own == Proven && len(children) > 0 && !anyRan {
		return Skipped
	}
	return own
}
