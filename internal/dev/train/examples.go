package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"jardim/extract"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/knowledge/learned"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// The labels. A message with any other label is skipped.
const yes, no = "sim", "nao"

// example is a labelled message, as a run would show it to the classifier.
type example struct {
	set, repository string
	features        learned.Features
	mayCorrect      bool // no built-in veto rules it out as a correction
	corrects        bool
}

func newExample(set, repository, typed string, context record.Flags, label string) example {
	message, mayCorrect := knowledge.OrBuiltIn(nil).Candidate(typed, context)
	return example{set, repository, message.Features(), mayCorrect, label == yes}
}

// lineReader returns the examples that one line of a file gives.
type lineReader func(line string) ([]example, error)

func readExamples(path string) (all []example, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	readers := map[string]lineReader{".jsonl": fromMessage, ".tsv": fromTranscripts(path), ".txt": fromMadeUp}
	read := readers[filepath.Ext(path)]
	if read == nil {
		return nil, fmt.Errorf("%s: not a .jsonl, a .tsv or a .txt", path)
	}
	for n, line := range strings.Split(strings.TrimSpace(text.Decode(content)), "\n") {
		found, err := read(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, n+1, err)
		}
		all = append(all, found...)
	}
	return all, nil
}

// fromMessage reads a message with its repository, its language and the end of the agent's turn before it.
func fromMessage(line string) ([]example, error) {
	var row struct{ Repo, Idioma, Antes, Texto, Label string }
	if err := json.Unmarshal([]byte(line), &row); err != nil || row.Label != yes && row.Label != no {
		return nil, err
	}
	var context record.Flags
	if transcript.EndsOnQuestion([]byte(row.Antes)) {
		context = record.AfterQuestion
	}
	typed := text.Cut(redact.Text(text.NFC(transcript.AfterBlocks(row.Texto))), transcript.PromptLimit)
	return []example{newExample(row.Idioma, row.Repo, typed, context, row.Label)}, nil
}

// fromTranscripts reads lines of "FILE LINE LABEL", separated by tabs. FILE is relative to the parent of the labels'
// folder. The name of a transcript's folder is used as its repository.
func fromTranscripts(labels string) lineReader {
	stepsOf := map[string][]record.Step{}
	return func(line string) (found []example, err error) {
		cells := strings.Split(line, "\t")
		if len(cells) != 3 || cells[2] != yes && cells[2] != no {
			return nil, nil
		}
		path := filepath.Join(filepath.Dir(labels), "..", cells[0])
		if stepsOf[path] == nil {
			_, stepsOf[path], err = extract.Review(path, nil, nil)
		}
		at, _ := strconv.Atoi(cells[1])
		for _, step := range stepsOf[path] {
			isThere := step.Line >= at-1 && step.Line <= at+1 // a client may log it twice
			if step.Kind == record.Prompt && isThere {
				repository := filepath.Base(filepath.Dir(path))
				return []example{newExample("transcripts", repository, step.Text, step.Flags, cells[2])}, nil
			}
		}
		return nil, err
	}
}

// fromMadeUp reads the format of the tests' messages: "+ message" is a correction, and "- message" is not.
func fromMadeUp(line string) ([]example, error) {
	sign, message, _ := strings.Cut(line, " ")
	label, labelled := map[string]string{"+": yes, "-": no}[sign]
	if !labelled {
		return nil, nil
	}
	return []example{newExample(madeUp, madeUp, message, 0, label)}, nil
}

const madeUp = "made-up"
