package main

import (
	"io"
	"testing"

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
