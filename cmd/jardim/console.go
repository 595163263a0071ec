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
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// console is the user's terminal, or whatever stands in for it.
type console struct {
	stdin          io.Reader
	answers        *bufio.Reader
	stdout, stderr io.Writer
}

func (c *console) say(format string, args ...any) { fmt.Fprintf(c.stdout, format+"\n", args...) }

func (c *console) warn(format string, args ...any) {
	fmt.Fprintln(c.stderr, "warning:", text.Line(fmt.Sprintf(format, args...)))
}

func printJSON[T any](c *console, value T) error {
	data, err := datafile.EncodeJSON(value)
	if err == nil {
		_, err = c.stdout.Write(data)
	}
	return err
}

// emit writes a document to a file, or to stdout for "" and "-".
func (c *console) emit(document []byte, path string) error {
	if path == "" || path == "-" {
		_, err := c.stdout.Write(document)
		return err
	}
	return fsx.Write(fsx.Abs(path), document, fsx.Shared)
}

// terminal returns the descriptor of a stream that is a terminal.
func terminal[T any](stream T) (fd int, isTerminal bool) {
	file, isFile := any(stream).(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// line asks for a line of text. ok is false at the end of the input.
func (c *console) line(prompt string) (answer string, ok bool) {
	fmt.Fprint(c.stderr, prompt)
	answer, err := c.answers.ReadString('\n')
	if _, interactive := terminal(c.stdin); !interactive || err != nil {
		fmt.Fprintln(c.stderr)
	}
	return strings.TrimSpace(answer), err == nil || answer != ""
}

const quit = 'q'

// key asks for one key: pressed on a terminal, or the start of a line from a pipe.
func (c *console) key(prompt string) rune {
	fd, interactive := terminal(c.stdin)
	var before *term.State
	if interactive {
		before, _ = term.MakeRaw(fd)
	}
	if before == nil {
		answer, ok := c.line(prompt)
		if !ok {
			return quit
		}
		return []rune(strings.ToLower(answer) + " ")[0]
	}
	fmt.Fprint(c.stderr, prompt)
	pressed, _, err := c.answers.ReadRune()
	_ = term.Restore(fd, before)
	const interrupt, endOfInput, escape = 3, 4, 27
	if err != nil || pressed == interrupt || pressed == endOfInput || pressed == escape {
		pressed = quit
	}
	fmt.Fprintln(c.stderr, text.Line(string(pressed)))
	return []rune(strings.ToLower(string(pressed)))[0]
}

func (c *console) confirm(question string) bool {
	answer, _ := c.line(question + " [y/N] ")
	return text.List("y yes s sim").Has(strings.ToLower(answer))
}

// progress returns a progress bar for a terminal, and nil for anything else.
func (c *console) progress() func(done, total int64) {
	if _, interactive := terminal(c.stderr); !interactive {
		return nil
	}
	const width = 30
	var drawn time.Time
	return func(done, total int64) {
		if done >= total {
			fmt.Fprint(c.stderr, "\r\x1b[K")
		} else if time.Since(drawn) > 80*time.Millisecond {
			drawn = time.Now()
			filled := int(width * done / total)
			fmt.Fprintf(c.stderr, "\rreading %s%s %d/%d MB", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done>>20, total>>20)
		}
	}
}
