// Command train fits the classifier of corrections, and prints how it does on repositories that it did not see.
// It is run from the top of the repository, and rewrites the embedded weights:
//
//	go run ./internal/dev/train FILE...
//
// examples.go has the kinds of file.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"jardim/internal/knowledge/learned"
)

const weightsFile = "internal/knowledge/learned/weights.bin"

func main() {
	if err := run(os.Args[1:], weightsFile, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(args []string, into string, out io.Writer) error {
	if len(args) == 0 {
		return errors.New("name the files of labelled messages")
	}
	var all []example
	for _, path := range args {
		more, err := readExamples(path)
		if err != nil {
			return err
		}
		all = append(all, more...)
	}
	scores := leaveOneOut(all)
	for _, set := range slices.Sorted(maps.Keys(scores)) {
		fmt.Fprintf(out, "%s, leaving out one repository at a time: %v\n", set, scores[set])
	}
	var weights bytes.Buffer
	if err := binary.Write(&weights, binary.LittleEndian, fit(all)); err != nil {
		return err
	}
	return os.WriteFile(into, weights.Bytes(), 0o644)
}

// score counts the true positives, the predicted corrections and the labelled corrections.
type score struct{ right, predicted, labelled int }

func (s score) String() string {
	return fmt.Sprintf("precision %.2f, recall %.2f, F1 %.2f", float64(s.right)/float64(max(s.predicted, 1)),
		float64(s.right)/float64(max(s.labelled, 1)), float64(2*s.right)/float64(max(s.predicted+s.labelled, 1)))
}

// leaveOneOut classifies each repository's messages with a model trained on the others, and scores by set.
func leaveOneOut(all []example) map[string]score {
	scores := map[string]score{}
	models := map[string]*learned.Model{}
	for _, e := range all {
		if models[e.repository] == nil {
			isOwn := func(other example) bool { return other.repository == e.repository }
			models[e.repository] = fit(slices.DeleteFunc(slices.Clone(all), isOwn))
		}
		s := scores[e.set]
		predicted := e.mayCorrect && models[e.repository].Odds(e.features) >= 0
		s.predicted += count(predicted)
		s.labelled += count(e.corrects)
		s.right += count(predicted && e.corrects)
		scores[e.set] = s
	}
	return scores
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
