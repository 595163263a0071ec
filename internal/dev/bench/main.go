//go:build unix

// Command bench measures the built binaries on made-up data, and prints the table of docs/performance.md. It needs
// 2 GB of disk. The targets are a first run on 1 GB in 300 MB of memory, a rerun in 30% of that run's time, the hook
// within 1.8 times an empty program (3 times if it judges a condition), `buscar` within 100 ms, and a consultation in
// 30 s and 400 MB.
//
//	go run ./internal/dev/bench [-real DIR] [hook|lessons|transcripts|stored|huge|consult ...]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// bench is a scratch folder with the binaries in it.
type bench struct{ dir, realSessions string }

func main() {
	log.SetFlags(0)
	own := flag.String("real", "", "measure this folder of transcripts, and not made-up ones; it is only read")
	isModel := flag.Bool(standInFlag, false, "answer one question of `jardim consultar`, as the benchmark's model")
	flag.Parse()
	if *isModel {
		standIn()
		return
	}
	dir, err := os.MkdirTemp("", "jardim-bench")
	check(err)
	b := bench{dir: dir, realSessions: *own}
	defer b.discard(".")
	b.build("./cmd/...")

	parts := []struct {
		name string
		run  func()
	}{
		{"hook", b.hook},
		{"lessons", b.lessons},
		{"transcripts", b.transcripts},
		{"stored", b.stored},
		{"huge", b.huge},
		{"consult", b.consult},
	}
	chosen := flag.Args()
	for _, part := range parts {
		if len(chosen) == 0 || slices.Contains(chosen, part.name) {
			part.run()
		}
	}
}

// check panics on an error. Unlike an exit, a panic lets main remove the scratch folder.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func (b bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b bench) build(packages string) {
	build := exec.CommandContext(context.Background(), "go", "build", "-o", b.dir+"/", packages)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	check(build.Run())
}

func (b bench) write(name string, content []byte) {
	check(os.MkdirAll(filepath.Dir(b.path(name)), 0o700))
	check(os.WriteFile(b.path(name), content, 0o600))
}

func (b bench) discard(name string) { _ = os.RemoveAll(b.path(name)) }

func row(work, format string, args ...any) {
	fmt.Printf("| %s | %s |\n", work, fmt.Sprintf(format, args...))
}
