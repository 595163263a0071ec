package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// englishCommands has the other names of a command. The help shows the first.
var englishCommands = map[string]string{
	"adiar": "snooze", "agendar": "schedule", "aprovar": "approve", "buscar": "search", "consultar": "consult",
	"criar": "create", "decisoes": "decisions", "degrau": "ladder", "desfazer": "undo", "desinstalar": "uninstall",
	"desligar": "disable off", "duvidas": "doubts", "esquecer": "forget", "exportar": "export", "gancho": "hook",
	"ganchos": "rules hooks", "grupos": "groups", "ignorar": "ignore", "instalar": "install",
	"instrucoes": "instructions", "juntar": "join", "licao": "lesson", "ligar": "enable on", "listar": "list",
	"liberar": "lift", "consertar": "fix", "propor": "propose", "compartilhar": "share", "confiar": "trust",
	"marcar": "mark", "mostrar": "show", "portao": "gate gates", "provar": "prove", "rejeitar": "reject",
	"resolver": "resolve", "revisar": "review", "separar": "split", "testar": "test", "validar": "validate",
}

// englishFlags has the flag that each English name stands for.
var englishFlags = map[string]string{
	"action": "acao", "all": "todos", "answer": "resposta", "before": "antes", "command": "comando",
	"content": "conteudo", "date": "data", "dry-run": "simular", "error": "erro", "evidence": "evidencia",
	"except": "exceto", "fix": "correcao", "folder": "pasta", "forget": "esquecer", "format": "formato",
	"full": "completo", "import": "importar", "kind": "tipo", "language": "idioma", "message": "mensagem",
	"no-sessions": "sem-sessoes", "output": "saida", "path": "caminho", "pattern": "padrao",
	"prediction": "previsao", "problem": "problema", "profile": "perfil", "project": "projeto",
	"question": "pergunta", "reminders": "lembretes", "remove": "remover", "replace-kit": "substituir-kit",
	"results": "resultados", "root": "raiz", "rules": "regras", "rung": "degrau", "service": "servico",
	"sessions": "sessoes", "show": "mostrar", "threshold": "limite", "timeout": "tempo", "tool": "ferramenta",
	"until": "ate", "when": "quando", "replacement": "por", "with": "com", "yes": "sim",
	"proof": "prova", "freeze": "congelar", "recheck": "conferir",
}

// addEnglishNames lets each command and flag below one be called by its English name too, and says so in the help.
func addEnglishNames(command *cobra.Command) {
	for english, name := range englishFlags {
		if flag := command.Flags().Lookup(name); flag != nil {
			flag.Usage += " [--" + english + "]"
		}
	}
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(cmp.Or(englishFlags[name], name))
	})
	command.Aliases = strings.Fields(englishCommands[command.Name()])
	if len(command.Aliases) > 0 {
		command.Short += " [" + command.Aliases[0] + "]"
	}
	for _, child := range command.Commands() {
		addEnglishNames(child)
	}
}
