package shell

import (
	"strings"
	"testing"
)

func TestWhatNestsWithoutBrackets(t *testing.T) {
	const times = 100_000
	shapes := map[string]string{"echo $((": "~", "": "if ", "echo ": "$[", "[[ ": "! ", "a; ": "time "}
	for opening, unit := range shapes {
		command := opening + strings.Repeat(unit, times)
		if !TooComplex(command) || Parse(command) != nil {
			t.Errorf("%.12q was read", command)
		}
	}
}

func TestLongIsNotDeep(t *testing.T) {
	const times = 20_000
	for _, unit := range []string{"a | ", "a && ", "a || ", "a; ", "f() { a; }; "} {
		calls := Parse(strings.Repeat(unit, times) + "last").Calls()
		if len(calls) != times+1 || calls[times].Program() != "last" {
			t.Errorf("%q: got %d calls", unit, len(calls))
		}
	}
}

func TestAHeredocThatBashCannotExpand(t *testing.T) {
	calls := Parse("cat > a.js <<EOF\n${a.b} ${{ c }}\nEOF\nlast").Calls()
	if len(calls) != 2 || calls[1].Program() != "last" {
		t.Errorf("got %+v", calls)
	}
}

func TestBracketsInTextNestNothing(t *testing.T) {
	open := strings.Repeat("f({\n", 3*MaxNesting)
	for _, command := range []string{"cat <<'E'\n" + open + "E\nlast", "echo '" + open + "'; last"} {
		if calls := Parse(command).Calls(); len(calls) != 2 || calls[1].Program() != "last" {
			t.Errorf("%.12q: got %d calls", command, len(calls))
		}
	}
	if calls := ParseFor("pwsh", "echo '"+open+"'; last").Calls(); len(calls) != 2 {
		t.Errorf("PowerShell: got %d calls", len(calls))
	}
}
