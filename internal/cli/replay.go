package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/rules/workspacemode"
)

// maxComplaints keeps a file that is no trace at all from flooding the terminal.
const maxComplaints = 100

func (c *Command) replayCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "replay FILE...",
		Short: "Run traces of workspace-mode events through the reference engine",
		Long: `Run traces, one JSON event a line, through the reference engine, and print its
answer to each. A FILE of - is standard input. Every file starts afresh.

The exit status is 1 if a recorded answer differs from the engine's, and 2 if a
line cannot be read.`,
		Example: "  driftvet replay logs/session.modes.jsonl\n  driftvet vectors | driftvet replay --format json -",
		RunE: func(_ *cobra.Command, files []string) error {
			if len(files) == 0 {
				return errors.New("replay needs a FILE, or - for standard input")
			}
			r := replay{Command: c, out: bufio.NewWriterSize(c.Stdout, 64<<10), json: format == "json", several: len(files) > 1}
			return r.run(files)
		},
	}
	addChoiceFlag(cmd, &format, "format", "the output's format", "text", "json")
	return cmd
}

// A replay is one run of that command.
type replay struct {
	*Command
	out           *bufio.Writer
	json, several bool

	quoted                                   map[string][]byte // the few reasons and names, as JSON
	events, rejected, mismatches, unreadable int
}

func (r *replay) run(files []string) error {
	for _, name := range files {
		if err := r.file(name); err != nil {
			return err
		}
	}
	if !r.json {
		fmt.Fprintf(r.out, "events: %d, rejected: %d, mismatches: %d\n", r.events, r.rejected, r.mismatches)
	}
	switch err := r.out.Flush(); {
	case err != nil:
		return err
	case r.unreadable > 0:
		return fmt.Errorf("lines that could not be read: %d", r.unreadable)
	case r.mismatches > 0:
		return errFindings
	}
	return nil
}

func (r *replay) file(name string) error {
	in, shown := r.Stdin, "<stdin>"
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return errors.Join(r.out.Flush(), errors.New(oneLine(err.Error())))
		}
		defer file.Close()
		in, shown = file, oneLine(name)
	}
	if r.several && !r.json {
		r.out.WriteString(shown + ":\n")
	}
	for line := range workspacemode.Replay(flushFirst{in, r.out}) {
		if line.Err != nil {
			if err := r.out.Flush(); err != nil {
				return err
			}
			if r.unreadable++; r.unreadable <= maxComplaints {
				r.notef("%s:%d: %s", shown, line.Number, oneLine(line.Err.Error()))
			}
			continue
		}
		r.count(&line)
		if r.json {
			r.out.Write(r.appendJSON(r.out.AvailableBuffer(), name, &line))
		} else {
			r.out.Write(appendTimeline(r.out.AvailableBuffer(), &line))
		}
	}
	return nil
}

func (r *replay) count(line *workspacemode.Line) {
	r.events++
	if !line.Reply.Success {
		r.rejected++
	}
	if line.Mismatch != "" {
		r.mismatches++
	}
}

// flushFirst shows what is known before waiting for more, so that a live log can be followed.
type flushFirst struct {
	io.Reader
	out *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.Reader.Read(p)
}

func (r *replay) appendJSON(b []byte, file string, line *workspacemode.Line) []byte {
	prompt, _ := line.State.Prompt()
	b = append(b, '{')
	if r.several {
		b = append(append(append(b, `"file":`...), r.quote(file)...), ',')
	}
	b = strconv.AppendInt(append(b, `"line":`...), int64(line.Number), 10)
	b = strconv.AppendBool(append(b, `,"success":`...), line.Reply.Success)
	b = append(append(b, `,"mode":"`...), line.Reply.Mode.String()...)
	b = strconv.AppendBool(append(b, `","changed":`...), line.Changed)
	b = append(append(b, `,"files":"`...), line.State.Files()...)
	b = strconv.AppendBool(append(b, `","prompt":`...), prompt)
	if !line.Reply.Success {
		b = append(append(b, `,"reason":`...), r.quote(line.Reply.Reason)...)
	}
	if line.Mismatch != "" {
		b = append(b, `,"mismatch":true`...)
	}
	return append(b, "}\n"...)
}

func (r *replay) quote(text string) []byte {
	quoted, ok := r.quoted[text]
	if !ok {
		if r.quoted == nil {
			r.quoted = map[string][]byte{}
		}
		quoted, _ = json.Marshal(text) // a string always can be
		r.quoted[text] = quoted
	}
	return quoted
}

func appendTimeline(b []byte, line *workspacemode.Line) []byte {
	const numberWidth, modeWidth = 6, len("Syncing") + 2
	number, mode := strconv.Itoa(line.Number), line.Reply.Mode.String()
	b = append(append(pad(b, numberWidth-len(number)), number...), "  "...)
	b = pad(append(b, mode...), modeWidth-len(mode))
	b = append(append(b, line.State.Files()...), "  "...)
	if line.Workspace != "" {
		b = append(append(b, oneLine(line.Workspace)...), "  "...)
	}
	b = append(b, line.Event.String()...)
	if !line.Reply.Success {
		b = append(append(b, "  rejected: "...), line.Reply.Reason...)
	}
	if line.Mismatch != "" {
		b = append(append(pad(append(b, '\n'), numberWidth+2), "mismatch: "...), line.Mismatch...)
	}
	return append(b, '\n')
}

func pad(b []byte, spaces int) []byte {
	for range spaces {
		b = append(b, ' ')
	}
	return b
}
