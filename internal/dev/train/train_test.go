package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// "zorble" is in no list of cues, so only training can separate these messages.
func TestItLearnsAWordThatNobodyListed(t *testing.T) {
	var rows strings.Builder
	for n := range 40 {
		const row = `{"repo":"r%d","idioma":"en","texto":"%s part %d","label":%q}` + "\n"
		fmt.Fprintf(&rows, row, n%4, "quite zorble", n, yes)
		fmt.Fprintf(&rows, row, n%4, "next comes", n, no)
	}
	messages := write(t, "messages.jsonl", rows.String())
	var weights [2][]byte
	for i := range weights {
		var out strings.Builder
		into := filepath.Join(t.TempDir(), "weights.bin")
		if err := run([]string{messages}, into, &out); err != nil || !strings.HasSuffix(out.String(), "F1 1.00\n") {
			t.Fatalf("got %q, %v", &out, err)
		}
		weights[i], _ = os.ReadFile(into)
	}
	if !bytes.Equal(weights[0], weights[1]) || bytes.Contains(weights[0], []byte("zorble")) {
		t.Error("the weights differ between runs, or hold text")
	}
}

func TestABadLineIsNamed(t *testing.T) {
	err := run([]string{write(t, "messages.jsonl", "{}\n{")}, filepath.Join(t.TempDir(), "w"), io.Discard)
	if err == nil || !strings.Contains(err.Error(), "messages.jsonl:2: ") {
		t.Errorf("got %v", err)
	}
}
