package proof

import (
	"fmt"
	"strings"
	"testing"
)

// events writes `go test -json` for package p, from entries such as "run TestA".
func events(entries ...string) string {
	var out strings.Builder
	for _, entry := range entries {
		action, test, _ := strings.Cut(entry, " ")
		fmt.Fprintf(&out, `{"Action":%q,"Package":"p","Test":%q}`+"\n", action, test)
	}
	return out.String()
}

func TestParseResults(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"go", "# compiling\n" + events("run A", "output A", "pass A", "skip B", "pass"), "A=provado B=pulado"},
		{"go never ends", events("run A"), "A=falhou"},
		{"go package fails alone", events("run A", "pass A", "fail"), "A=falhou"},
		{"go package fails by a test", events("pass A", "fail B", "fail"), "A=provado B=falhou"},
		{"go subtests skipped", events("run A", "run A/x", "skip A/x", "pass A"), "A=pulado A/x=pulado"},
		{"go neighbour skipped", events("run A", "skip AB", "pass A"), "A=provado AB=pulado"},
		{"go twice", events("run A", "fail A", "run A", "pass A"), "A=falhou A=provado"},
		{"tap", "1..3\nok 1 - a\nnot ok 2 b\nnot ok 3 c # TODO", "a=provado b=falhou c # TODO=pulado"},
		{"tap without numbers", "ok - a\nnot ok b\nnot ok\nok  \tpkg\t1s\nokay", "a=provado b=falhou =falhou"},
		{
			"junit suite fails alone",
			`<testsuites><testsuite errors="1"><testcase name="a"/></testsuite><testcase name="b"/></testsuites>`,
			"b=provado a=falhou",
		},
		{
			"node's parent fails alone",
			`<testsuites><testsuite><testcase name="a"/></testsuite><!-- suites 0 --><!-- fail 1 --></testsuites>`,
			"a=falhou",
		},
		{
			"node's parent fails by a child",
			`<testsuites><testsuite><testcase name="a"/><testcase name="b"><failure/></testcase></testsuite>` +
				`<!-- suites 0 --><!-- fail 2 --></testsuites>`,
			"a=provado b=falhou",
		},
		{"tap in colour", "\x1b[32mok 1 a\x1b[0m\r\n", "a=provado"},
		{"tap escaped mark", `ok 1 a \# skip`, `a \# skip=provado`},
		{"tap subtests skipped", "ok 1 a\n  ok 1 x # SKIP\nok 2 b", "a=provado x # SKIP=pulado b=pulado"},
		{"tap printing xml", "ok 1 a\n<testsuite>", "a=provado"},
		{
			"junit",
			`<testsuites><testsuite><testcase name="a"/><testcase name="b"><failure/></testcase>` +
				`<testcase name="c"><error/></testcase><testcase name="d"><skipped/></testcase>` +
				`</testsuite></testsuites>`,
			"a=provado b=falhou c=falhou d=pulado",
		},
		{
			"junit suite's tag",
			`<testsuite name="x @spec:AC-1"><testsuite><testcase name="a"/></testsuite></testsuite>`,
			"@spec:AC-1 a=provado",
		},
		{"junit in latin-1", "<testsuite><testcase name=\"caf\xe9 com\"/></testsuite>", "café com=provado"},
	} {
		results, err := parseResults("r", []byte(c.content))
		var got []string
		for _, r := range results {
			got = append(got, r.name+"="+string(r.state))
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestResultsThatProveNothing(t *testing.T) {
	for content, want := range map[string]string{
		"PASS":                        "r: no test result in it",
		"1..2":                        "r: no test result in it",
		events("pass A") + "{broken":  "r:2: not a `go test -json` event",
		"ok 1 a\nBail out!":           "r:2: the tests bailed out",
		"ok 1 a\n  ok 1 sub\n1..2":    "r:3: 2 tests were planned and only 1 reported",
		"noise\n<testsuite>\n</oops>": "r:3: not valid JUnit XML",
	} {
		if _, err := parseResults("r", []byte(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestWhatATestPrintsDoesNotPickTheFormat(t *testing.T) {
	const event = `{"Action":"pass","Package":"p","Test":"TestOther"}`
	for content, want := range map[string]State{
		"<testsuite><testcase name='a'><system-out>\n" + event + "</system-out></testcase></testsuite>": Proven,
		"{\"Action\": \"s3:GetObject\"}\nok 1 - a\n1..1\n":                                              Proven,
		"ok 1 - a\n" + event + "\n1..1\n":                                                               Proven,
		`{"Action":"output","Output":"<testsuite>"}` + "\n" + `{"Action":"pass","Test":"a"}`:            Proven,
		"<testsuite><testcase name='a' status='disabled'/></testsuite>":                                 Skipped,
		"<testsuite><testcase name='a' status='run' result='suppressed'/></testsuite>":                  Skipped,
	} {
		results, err := parseResults("r", []byte(content))
		if err != nil || len(results) != 1 || !strings.HasSuffix(results[0].name, "a") || results[0].state != want {
			t.Errorf("%s: got %+v, %v", content, results, err)
		}
	}
}
