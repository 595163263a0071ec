package text

import "fmt"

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
