package proof

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"jardim/internal/base/text"
)

type junitSuite struct {
	Name     string       `xml:"name,attr"`
	Failures string       `xml:"failures,attr"`
	Errors   string       `xml:"errors,attr"`
	Comments string       `xml:",comment"`
	Suites   []junitSuite `xml:"testsuite"`
	Cases    []junitCase  `xml:"testcase"`
	junitFaults
}

type junitCase struct {
	Name    string    `xml:"name,attr"`
	Class   string    `xml:"classname,attr"`
	Skipped *struct{} `xml:"skipped"`
	// CTest and GoogleTest say only here that a test did not run.
	Status string `xml:"status,attr"`
	Result string `xml:"result,attr"`
	junitFaults
}

type junitFaults struct {
	Failure []struct{} `xml:"failure"`
	Error   []struct{} `xml:"error"`
}

func (f junitFaults) count() int { return len(f.Failure) + len(f.Error) }

// nodeTotal matches a total in the comments at the end of a file from Node's test runner.
var nodeTotal = regexp.MustCompile(`\b(suites|fail|cancelled) (\d+)`)

func parseJUnit(name, content string, linesBefore int) ([]result, error) {
	var root junitSuite
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // already decoded
	err := decoder.Decode(&root)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, faultAt(name, linesBefore+syntax.Line, "not valid JUnit XML: %s", syntax.Msg)
	}
	if err != nil {
		return nil, faultAt(name, 0, "not valid JUnit XML: %v", err)
	}
	if root.hidesFailedParent() {
		for i := range root.Suites { // the file does not say which suite failed
			root.Suites[i].Failure = []struct{}{{}}
		}
	}
	return root.results("", false), nil
}

// results lists a suite's tests. Each test inherits the tags and the failures of the suites that contain it.
func (s junitSuite) results(tags string, parentFailed bool) []result {
	for _, found := range tagPattern.FindAllString(s.Name, -1) {
		tags += found + " "
	}
	failures, _ := strconv.Atoi(s.Failures)
	faults, _ := strconv.Atoi(s.Errors)
	failed := parentFailed || s.count() > 0 || failures+faults > 0 && s.tally().faults == 0
	var all []result
	for _, test := range s.Cases {
		all = append(all, result{suite: test.Class, name: tags + test.Name, state: test.state(failed)})
	}
	for _, inner := range s.Suites {
		all = append(all, inner.results(tags, failed)...)
	}
	return all
}

// hidesFailedParent reports whether Node's totals count more failures than the file shows. Node writes a test that has
// subtests as a suite, and does not mark that suite when the test itself fails.
func (s junitSuite) hidesFailedParent() bool {
	totals := map[string]int{}
	for _, found := range nodeTotal.FindAllStringSubmatch(s.Comments, -1) {
		totals[found[1]], _ = strconv.Atoi(found[2])
	}
	below := s.tally()
	parents := max(0, below.suites-totals["suites"])
	return totals["fail"]+totals["cancelled"] > below.faults+min(parents, below.failedSuites)
}

// junitTally counts the failures and the suites inside a suite.
type junitTally struct{ faults, suites, failedSuites int }

func (s junitSuite) tally() (t junitTally) {
	for _, test := range s.Cases {
		t.faults += test.count()
	}
	for _, inner := range s.Suites {
		below := inner.tally()
		t.faults += below.faults + inner.count()
		t.suites += below.suites + 1
		t.failedSuites += below.failedSuites + min(1, below.faults)
	}
	return t
}

func (c junitCase) state(suiteFailed bool) State {
	const didNotRun = text.List("disabled notrun skipped suppressed ignored pending untested")
	status := strings.ToLower(c.Status)
	switch {
	case c.count() > 0, suiteFailed, text.List("fail failed").Has(status):
		return Failed
	case c.Skipped != nil, didNotRun.Has(status), didNotRun.Has(c.Result):
		return Skipped
	}
	return Proven
}
