package gate

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/redact"
)

const (
	keptBytes  = 64 << 10
	shownLines = 30
	shownBytes = 3000
)

// tail keeps the end of an output of any size.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if len(t.data) > 2*keptBytes {
		t.data = slices.Clone(t.data[len(t.data)-keptBytes:])
	}
	return len(p), nil
}

// String returns the last lines, without colours or secrets.
func (t *tail) String() string {
	clean := redact.Text(text.StripEscapes(string(t.data)))
	lines := strings.Split(strings.TrimSpace(clean), "\n")
	shown := strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
	shown = shown[max(0, len(shown)-shownBytes):]
	return strings.ToValidUTF8(shown, "") // the cut may have split a character
}
