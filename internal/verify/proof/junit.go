package proof

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

type junitSuite struct {
	Name   string       `xml:"name,attr"`
	Suites []junitSuite `xml:"testsuite"`
	Cases  []junitCase  `xml:"testcase"`
}

type junitCase struct {
	Name    string    `xml:"name,attr"`
	Class   string    `xml:"classname,attr"`
	Failure *struct{} `xml:"failure"`
	Error   *struct{} `xml:"error"`
	Skipped *struct{} `xml:"skipped"`
}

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
	return root.results(""), nil
}

// results passes the tags of the enclosing suites down to their tests.
func (s junitSuite) results(tags string) []result {
	for _, found := range tagPattern.FindAllString(s.Name, -1) {
		tags += found + " "
	}
	var all []result
	for _, test := range s.Cases {
		all = append(all, result{suite: test.Class, name: tags + test.Name, state: test.state()})
	}
	for _, inner := range s.Suites {
		all = append(all, inner.results(tags)...)
	}
	return all
}

func (c junitCase) state() State {
	switch {
	case c.Failure != nil, c.Error != nil:
		return Failed
	case c.Skipped != nil:
		return Skipped
	}
	return Proven
}
