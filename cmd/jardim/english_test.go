package main

import (
	"io"
	"slices"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/rules"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestEveryEnglishNameStandsForSomething(t *testing.T) {
	commands, flags := map[string]bool{}, map[string]bool{}
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		commands[command.Name()] = true
		command.Flags().VisitAll(func(flag *pflag.Flag) { flags[flag.Name] = true })
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(newRoot(newConsole(nil, io.Discard, io.Discard)))
	for name := range englishCommands {
		if !commands[name] {
			t.Errorf("no command is named %s", name)
		}
	}
	for english, name := range englishFlags {
		if !flags[name] || flags[english] {
			t.Errorf("--%s stands for --%s, which is no flag, or is a flag itself", english, name)
		}
	}
}

// TestEveryNameOfADecisionIsAskedAbout also fails for a new command that nobody has put in either list.
func TestEveryNameOfADecisionIsAskedAbout(t *testing.T) {
	const deciding = text.List(`aprovar rejeitar desligar ligar liberar criar revisar desfazer confiar desinstalar
		esquecer consultar`)
	const harmless = text.List(`run consertar buscar instalar agendar doctor instrucoes gancho marcar licao degrau
		exportar retro validar provar listar propor testar compartilhar mostrar duvidas juntar separar ignorar resolver
		adiar decisoes`)
	all, _ := rules.Load(config.Dirs{Config: t.TempDir()})
	builtIn := all[slices.IndexFunc(all, func(rule *rules.Compiled) bool { return rule.ID == rules.UserOnly })]
	var visit func(typed string, command *cobra.Command)
	visit = func(typed string, command *cobra.Command) {
		for _, child := range command.Commands() {
			for _, name := range append([]string{child.Name()}, child.Aliases...) {
				visit(typed+" "+name, child)
			}
		}
		asks := builtIn.Matches(rules.NewCommand(typed+" --yes", "/", nil))
		if !command.HasSubCommands() && (asks != deciding.Has(command.Name()) || asks == harmless.Has(command.Name())) {
			t.Errorf("%s: asks is %v", typed, asks)
		}
	}
	visit("jardim", newRoot(newConsole(nil, io.Discard, io.Discard)))
}
