package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/project"
)

// toStdout reports whether a value of --saida means standard output.
func toStdout(path string) bool { return path == "" || path == "-" }

// emit writes a document to a file, or to stdout.
func (c *console) emit(document []byte, path string) error {
	if toStdout(path) {
		_, err := c.Stdout.Write(document)
		return err
	}
	if err := project.CheckWrite(fsx.Abs(path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return fsx.Write(fsx.Abs(path), document, fsx.Shared)
}

// delivery is the flags of a command that makes one document.
type delivery struct {
	file   string
	asJSON bool
}

func (d *delivery) addFlags(command *cobra.Command, jsonHelp string) {
	command.Flags().StringVar(&d.file, "saida", "", "write to this `FILE` instead of stdout")
	command.Flags().BoolVar(&d.asJSON, "json", false, jsonHelp)
}

// refuseInputs refuses an output that would replace a file being read.
func (d *delivery) refuseInputs(inputs ...string) error {
	for _, input := range inputs {
		if d.file != "" && fsx.Real(fsx.Abs(input)) == fsx.Real(fsx.Abs(d.file)) {
			return usage("--saida %s would overwrite a file being read", d.file)
		}
	}
	return nil
}

// deliver writes the document where it was asked for; JSON takes its place on stdout.
func (c *console) deliver(d delivery, document []byte, writeJSON func(io.Writer) error) error {
	if !d.asJSON {
		return c.emit(document, d.file)
	}
	if !toStdout(d.file) {
		if err := c.emit(document, d.file); err != nil {
			return err
		}
	}
	return writeJSON(c.Stdout)
}
