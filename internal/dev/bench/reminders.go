//go:build unix

package main

import (
	"encoding/json"
	"fmt"

	"jardim/internal/model/protection"
)

const hookReminders = 1000

// reminderFile is what approving many reminders leaves: four in five are about an error, and the rest about content.
func reminderFile() []byte {
	errors := [][2]string{
		{`No module named 'pacote%d'`, "ModuleNotFoundError: No module named 'pacote%d'"},
		{`column "campo%d" does not exist`, `ERROR:  column "campo%d" does not exist`},
		{`Cannot find module '\./modulo%d'`, "Error: Cannot find module './modulo%d'"},
		{`undefined: Nome%d\b`, "./main.go:12:2: undefined: Nome%d"},
	}
	var list []protection.Rule
	for i := range hookReminders {
		rule := protection.Rule{
			ID:   fmt.Sprint("lembrete-", i),
			Tool: "*",
			Message: "Ative o ambiente do projeto e instale as dependências com o script de preparação antes de " +
				"rodar de novo; o pacote do sistema é de outra versão. (Aprendido em loja, FALHAS.md:7.)",
			Origin:   "loja/FALHAS.md:7 (2x)",
			Action:   protection.Remind,
			Learned:  []string{"loja"},
			Group:    fmt.Sprintf("g%07d", i),
			Approved: "2026-12-25",
		}
		if kind := i % (len(errors) + 1); kind < len(errors) {
			rule.Error = fmt.Sprintf(errors[kind][0], i)
			rule.Examples.Match = []string{fmt.Sprintf(errors[kind][1], i)}
		} else {
			rule.Content = fmt.Sprintf(`\bcliente\.metodo%d\((?!.*timeout=)`, i)
			rule.Examples.Match = []string{fmt.Sprintf("cliente.metodo%d(url)", i)}
		}
		list = append(list, rule)
	}
	encoded, err := json.MarshalIndent(list, "", "  ")
	check(err)
	return encoded
}
