package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/model/describe"
	"jardim/internal/model/protection"
)

// draftLimit is the most bytes of one rule.
const draftLimit = 64 << 10

// proposed is the JSON answer to a draft that passed.
type proposed struct {
	protection.Proposal
	Text    string `json:"descricao"`
	Approve string `json:"aprovar"`
}

// refused is the JSON answer to a draft that must be mended.
type refused struct {
	Fault string `json:"corrigir"`
}

func (c *console) proposeRule() *cobra.Command {
	command := &cobra.Command{
		Use:     "propor",
		Short:   "Check and replay one rule from standard input, and leave it pending; exit 1 says what to mend",
		Example: "  jardim ganchos propor < rule.json",
		Args:    cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withSettings(command, func([]string) error {
		answer, err := c.propose()
		switch {
		case err != nil && *asJSON:
			return cmp.Or(printJSON(c, refused{text.Line(err.Error())}), errVerdict)
		case err != nil:
			return err
		case *asJSON:
			return printJSON(c, answer)
		}
		c.tell("propose.pending", answer.Text, answer.Approve)
		return nil
	})
}

func (c *console) propose() (answer proposed, err error) {
	draft, err := io.ReadAll(io.LimitReader(c.Stdin, draftLimit+1))
	if err != nil {
		return answer, fmt.Errorf("standard input: %w", err)
	}
	if len(draft) > draftLimit {
		return answer, fmt.Errorf("standard input: a rule may have at most %d KB", draftLimit>>10)
	}
	answer.Proposal, err = c.session.Propose(text.Characters(draft))
	if err != nil {
		return answer, err
	}
	answer.Text = describe.OnTerminal(c.garden.Language()).Detail(&answer.Proposal, true)
	answer.Approve = "jardim ganchos aprovar " + answer.ID
	return answer, nil
}
