// Command jardim finds the mistake that coding agents keep making across
// projects, and proposes a protection stronger than a written rule.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/hook"
)

// version is set by the release script.
var version = ""

func init() { cobra.EnableCommandSorting = false }

func main() {
	os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// The exit codes.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// failure is an error of a command that was rightly used. All others are usage errors.
type failure struct{ error }

// usageError is a wrong use that only the command itself can notice.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errVerdict is a negative verdict that has already been printed.
var errVerdict = errors.New("negative verdict")

// execute is the whole program, and the one place where errors become messages and exit codes.
func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// The hook bypasses flag parsing: a usage error's exit code would block the agent.
	if callsHook(args) {
		return hook.Run(args[1:], stdin, stdout, stderr)
	}
	root := newRoot(newConsole(stdin, stdout, stderr))
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteC()
	if err == nil {
		return exitDone
	}
	failed, rightlyUsed := errors.AsType[failure](err)
	if !rightlyUsed {
		fmt.Fprintf(stderr, "jardim: %s (see `%s --help`)\n", text.Line(err.Error()), command.CommandPath())
		return exitUsage
	}
	if !errors.Is(failed.error, errVerdict) {
		fmt.Fprintln(stderr, "jardim:", text.Line(err.Error()))
	}
	return exitFailed
}

func callsHook(args []string) bool {
	asksForHelp := len(args) > 1 && (args[1] == "--help" || args[1] == "-h")
	return len(args) > 0 && (args[0] == "gancho" || args[0] == "hook") && !asksForHelp
}

// runE is what cobra calls.
type runE = func(*cobra.Command, []string) error

// does adapts a command's body to cobra.
func does(body func(args []string) error) runE {
	return func(_ *cobra.Command, args []string) error {
		err := body(args)
		if _, wrongUse := errors.AsType[usageError](err); err == nil || wrongUse {
			return err
		}
		return failure{err}
	}
}

// parent makes a command that only holds others.
func parent(use, short string, children ...*cobra.Command) *cobra.Command {
	var names []string
	for _, child := range children {
		names = append(names, child.Name())
	}
	command := &cobra.Command{Use: use, Short: short, RunE: func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return usage("unknown command %q: use %s", args[0], strings.Join(names, ", "))
		}
		return usage("choose one of %s", strings.Join(names, ", "))
	}}
	command.AddCommand(children...)
	return command
}

const about = `jardim reads agents' transcripts and your failure logs, finds the mistake that keeps coming back,
and proposes a protection stronger than a written rule. It is offline and adopts nothing by itself.

Start with: jardim run`

func newRoot(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:           "jardim",
		Short:         "Find the mistake that your coding agents keep making, and lock it out",
		Long:          about,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("jardim {{.Version}}\n")
	addGroup(root, "Everyday:", c.run(), c.revisar(), c.consertar(), c.buscar(), c.desfazer())
	addGroup(root, "Set up:", c.instalar(), c.agendar(), c.doctor(), c.desinstalar())
	addGroup(root, "Protections:", c.ganchos(), c.instrucoes(), c.portao(), c.confiar(), gancho())
	addGroup(root, "Evidence:",
		c.grupos(), c.consultar(), c.marcar(), c.licao(), c.degrau(), c.exportar(), c.esquecer())
	addGroup(root, "Check an agent's work:", c.retro(), c.validar(), c.provar())
	addEnglishNames(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, found := debug.ReadBuildInfo(); found && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "dev"
}
