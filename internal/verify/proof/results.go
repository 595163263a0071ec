package proof

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
)

// result is one test's outcome: Proven, Failed or Skipped.
type result struct {
	suite, name string
	state       State
}

// parseResults recognises the format by content. name is for messages.
func parseResults(name string, data []byte) (results []result, err error) {
	content := text.StripEscapes(text.Decode(data))
	start := max(strings.Index(content, "<testsuite"), 0)
	switch {
	case strings.Contains(content, `"Action":`):
		results, err = parseGoTest(name, content)
	case strings.HasPrefix(content[start:], "<testsuite") && !tapLine.MatchString(content[:start]):
		results, err = parseJUnit(name, content[start:], text.LineAt(content, start)-1)
	default:
		results, err = parseTAP(name, content)
	}
	if err == nil && len(results) == 0 {
		err = fmt.Errorf("%s: no test result in it; expected `go test -json`, JUnit XML or TAP", name)
	}
	return results, err
}

func parseGoTest(name, content string) ([]result, error) {
	var results []result
	at := map[[2]string]int{}
	for i, line := range strings.Split(content, "\n") {
		if !strings.HasPrefix(strings.TrimSpace(line), "{") {
			continue // the compiler's own messages
		}
		var event struct{ Action, Package, Test string }
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			return nil, text.Warning{File: name, Line: i + 1, Message: "not a `go test -json` event: " + err.Error()}
		}
		state, decisive := map[string]State{"run": Failed, "pass": Proven, "fail": Failed, "skip": Skipped}[event.Action]
		key := [2]string{event.Package, event.Test}
		switch earlier, running := at[key]; {
		case !decisive:
		case event.Test == "":
			// A package can fail with every test green: a panic, a race, TestMain.
			if state == Failed && !slices.ContainsFunc(results, func(r result) bool { return r.suite == event.Package && r.state == Failed }) {
				for j := range results {
					if results[j].suite == event.Package {
						results[j].state = Failed
					}
				}
			}
		case running && event.Action != "run":
			children := slices.DeleteFunc(slices.Clone(results[earlier+1:]), func(r result) bool { return !strings.HasPrefix(r.name, event.Test+"/") })
			results[earlier].state = withChildren(state, children)
			delete(at, key)
		default: // a test that starts and never ends stays failed
			if event.Action == "run" {
				at[key] = len(results)
			}
			results = append(results, result{event.Package, event.Test, state})
		}
	}
	return results, nil
}

// withChildren takes the green off a test whose subtests were all skipped.
func withChildren(own State, children []result) State {
	if own == Proven && len(children) > 0 && !slices.ContainsFunc(children, func(r result) bool { return r.state != Skipped }) {
		return Skipped
	}
	return own
}

type junitSuite struct {
	Name   string       `xml:"name,attr"`
	Suites []junitSuite `xml:"testsuite"`
	Cases  []struct {
		Name    string    `xml:"name,attr"`
		Class   string    `xml:"classname,attr"`
		Failure *struct{} `xml:"failure"`
		Error   *struct{} `xml:"error"`
		Skipped *struct{} `xml:"skipped"`
	} `xml:"testcase"`
}

func parseJUnit(name, content string, linesBefore int) ([]result, error) {
	var root junitSuite
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // already decoded
	if err := decoder.Decode(&root); err != nil {
		fault := text.Warning{File: name, Message: "not valid JUnit XML: " + err.Error()}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			fault.Line, fault.Message = linesBefore+syntax.Line, "not valid JUnit XML: "+syntax.Msg
		}
		return nil, fault
	}
	return root.results(""), nil
}

// results passes the tags of the enclosing suites down to their tests.
func (s junitSuite) results(tags string) (all []result) {
	for _, found := range tagPattern.FindAllString(s.Name, -1) {
		tags += found + " "
	}
	for _, test := range s.Cases {
		r := result{test.Class, tags + test.Name, Proven}
		if test.Failure != nil || test.Error != nil {
			r.state = Failed
		} else if test.Skipped != nil {
			r.state = Skipped
		}
		all = append(all, r)
	}
	for _, inner := range s.Suites {
		all = append(all, inner.results(tags)...)
	}
	return all
}

var (
	tapLine      = regexp.MustCompile(`(?m)^([ \t]*)(not )?ok +\d+\b(?: -)? ?(.*)$`)
	tapDirective = regexp.MustCompile(`(?i)(?:^|[^\\])#\s*(?:skip|todo)`)
	tapPlan      = regexp.MustCompile(`^1\.\.(\d+)`)
)

func parseTAP(name, content string) ([]result, error) {
	var results []result
	var depths []int
	planned, planLine, top := 0, 0, 0
	for i, line := range strings.Split(content, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "Bail out!") {
			return nil, text.Warning{File: name, Line: i + 1, Message: "the tests bailed out, so they prove nothing"}
		}
		if plan := tapPlan.FindStringSubmatch(line); plan != nil {
			count, _ := strconv.Atoi(plan[1])
			planned, planLine = planned+count, i+1
		}
		found := tapLine.FindStringSubmatch(line)
		if found == nil {
			continue
		}
		r, depth := result{name: found[3], state: Proven}, len(found[1])
		if tapDirective.MatchString(found[3]) {
			r.state = Skipped
		} else if found[2] != "" {
			r.state = Failed
		}
		first := len(depths)
		for first > 0 && depths[first-1] > depth {
			first--
		}
		r.state = withChildren(r.state, results[first:])
		if results, depths = append(results, r), append(depths, depth); depth == 0 {
			top++
		}
	}
	if top < planned && top > 0 {
		return nil, text.Warning{File: name, Line: planLine, Message: fmt.Sprintf("%d tests were planned and only %d reported", planned, top)}
	}
	return results, nil
}
