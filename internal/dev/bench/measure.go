//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// The number of runs for a median.
const (
	repeats     = 5
	slowRepeats = 3
)

// cost is a whole process's wall time and peak memory.
type cost struct {
	time, cpu time.Duration
	megabytes int64
}

func (c cost) String() string { return fmt.Sprintf("%.2f s, %d MB", c.time.Seconds(), c.megabytes) }

func (c cost) milliseconds() float64 { return c.time.Seconds() * 1e3 }

// timesThatOf returns the ratio of two wall times.
func (c cost) timesThatOf(other cost) float64 { return c.time.Seconds() / other.time.Seconds() }

// measure runs a program in the scratch folder and home. stdin is a file to give it, or "".
func (b bench) measure(stdin, program string, args ...string) cost {
	command := exec.CommandContext(context.Background(), program, args...)
	command.Dir = b.dir
	command.Env = []string{"HOME=" + b.path("home"), "PATH=" + os.Getenv("PATH")}
	if stdin != "" {
		file, err := os.Open(stdin)
		check(err)
		defer file.Close()
		command.Stdin = file
	}
	start := time.Now()
	check(command.Run())
	ended := command.ProcessState
	return cost{time: time.Since(start), cpu: ended.UserTime() + ended.SystemTime(), megabytes: peakMegabytes(ended)}
}

func peakMegabytes(process *os.ProcessState) int64 {
	usage := process.SysUsage().(*syscall.Rusage) //nolint:errcheck // always so on Unix
	peak := int64(usage.Maxrss)                   //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak >> 20 // macOS counts bytes, and other systems kilobytes
	}
	return peak >> 10
}

func median(runs int, once func() cost) cost {
	costs := make([]cost, runs)
	for i := range costs {
		costs[i] = once()
	}
	return summarise(costs)
}

// summarise returns the median time and the highest memory.
func summarise(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.time, b.time) })
	typical := costs[len(costs)/2]
	for _, c := range costs {
		typical.megabytes = max(typical.megabytes, c.megabytes)
	}
	return typical
}

// run measures `jardim run`, with the store as the last run left it.
func (b bench) run(args ...string) cost {
	args = append([]string{"run", "--pasta", "reports", "--data", "2026-12-25"}, args...)
	return b.measure("", b.path("jardim"), args...)
}

// firstRun measures `jardim run` with no store.
func (b bench) firstRun(runs int, args ...string) cost {
	syscall.Sync() //nolint:errcheck // it returns nothing on Linux
	resetPeakMemory()
	return median(runs, func() cost {
		check(os.RemoveAll(b.path("home")))
		return b.run(args...)
	})
}

// resetPeakMemory resets this process's peak memory, because on Linux a child inherits its parent's peak.
func resetPeakMemory() {
	const resetPeak = "5"
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0)
}
