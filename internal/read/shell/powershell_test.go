package shell

import (
	"slices"
	"strings"
	"testing"
)

// running lists the calls of a line that do more than print.
func running(line Line) (all []string) {
	for _, call := range line.Calls() {
		if len(call.Programs) > 0 && !Printers.Has(call.Program()) {
			all = append(all, strings.Join(call.Argv(), ","))
		}
	}
	slices.Sort(all)
	return all
}

func TestPowerShell(t *testing.T) {
	for command, want := range map[string]string{
		"a 1; b 2 | c && d\r\ne":                     "a,1 b,2 c d e",
		"if (a 1) { b } else{c}":                     "a,1 b c",
		"if($x -eq 1){a}":                            "a",
		"foreach ($f in a 1) { b $f }":               "a,1 b,$f",
		"try { a } catch [E] { b } finally { c }":    "a b c",
		"$x = a 1; $y=b; $env:Z = 'c'; [int]$n += d": "a,1 b d",
		"$h = @{ K = a; L = 'b' }; return c":         "a c",
		"& a 1; . b; $x = & 'c d' 2":                 "a,1 b c d,2",
		"a `\n  1 `\n  2":                            "a,1,2",
		"a 1 |\n b":                                  "a,1 b",
		`C:\t\a.exe .\b\ "c\" d`:                     `C:\t\a.exe,.\b\,c\,d`,
		"a (b 1) -R --k=v 2>&1 > log":                "a,(…),-R,--k=v b,1",
		"a | % { b $_ }":                             "%,{…} a b,$_",
		`Write-Host "x $(a) ; b" '$(c)'`:             "a",
		"a 'it''s' \"`\"; b\"":                       `a,it's,"; b`,
		"a # it's; b\nc <# d's\ne #> 1":              "a c,1",
		"echo @'\nit's\na\n'@\nb":                    "b",
		"echo @\"\n\"\na\n$(b) `$(c)\n\"@; d":        "b d",
		"'a'; 12; $b":                                "",
		"iex 'a 1'":                                  "a,1 iex,a 1",
		`cmd /c "a .\b"`:                             `a,.\b cmd,/c,a .\b`,
		"a 'open":                                    "a,open",
		") } a":                                      "a",
	} {
		if got := strings.Join(running(ParseFor("PowerShell", command)), " "); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
	if got := running(Parse(`pwsh -Command 'if ($a) { b .\c }'`)); !slices.Contains(got, `b,.\c`) {
		t.Errorf("from bash: got %q", got)
	}
}

func FuzzPowerShell(f *testing.F) {
	for _, seed := range []string{"&", "@", "@'", "$x =", "a >", "${", "\"$(", "`", "if(", "& | .", "a = = b", "> >"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		for _, call := range ParseFor("pwsh", command).Calls() {
			if len(call.Words) == 0 {
				t.Errorf("%q has a call with no words", command)
			}
		}
	})
}
