package dialect

import (
	"strings"
	"testing"
)

func TestArguments(t *testing.T) {
	for request, want := range map[string]string{
		`{"tool_name":"WebFetch","tool_input":{"url":"a","more":[{"deep":["b",1]},null]}}`: "a b",
		`{"tool_name":"mcp__x__y","tool_input":{"path":"a","sql":"b"}}`:                    "a b",
		`{"tool_name":"Write","tool_input":{"file_path":"a","content":"b"}}`:               "",
		`{"tool_name":"Bash","tool_input":{"command":"a","description":"b"}}`:              "",
	} {
		parsed, err := NewRequest(nil, []byte(request))
		if err != nil {
			t.Fatal(err)
		}
		got := decodeCall(parsed, func(tool string) bool { return tool == "Bash" }).Arguments
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", request, got)
		}
	}
}
