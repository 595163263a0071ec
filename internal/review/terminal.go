package review

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"jardim/internal/base/text"
)

// Terminal is the user's, or whatever stands in for it. Questions go to Stderr.
type Terminal struct {
	Stdin          *bufio.Reader
	Stdout, Stderr io.Writer
	Interactive    bool // a person types the answers
}

// Say prints a line.
func (t Terminal) Say(line string) { fmt.Fprintln(t.Stdout, line) }

// Warn prints a warning on one line.
func (t Terminal) Warn(format string, args ...any) {
	fmt.Fprintln(t.Stderr, "warning:", text.Line(fmt.Sprintf(format, args...)))
}

// Line asks for a line of text. ok is false at the end of the input.
func (t Terminal) Line(prompt string) (answer string, ok bool) {
	fmt.Fprint(t.Stderr, prompt, " ")
	answer, err := t.Stdin.ReadString('\n')
	if !t.Interactive || err != nil {
		fmt.Fprintln(t.Stderr)
	}
	return strings.TrimSpace(answer), err == nil || answer != ""
}

// The words that an answer may be, in either language.
const (
	Yes  text.List = "y yes s sim"
	No   text.List = "n no nao"
	View text.List = "v ver view mostrar show padrao pattern"

	accept text.List = "a approve accept aprovar aceitar"
	reject text.List = "r reject rejeitar recusar"
	edit   text.List = "e edit editar"
	snooze text.List = "d z adiar snooze"
	ignore text.List = "i ignorar ignore"
	fixed  text.List = "j f ja-resolvi resolvido resolvi fixed already-fixed"
	quit   text.List = "q quit sair stop exit"
)

// Word returns an answer as the lists spell it.
func Word(answer string) string { return strings.Join(text.Words(answer), "-") }

// Confirm asks a question whose default answer is no.
func (s *Session) Confirm(key string, args ...any) bool {
	answer, _ := s.Line(s.t("confirm", s.t(key, args...)))
	return Yes.Has(Word(answer))
}

// choose takes a whole line: "nao" has an "a" in it. Of single letters it takes only those that the prompt
// shows, since "s" may stand for "sim", "sair" or "skip". The end of the input is a "q".
func (s *Session) choose(prompt string) string {
	for {
		line, ok := s.Line(prompt)
		answer := Word(line)
		if !ok {
			return "q"
		}
		if len(answer) != 1 || strings.Contains(prompt, "["+answer+"]") {
			return answer
		}
		s.tell("review.unknown", answer)
	}
}
