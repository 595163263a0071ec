package proof

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/project"
)

const commandLimit = time.Hour

// workspace is the folder that is being proven.
type workspace struct {
	dirs config.Dirs
	dir  string
	tags []tag
}

// evidence is what test results say of the tags.
type evidence struct {
	states         states
	commandFailure string // "" unless the tests' own command failed
}

// gather takes the evidence from where the request says. New evidence becomes the folder's saved proof.
func (p workspace) gather(request Request) (evidence, error) {
	switch {
	case request.Command != "":
		return p.fromCommand(request)
	case request.Results != "":
		return p.fromFile(fsx.Abs(request.Results))
	}
	return p.fromLastProof()
}

func (p workspace) fromLastProof() (evidence, error) {
	last, err := readSaved(savedPath(p.dirs, p.dir))
	if err != nil {
		return evidence{}, err
	}
	if last.isStale() {
		last.States.demote(Stale)
	}
	return evidence{states: last.States}, nil
}

func (p workspace) fromCommand(request Request) (evidence, error) {
	out, commandFailure, err := p.runTests(request)
	if err != nil {
		return evidence{}, err
	}
	results, err := parseResults(out.name, out.data)
	if err != nil && commandFailure != "" {
		return evidence{}, fmt.Errorf("%s, and %w", commandFailure, err)
	}
	if err != nil {
		return evidence{}, err
	}
	now := saved{Dir: p.dir, States: p.statesIn(results)}
	if request.Results != "" {
		now.File = out.name
	}
	now.Content = now.contentNow()
	if commandFailure != "" {
		now.States.demote(Unsound)
	}
	return evidence{states: now.States, commandFailure: commandFailure}, now.write(p.dirs)
}

func (p workspace) fromFile(path string) (evidence, error) {
	out, err := readOutput(path)
	if err != nil {
		return evidence{}, err
	}
	results, err := parseResults(out.name, out.data)
	if err != nil {
		return evidence{}, err
	}
	files := testedFiles(p.dir, path)
	now := saved{
		Dir:     p.dir,
		Content: project.Digest(p.dir, files),
		Results: out.fingerprint(),
		File:    path,
		States:  p.statesIn(results),
	}

	// A results file does not say what it tested. Seen before, its content decides; new, its age does.
	last, _ := readSaved(savedPath(p.dirs, p.dir)) // a damaged one is replaced
	stale := now.Content != last.Content
	if isNew := now.Results != last.Results; isNew {
		stale = p.changedAfter(out, files)
	}
	if stale {
		now.States.demote(Stale)
		return evidence{states: now.States}, nil
	}
	return evidence{states: now.States}, now.write(p.dirs)
}

// output is test results that are not yet parsed.
type output struct {
	name    string // the file, or else something to call it in a message
	data    []byte
	written time.Time
}

func readOutput(path string) (output, error) {
	data, err := fsx.Read(path)
	if err != nil {
		return output{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return output{}, err
	}
	return output{name: path, data: data, written: info.ModTime()}, nil
}

func (o output) fingerprint() string {
	return fmt.Sprintf("%x-%x", text.Hash(string(o.data)), o.written.UnixNano())
}

// runTests returns the results file that the command wrote, or with no such file what it printed.
func (p workspace) runTests(request Request) (out output, commandFailure string, err error) {
	path := fsx.Abs(request.Results)
	before, _ := os.Stat(path)
	var stdout, stderr bytes.Buffer
	err = proc.Shell(request.Command, p.dir, commandLimit, &stdout, io.MultiWriter(&stderr, request.Stderr))
	if err != nil {
		commandFailure = fmt.Sprintf("the command failed (%v), so it proves nothing", err)
	}
	if request.Results == "" {
		printed := slices.Concat(stdout.Bytes(), []byte("\n"), stderr.Bytes())
		return output{name: "the command's output", data: printed}, commandFailure, nil
	}
	out, err = readOutput(path)
	if err == nil && before != nil && before.ModTime().Equal(out.written) {
		err = errors.New(path + ": the command did not write it, so it is left over from an earlier run")
	}
	return out, commandFailure, err
}

func (p workspace) changedAfter(results output, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		info, err := os.Stat(filepath.Join(p.dir, file))
		return err == nil && info.ModTime().After(results.written)
	})
}

// statesIn matches results with tags: by a tag in the test's title, or by the test that a tag stands over.
func (p workspace) statesIn(results []result) states {
	found := states{}
	for _, r := range results {
		for _, id := range r.taggedIDs() {
			found.combine(id, r.state)
		}
		for _, t := range p.tags {
			if t.covers(p.dir, r) {
				found.combine(t.id, r.state)
			}
		}
	}
	return found
}

// states holds what the tests say of each criterion and group, by id.
type states map[string]State

// combine adds one more test's outcome: a failure beats a pass, and a pass beats a skip.
func (s states) combine(id string, state State) {
	strength := []State{"", Skipped, Proven, Failed}
	if slices.Index(strength, state) > slices.Index(strength, s[id]) {
		s[id] = state
	}
}

// demote takes back every proof.
func (s states) demote(to State) {
	for id, state := range s {
		if state == Proven {
			s[id] = to
		}
	}
}
