package condition

import (
	"fmt"
	"strings"
	"testing"
)

func TestTail(t *testing.T) {
	var long tail
	for i := range 20000 {
		fmt.Fprintf(&long, "\x1b[31mline %d\x1b[0m\n", i)
	}
	got := long.String()
	if !strings.HasPrefix(got, "line 19970\n") || !strings.HasSuffix(got, "\nline 19999") {
		t.Errorf("got %q", got)
	}
	if len(long.data) > 2*keptBytes {
		t.Errorf("it keeps %d bytes", len(long.data))
	}
	wide := tail{data: []byte(strings.Repeat("é ", 2000) + "x")}
	if got := wide.String(); got != " "+strings.Repeat("é ", 999)+"x" {
		t.Errorf("got %d bytes, from %q", len(got), got[:4])
	}
}
