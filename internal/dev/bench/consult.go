//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/dev/synth"
)

const standInFlag = "modelo"

// consult measures a first consultation, with a model that answers at once, and the run after it.
func (b bench) consult() {
	const projects, lessonsEach, sessions, messagesEach = 100, 20, 2000, 10
	maker := synth.New(1)
	for i := range projects {
		b.write(fmt.Sprintf("consult/p%d/FALHAS.md", i), []byte(maker.Lessons(lessonsEach, 0)))
	}
	for i := range sessions {
		talk := maker.Talk(b.path(fmt.Sprintf("consult/p%d", i%projects)), messagesEach)
		b.write(fmt.Sprintf("talks/%d.jsonl", i), []byte(talk))
	}
	scope := []string{"--raiz", b.path("consult"), "--sessoes", b.path("talks"), "--idioma", "en"}
	b.firstRun(1, scope...)
	self, err := os.Executable()
	check(err)
	asked := b.measure("", b.path("jardim"), "consultar", "--sim", "--idioma", "en", "--com", self+" -"+standInFlag)
	row("`consultar` on 20,000 messages and 2,000 lessons", "%s", asked)
	row("a run after it", "%s", median(slowRepeats, func() cost { return b.run(scope...) }))
}

var (
	questionRow = regexp.MustCompile(`(?m)^(\w+) "(\S+) (\S+ \S+)`)
	batchName   = regexp.MustCompile(`lote (L\w+)\n`)
)

// standIn answers the question on stdin. About one message in eight states one of 100 rules, one row in three has a
// twin, and one item in three gets a rule, of which some fail their examples.
func standIn() {
	data, err := io.ReadAll(os.Stdin)
	check(err)
	question := string(data)
	if _, items, hasItems := strings.Cut(question, "\nItems:\n"); hasItems {
		fmt.Printf(`{"fichas": {%s}}`, eachRow(items, cardFor))
		return
	}
	switch batch := batchName.FindStringSubmatchIndex(question); {
	case batch != nil:
		fmt.Printf(`{"lote": %q, "ditas": [%s]}`, question[batch[2]:batch[3]], eachRow(question[batch[1]:], ruleIn))
	case strings.Contains(question, `{"causas"`):
		_, rows, _ := strings.Cut(question, "\nRows:\n")
		fmt.Printf(`{"causas": {%s}}`, eachRow(rows, func(row []string) string {
			return fmt.Sprintf(`%q: "cause %d"`, row[1], text.Hash(row[0])%3000)
		}))
	default:
		var groups []string
		for _, set := range strings.Split(question, "\nSet:\n")[1:] {
			ids := eachRow(set, func(row []string) string { return `"` + row[1] + `"` })
			groups = append(groups, `{"ids": [`+ids+"]}")
		}
		fmt.Printf(`{"grupos": [%s]}`, strings.Join(groups, ","))
	}
}

func eachRow(rows string, answer func(row []string) string) string {
	var answers []string
	for _, row := range questionRow.FindAllStringSubmatch(rows, -1) {
		if each := answer(row); each != "" {
			answers = append(answers, each)
		}
	}
	return strings.Join(answers, ",")
}

func ruleIn(row []string) string {
	if rule := text.Hash(row[0]) % 800; rule < 100 {
		return fmt.Sprintf(`{"regra": "Keep to rule %d.", "diz": [%s]}`, rule, row[1])
	}
	return ""
}

func cardFor(row []string) string {
	const card = `%q: {"titulo": %q, "regras": [{"padrao": %q, "mensagem": "Do it the other way.", ` +
		`"exemplos": {"casa": [%q], "nao_casa": ["ls"]}}]}`
	command := "tool " + row[1]
	switch text.Hash(row[0]) % 15 {
	case 0:
		return fmt.Sprintf(card, row[1], row[3], command, "another")
	case 1, 2, 3, 4:
		return fmt.Sprintf(card, row[1], row[3], command, command)
	}
	return fmt.Sprintf("%q: null", row[1])
}
