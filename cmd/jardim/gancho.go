package main

import (
	"github.com/spf13/cobra"

	"jardim/internal/agent"
)

// gancho only documents the hook: execute runs it before any flag is parsed.
func gancho() *cobra.Command {
	return &cobra.Command{
		Use:   "gancho",
		Short: "The hook: answer one agent event on stdin",
		Long: "Answers one " + agent.Titles() + " event on stdin. " +
			"It exits 2 only to block, with the rule's id and message on\n" +
			"stderr, and 0 on any trouble of its own. It guards against slips, not against an attacker.",
		Example: `  echo '{"tool_name":"Bash","tool_input":{"command":"pkill -f x"}}' | jardim gancho`,
		Run:     func(*cobra.Command, []string) {},
	}
}
