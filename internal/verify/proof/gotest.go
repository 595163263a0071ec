package proof

import (
	"encoding/json"
	"slices"
	"strings"
)

// goTest names a test or, if Test is "", a whole package.
type goTest struct{ Package, Test string }

// goTestRun follows the events of `go test -json`.
type goTestRun struct {
	results []result
	running map[goTest]int // index in results
}

func parseGoTest(name, content string) ([]result, error) {
	run := goTestRun{running: map[goTest]int{}}
	for i, line := range strings.Split(content, "\n") {
		if !strings.HasPrefix(strings.TrimSpace(line), "{") {
			continue // the compiler's own messages
		}
		var event struct{ Action, Package, Test string }
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			return nil, faultAt(name, i+1, "not a `go test -json` event: %v", err)
		}
		run.follow(event.Action, goTest{Package: event.Package, Test: event.Test})
	}
	return run.results, nil
}

func (g *goTestRun) follow(action string, test goTest) {
	if test.Test == "" {
		if action == "fail" || action == "run" {
			g.failPackage(test.Package)
		}
		return
	}
	switch action {
	case "run":
		g.running[test] = len(g.results)
		g.add(test, Failed) // a test that starts and never ends stays failed
	case "pass":
		g.end(test, Proven)
	case "fail":
		g.end(test, Failed)
	case "skip":
		g.end(test, Skipped)
	}
}

func (g *goTestRun) add(test goTest, state State) {
	g.results = append(g.results, result{suite: test.Package, name: test.Test, state: state})
}

func (g *goTestRun) end(test goTest, state State) {
	at, started := g.running[test]
	if !started {
		g.add(test, state)
		return
	}
	var subtests []result
	for _, later := range g.results[at+1:] {
		if strings.HasPrefix(later.name, test.Test+"/") {
			subtests = append(subtests, later)
		}
	}
	g.results[at].state = withChildren(state, subtests)
	delete(g.running, test)
}

// failPackage marks every test of a failed package as failed, unless one already is. A panic, a race or TestMain can
// fail a package whose tests all passed.
func (g *goTestRun) failPackage(name string) {
	if slices.ContainsFunc(g.results, func(r result) bool { return r.suite == name && r.state == Failed }) {
		return
	}
	for i := range g.results {
		if g.results[i].suite == name {
			g.results[i].state = Failed
		}
	}
}
