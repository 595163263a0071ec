package main

import (
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) buscar() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:     "buscar [WORDS...]",
		Short:   "Have I hit this before? Search every project's lessons, errors and corrections",
		Example: "  jardim buscar porta ocupada\n  npm test 2>&1 | jardim buscar",
	}
	s.addLanguage(command)
	asJSON := command.Flags().Bool("json", false, "print JSON")
	limit := command.Flags().Uint("top", 5, "how many groups")
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, words []string) error {
		query, err := c.query(words)
		if err != nil {
			return err
		}
		found, best, err := garden.Search(query, int(min(*limit, math.MaxInt32)))
		switch {
		case err != nil:
			return err
		case *asJSON:
			return report.FoundJSON(c.Stdout, found, best)
		}
		c.Say(report.Found(found, best))
		return nil
	})
	return command
}

// query is the words, or else what is piped in.
func (c *console) query(words []string) (string, error) {
	query := strings.Join(words, " ")
	if query == "-" || query == "" && !c.Interactive {
		pasted, err := io.ReadAll(c.Stdin)
		if err != nil {
			return "", err
		}
		query = text.Decode(pasted)
	}
	if strings.TrimSpace(query) == "" {
		return "", usage("give some words, or pipe an error in")
	}
	return query, nil
}
