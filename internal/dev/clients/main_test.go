//go:build clients

package clients

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var (
	latest  = flag.Bool("latest", false, "try each client's newest release instead of the pinned one")
	playing = flag.String("built", "",
		"the `folder` of jardim's binaries; the suite sets it when it starts itself again")
	namespace = []string{"unshare", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
)

// TestMain fetches and builds what is needed, and then runs the tests in a process that has only loopback.
func TestMain(m *testing.M) {
	flag.Parse()
	if *playing != "" {
		os.Exit(m.Run())
	}
	if err := prepareAndPlay(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func prepareAndPlay() error {
	for _, c := range clients {
		if err := install(c.release()); err != nil {
			return err
		}
	}
	built, err := os.MkdirTemp("", "jardim-built")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(built) }()
	if err := run("go", "build", "-o", built, "jardim/cmd/..."); err != nil {
		return err
	}
	return run(append(append(isolation(), os.Args...), "-built", built)...)
}

// isolation returns the command prefix that starts a program with no network, if the system allows that.
func isolation() []string {
	if err := run(append(namespace, "true")...); err != nil {
		fmt.Fprintln(os.Stderr, "no network namespace here, so only their settings keep the clients offline:", err)
		return nil
	}
	return namespace
}

func run(argv ...string) error {
	command := exec.CommandContext(context.Background(), argv[0], argv[1:]...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", argv[0], err)
	}
	return nil
}

// release is a client's npm package.
type release struct {
	name, version string
	binary        string // a pattern for the program, below node_modules
}

func (r release) wanted() string {
	if *latest {
		return r.name + "@latest"
	}
	return r.name + "@" + r.version
}

// folder is where the release is kept from one run to the next.
func (r release) folder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "jardim-clients", r.wanted()), err
}

// program returns the installed client. It is never looked for on PATH, where the user's own would be.
func (r release) program() (string, error) {
	folder, err := r.folder()
	if err != nil {
		return "", err
	}
	found, _ := filepath.Glob(filepath.Join(folder, "node_modules", r.binary))
	if len(found) == 0 {
		return "", fmt.Errorf("%s has no %s", folder, r.binary)
	}
	return found[0], nil
}

func install(r release) error {
	folder, err := r.folder()
	if err != nil {
		return err
	}
	return run("npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", r.wanted())
}
