// Command api keeps the listing of the released Go API, testdata/released.txt, which this package's tests hold the
// code to. When making a release, add its surface to the listing, from the root of the repository:
//
//	go run ./internal/dev/api
//
// An argument names another checkout to read the surface from. The command refuses a surface that breaks the listing,
// so the listing only grows.
//
// The surface is every exported name of the public packages, and every exported field and method that is reachable
// through one, internal types included. A listed type stands for whichever type is reached in its place today, so
// types are free to move and to be renamed. Behaviour, struct tags and the order of fields are not pinned.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

const listingFile = "internal/dev/api/testdata/released.txt"

var publicPackages = []string{"pipeline", "report", "cluster", "extract", "deploy"}

func main() {
	checkout := "."
	if len(os.Args) > 1 {
		checkout = os.Args[1]
	}
	if err := release(checkout); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

func release(checkout string) error {
	today, err := load(checkout)
	if err != nil {
		return err
	}
	return extend(listingFile, today)
}

// extend replaces the listing with today's surface, which must contain all that the listing does.
func extend(file string, today module) error {
	listing, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if broken := check(string(listing), today); len(broken) > 0 {
		return fmt.Errorf("this surface breaks %s:\n%w", file, errors.Join(broken...))
	}
	return os.WriteFile(file, []byte(list(today)), 0o644)
}
