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

const quit = 'q'

// The answers to questions, as choice returns them.
const (
	yesWords     text.List = "y yes s sim"
	noWords      text.List = "n no nao"
	approveWords text.List = "a approve accept aprovar aceitar"
	rejectWords  text.List = "r reject rejeitar recusar"
	editWords    text.List = "e edit editar"
	quitWords    text.List = "q quit sair stop exit"
)

// choice asks for a key on a terminal, and takes a whole line from a pipe: "skip" only starts like "sim".
func (c *console) choice(prompt string) string {
	if pressed, ok := c.keyPress(prompt); ok {
		return text.Key(string(pressed))
	}
	return c.typedChoice(prompt)
}

// typedChoice waits for Enter on a terminal too.
func (c *console) typedChoice(prompt string) string {
	answer, ok := c.line(prompt)
	if !ok {
		return string(quit)
	}
	return strings.Join(text.Words(answer), "-")
}

// keyPress does not wait for Enter. ok is false if the input is no terminal.
func (c *console) keyPress(prompt string) (pressed rune, ok bool) {
	fd, interactive := terminal(c.stdin)
	if !interactive {
		return 0, false
	}
	before, err := term.MakeRaw(fd)
	if err != nil {
		return 0, false
	}
	fmt.Fprint(c.stderr, prompt)
	pressed, _, err = c.answers.ReadRune()
	_ = term.Restore(fd, before)
	const interrupt, endOfInput, escape = 3, 4, 27
	if err != nil || pressed == interrupt || pressed == endOfInput || pressed == escape {
		pressed = quit
	}
	fmt.Fprintln(c.stderr, text.Line(string(pressed)))
	return pressed, true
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
