//go:build unix

// Command bench measures the built binaries on made-up data, and prints the
// table of docs/performance.md. It needs python3 and 2 GB of disk.
//
//	go run ./internal/dev/bench [hook|lessons|transcripts|huge ...]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

const repeats = 5

// bench is a scratch folder with the binaries in it.
type bench struct{ dir string }

func main() {
	log.SetFlags(0)
	dir, err := os.MkdirTemp("", "jardim-bench")
	check(err)
	defer func() { _ = os.RemoveAll(dir) }()
	b := bench{dir}
	b.build("./cmd/...")
	for _, part := range []struct {
		name string
		run  func()
	}{{"hook", b.hook}, {"lessons", b.lessons}, {"transcripts", b.transcripts}, {"huge", b.huge}} {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], part.name) {
			part.run()
		}
	}
}

// check panics, so that the scratch folder is still removed.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func (b bench) path(parts ...string) string { return filepath.Join(b.dir, filepath.Join(parts...)) }

func (b bench) build(packages string) {
	build := exec.CommandContext(context.Background(), "go", "build", "-o", b.dir+"/", packages)
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())
}

func (b bench) write(name string, content []byte) {
	check(os.MkdirAll(filepath.Dir(b.path(name)), 0o700))
	check(os.WriteFile(b.path(name), content, 0o600))
}

// cost is a whole process's wall time and peak memory.
type cost struct {
	time      time.Duration
	megabytes int64
}

func (c cost) String() string { return fmt.Sprintf("%.2f s, %d MB", c.time.Seconds(), c.megabytes) }

func (b bench) measure(stdin string, argv ...string) cost {
	command := exec.CommandContext(context.Background(), argv[0], argv[1:]...)
	command.Dir, command.Env = b.dir, []string{"HOME=" + b.path("home"), "PATH=" + os.Getenv("PATH")}
	if stdin != "" {
		file, err := os.Open(stdin)
		check(err)
		defer file.Close()
		command.Stdin = file
	}
	start := time.Now()
	check(command.Run())
	elapsed := time.Since(start)
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss //nolint:errcheck // always so on Unix
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	return cost{elapsed, int64(peak) >> 10} //nolint:unconvert // 32 bits on some systems
}

// median takes the middle time and the worst memory.
func median(runs int, once func() cost) cost {
	costs := make([]cost, runs)
	for i := range costs {
		costs[i] = once()
	}
	return middle(costs)
}

func middle(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.time - b.time) })
	return cost{costs[len(costs)/2].time, slices.MaxFunc(costs, func(a, b cost) int { return int(a.megabytes - b.megabytes) }).megabytes}
}

func (b bench) run(args ...string) cost {
	return b.measure("", append([]string{b.path("jardim"), "run", "--pasta", "reports", "--data", "2026-12-25"}, args...)...)
}

func (b bench) firstRun(runs int, args ...string) cost {
	syscall.Sync() //nolint:errcheck // it returns nothing on Linux
	// On Linux a child starts with its parent's peak memory, which this resets.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	return median(runs, func() cost {
		check(os.RemoveAll(b.path("home")))
		return b.run(args...)
	})
}

func row(work, format string, args ...any) {
	fmt.Printf("| %s | %s |\n", work, fmt.Sprintf(format, args...))
}
