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

// workspace is the project folder being checked, with the tags found in it.
type workspace struct {
	dirs config.Dirs
	dir  string
	tags []tag
}

// evidence is the state of each tagged id, according to the test results.
type evidence struct {
	states         states
	commandFailure string // "" unless the tests' own command failed
}

// gather reads the evidence from the source that the request names. New evidence is saved as the folder's proof.
func (w workspace) gather(request Request) (evidence, error) {
	switch {
	case request.Command != "":
		return w.fromCommand(request)
	case request.Results != "":
		return w.fromFile(fsx.Abs(request.Results))
	}
	return w.fromLastProof()
}

func (w workspace) fromLastProof() (evidence, error) {
	last, err := readSaved(savedPath(w.dirs, w.dir))
	if err != nil {
		return evidence{}, err
	}
	return evidence{states: last.currentStates()}, nil
}

func (w workspace) fromCommand(request Request) (evidence, error) {
	out, commandFailure, err := w.runTests(request)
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
	now := saved{Dir: w.dir, States: w.statesIn(results)}
	if request.Results != "" {
		now.File = out.name
	}
	now.Content = now.contentNow()
	if commandFailure != "" {
		now.States.demote(CommandFailed)
	}
	return evidence{states: now.States, commandFailure: commandFailure}, now.write(w.dirs)
}

func (w workspace) fromFile(path string) (evidence, error) {
	out, err := readOutput(path)
	if err != nil {
		return evidence{}, err
	}
	results, err := parseResults(out.name, out.data)
	if err != nil {
		return evidence{}, err
	}
	files := testedFiles(w.dir, path)
	now := saved{
		Dir:     w.dir,
		Content: project.Digest(w.dir, files),
		Results: out.fingerprint(),
		File:    path,
		States:  w.statesIn(results),
	}

	// A results file does not say which content it tested. If the file was seen before, the content saved with it is
	// compared. If it is new, it is stale when a tested file was modified after it.
	last, _ := readSaved(savedPath(w.dirs, w.dir)) // a damaged proof is replaced
	stale := now.Content != last.Content
	if isNew := now.Results != last.Results; isNew {
		stale = w.changedAfter(out, files)
	}
	if stale {
		now.States.demote(Stale)
		return evidence{states: now.States}, nil
	}
	return evidence{states: now.States}, now.write(w.dirs)
}

// output is test results that are not yet parsed.
type output struct {
	name    string // the file's path, or a description for messages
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

// runTests runs the request's command. It returns the results file if the request names one, or else what was printed.
func (w workspace) runTests(request Request) (out output, commandFailure string, err error) {
	path := fsx.Abs(request.Results)
	before, _ := os.Stat(path)
	var stdout, stderr bytes.Buffer
	err = proc.Shell(request.Command, w.dir, commandLimit, &stdout, io.MultiWriter(&stderr, request.Stderr))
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

func (w workspace) changedAfter(results output, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		info, err := os.Stat(filepath.Join(w.dir, file))
		return err == nil && info.ModTime().After(results.written)
	})
}

// statesIn matches results with ids: by a tag in the test's title, or by a tag in a comment on the test.
func (w workspace) statesIn(results []result) states {
	found := states{}
	for _, r := range results {
		for _, id := range idsIn(r.suite + " " + r.name) {
			found.combine(id, r.state)
		}
		for _, t := range w.tags {
			if t.covers(w.dir, r) {
				found.combine(t.id, r.state)
			}
		}
	}
	return found
}

// states holds the state of each criterion and group, by id.
type states map[string]State

// combine adds one more test's outcome: a failure beats a pass, and a pass beats a skip.
func (s states) combine(id string, state State) {
	strength := []State{"", Skipped, Proven, Failed}
	if slices.Index(strength, state) > slices.Index(strength, s[id]) {
		s[id] = state
	}
}

// demote replaces every Proven with another state.
func (s states) demote(to State) {
	for id, state := range s {
		if state == Proven {
			s[id] = to
		}
	}
}
