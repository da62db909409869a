package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/agent"
	"github.com/driftvet/driftvet/internal/config"
)

func (c *Command) agentCommand() *cobra.Command {
	var flags config.Flags
	var since string
	cmd := &cobra.Command{
		Use:   "agent [REV]",
		Short: "Check a coding agent's changes at the end of its turn",
		Long: "Read the JSON of an agent's host on standard input, check what has changed, and send\n" +
			"the agent back once if there are new errors. It always exits 0, since hosts take 1 for a pass.",
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.answerAgent(func(event agent.Event) string {
				if len(args) > 1 {
					return agent.Failure(errors.New("`driftvet hook agent` takes one revision at most"))
				}
				if len(args) == 1 {
					since = args[0]
				}
				return agent.Trouble(cmd.Context(), event.Folders(), cmp.Or(since, "HEAD"), flags)
			})
		},
	}
	cmd.Flags().StringVar(&since, "since", "HEAD", sinceUsage)
	addSelectionFlags(cmd, &flags)
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return c.answerAgent(func(agent.Event) string { return agent.Failure(flagError(cmd, err)) })
	})
	return cmd
}

// answerAgent reads the host's event, and prints the answer to whatever trouble there is.
func (c *Command) answerAgent(troubleOf func(agent.Event) string) error {
	event, err := agent.ReadEvent(c.Stdin)
	var trouble string
	if err != nil {
		trouble = agent.Failure(err)
	} else {
		trouble = troubleOf(event)
	}
	if trouble == "" {
		return nil
	}
	answer := event.Answer(trouble)
	if answer == (agent.Answer{}) {
		_, _ = io.WriteString(c.Stderr, trouble+"\n") // which the host keeps in its log
		return nil
	}
	_ = json.NewEncoder(c.Stdout).Encode(answer) // If the host has stopped reading, nobody is left to tell.
	return nil
}
