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
	if err != nil {
		return err
	}
	_, err = c.stdout.Write(data)
	return err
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

// The answers to questions, as choice returns them.
const (
	yesWords     text.List = "y yes s sim"
	noWords      text.List = "n no nao"
	approveWords text.List = "a approve accept aprovar aceitar"
	rejectWords  text.List = "r reject rejeitar recusar"
	editWords    text.List = "e edit editar"
	quitWords    text.List = "q quit sair stop exit"
)

// choice takes a whole line, on a terminal too: "nao" has an "a" in it, and "skip" only starts like "sim".
func (c *console) choice(prompt string) string {
	answer, ok := c.line(prompt)
	if !ok {
		return "q"
	}
	return strings.Join(text.Words(answer), "-")
}

func (c *console) confirm(question string) bool {
	answer, _ := c.line(question + " [y/N] ")
	return yesWords.Has(strings.ToLower(answer))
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
			bar := strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
			fmt.Fprintf(c.stderr, "\rreading %s %d/%d MB", bar, done>>20, total>>20)
		}
	}
}
