//go:build unix

package main

import (
	"fmt"
	"strings"

	"jardim/internal/dev/synth"
)

// stored measures runs over a large store, whose transcripts have not changed.
func (b bench) stored() {
	const sessions = 2000
	tools := strings.Fields("git npm pytest cargo make docker rg go node ffmpeg")
	var rules []string
	for n := range 100 {
		const rule = `{"id": "r%d", "padrao": "^%s task%d\\b", "mensagem": "No.", "aprovado_em": "2026-01-01"}`
		rules = append(rules, fmt.Sprintf(rule, n, tools[n%len(tools)], n))
	}
	commands := b.runOnStored(sessions, 500, "["+strings.Join(rules, ",")+"]", func(n int) string {
		return fmt.Sprintf("$ %s task%d src/file%d => ok", tools[n%len(tools)], n%4999, n%97)
	})
	row("1,000,000 stored commands and 100 rules", "%s; %.1f s of CPU", commands, commands.cpu.Seconds())

	errors := b.runOnStored(sessions, 100, "[]", func(n int) string {
		const step = "! %s task%d => error: cannot load %s for %s"
		return fmt.Sprintf(step, tools[n%len(tools)], n%4999, madeUpWord(n%701), madeUpWord(n%29))
	})
	row("200,000 stored errors", "%s", errors)
}

func (b bench) runOnStored(sessions, steps int, rules string, step func(n int) string) cost {
	defer b.discard("stored")
	for s := range sessions {
		script := []string{fmt.Sprintf("2026-%02d-%02d /projetos/p%d", 1+s%12, 1+s%28, s), "> go on"}
		for n := range steps {
			script = append(script, step(s*steps+n))
		}
		b.write(fmt.Sprintf("stored/%d.jsonl", s), []byte(synth.Script(strings.Join(script, "\n"))))
	}
	b.firstRun(1, "--sessoes", b.path("stored"))
	b.write("home/.config/jardim/ganchos.json", []byte(rules))
	return median(slowRepeats, func() cost { return b.run("--sessoes", b.path("stored")) })
}

// madeUpWord returns a distinct word for each n. It has no digits, because error signatures mask them.
func madeUpWord(n int) string {
	return strings.Map(func(digit rune) rune { return 'k' + digit - '0' }, fmt.Sprintf("%06d", n*7919%1_000_000))
}
