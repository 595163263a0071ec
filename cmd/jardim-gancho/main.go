// Command jardim-gancho is `jardim gancho` alone. It runs before every tool
// call of an agent, so it links nothing that is slow to start.
package main

import (
	"os"

	"jardim/internal/hook"
)

func main() { os.Exit(hook.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
