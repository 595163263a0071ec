package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"jardim/internal/base/datafile"
	"jardim/internal/review"
	"jardim/pipeline"
)

// console holds the standard streams and, once a command has opened it, the user's garden.
type console struct {
	review.Terminal
	garden  *pipeline.Garden
	session *review.Session // records the user's decisions, for desfazer
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *console {
	return &console{Terminal: review.Terminal{
		Stdin: bufio.NewReader(stdin), Stdout: stdout, Stderr: stderr, Interactive: isTerminal(stdin),
	}}
}

// t returns a message in the user's language, and tell prints it.
func (c *console) t(key string, args ...any) string { return c.garden.Language().T(key, args...) }
func (c *console) tell(key string, args ...any)     { c.Say(c.t(key, args...)) }

func (c *console) say(format string, args ...any) { fmt.Fprintf(c.Stdout, format+"\n", args...) }

func printJSON[T any](c *console, value T) error {
	data, err := datafile.EncodeJSON(value)
	if err != nil {
		return err
	}
	_, err = c.Stdout.Write(data)
	return err
}

func isTerminal[T any](stream T) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// progress returns a progress bar for a terminal, and nil for anything else.
func (c *console) progress() func(done, total int64) {
	if !isTerminal(c.Stderr) {
		return nil
	}
	const width = 30
	var drawn time.Time
	return func(done, total int64) {
		if done >= total {
			fmt.Fprint(c.Stderr, "\r\x1b[K")
		} else if time.Since(drawn) > 80*time.Millisecond {
			drawn = time.Now()
			filled := int(width * done / total)
			bar := strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
			fmt.Fprintf(c.Stderr, "\r%s %d/%d MB", bar, done>>20, total>>20)
		}
	}
}
