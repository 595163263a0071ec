package text

import (
	"fmt"
	"strings"
)

// Warning is input that could not be used in full. Line is 0 for a whole file.
type Warning struct {
	File    string `json:"arquivo"`
	Line    int    `json:"linha"`
	Message string `json:"mensagem"`
}

func (w Warning) Error() string {
	if w.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", w.File, w.Line, w.Message)
	}
	return w.File + ": " + w.Message
}

// Unclean warns of the first line of a decoded file that did not come out as text.
func Unclean(file, content string) []Warning {
	at := strings.IndexAny(content, "\ufffd\x00")
	if at < 0 {
		return nil
	}
	const message = "some characters could not be read; save the file as UTF-8"
	return []Warning{{File: file, Line: LineAt(content, at), Message: message}}
}
