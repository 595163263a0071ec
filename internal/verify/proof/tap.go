package proof

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// A test's number is optional. The "ok" lines of `go test`, with two blanks and a tab, must not match.
	tapLine      = regexp.MustCompile(`(?m)^([ \t]*)(not )?ok(?: +\d+\b|$| +-| \b)(?: -)? ?(.*)$`)
	tapDirective = regexp.MustCompile(`(?i)(?:^|[^\\])#\s*(?:skip|todo)`)
	tapPlan      = regexp.MustCompile(`^1\.\.(\d+)`)
)

// tapStream follows TAP, in which subtests are indented and come before their parent.
type tapStream struct {
	results  []result
	indents  []int // of each result
	reported int   // tests at the top level
	planned  int
	planLine int
}

func parseTAP(name, content string) ([]result, error) {
	var tap tapStream
	for i, line := range strings.Split(content, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "Bail out!") {
			return nil, faultAt(name, i+1, "the tests bailed out, so they prove nothing")
		}
		if plan := tapPlan.FindStringSubmatch(line); plan != nil {
			count, _ := strconv.Atoi(plan[1])
			tap.planned += count
			tap.planLine = i + 1
		}
		if test, indent, isTest := readTAPLine(line); isTest {
			tap.add(test, indent)
		}
	}
	if tap.reported > 0 && tap.reported < tap.planned {
		return nil, faultAt(name, tap.planLine, "%d tests were planned and only %d reported", tap.planned, tap.reported)
	}
	return tap.results, nil
}

func readTAPLine(line string) (test result, indent int, isTest bool) {
	found := tapLine.FindStringSubmatch(line)
	if found == nil {
		return result{}, 0, false
	}
	margin, not, title := found[1], found[2], found[3]
	test = result{name: title, state: Proven}
	if tapDirective.MatchString(title) {
		test.state = Skipped
	} else if not != "" {
		test.state = Failed
	}
	return test, len(margin), true
}

func (t *tapStream) add(test result, indent int) {
	firstChild := len(t.results)
	for firstChild > 0 && t.indents[firstChild-1] > indent {
		firstChild--
	}
	test.state = withChildren(test.state, t.results[firstChild:])
	t.results = append(t.results, test)
	t.indents = append(t.indents, indent)
	if indent == 0 {
		t.reported++
	}
}
