// Package replay prints the reference engine's answer to each event of a
// workspace-mode trace, as a timeline or as JSON lines, and keeps count.
package replay

import (
	"bufio"
	"fmt"
	"io"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/rules/workspacemode"
)

// maxComplaints keeps a file that is no trace at all from flooding the terminal.
const maxComplaints = 100

// Options say how a [Printer] writes.
type Options struct {
	JSON      bool // one JSON object an event, in place of the timeline
	NameFiles bool // say which trace each answer belongs to

	// Notef is told of the lines that cannot be read, up to maxComplaints of them.
	Notef func(format string, args ...any)
}

// Counts are the totals over all the traces of a [Printer].
type Counts struct {
	Events     int
	Rejected   int // events that the engine turned down
	Mismatches int // events whose recorded answer is not the engine's
	Unreadable int // lines that hold no event
}

// A Printer replays traces one after another. Each starts from the engine's first state.
type Printer struct {
	options Options
	out     *bufio.Writer
	counts  Counts

	// jsonStrings saves encoding the same few reasons and file names on every line.
	jsonStrings map[string][]byte
}

// NewPrinter returns a printer that writes to out.
func NewPrinter(out io.Writer, options Options) *Printer {
	return &Printer{options: options, out: bufio.NewWriterSize(out, 64<<10), jsonStrings: map[string][]byte{}}
}

// Print replays one trace, of which name is the file's name, or "-" for standard input.
// It returns an error if the output cannot be written, or the trace is empty: a driver
// that prints nothing has shown nothing.
func (p *Printer) Print(name string, trace io.Reader) error {
	shownName := report.OneLine(name)
	if name == "-" {
		shownName = "<stdin>"
	}
	if p.options.NameFiles && !p.options.JSON {
		p.out.WriteString(shownName + ":\n")
	}
	before := p.counts
	for line := range workspacemode.Replay(flushingReader{in: trace, out: p.out}) {
		if line.Err != nil {
			// The complaint must come after the answers to the lines before it.
			if err := p.out.Flush(); err != nil {
				return err
			}
			p.counts.Unreadable++
			if p.counts.Unreadable <= maxComplaints {
				p.options.Notef("%s:%d: %s", shownName, line.Number, report.OneLine(line.Err.Error()))
			}
			continue
		}
		p.counts.add(&line)
		if p.options.JSON {
			p.out.Write(p.appendJSON(p.out.AvailableBuffer(), name, &line))
		} else {
			p.out.Write(appendTimeline(p.out.AvailableBuffer(), &line))
		}
	}
	if p.counts == before {
		return fmt.Errorf("%s holds no event, so there is nothing to replay", shownName)
	}
	return p.out.Flush()
}

// Finish ends a timeline with the totals, and returns them.
func (p *Printer) Finish() (Counts, error) {
	counts := p.counts
	if !p.options.JSON {
		fmt.Fprintf(p.out, "events: %d, rejected: %d, mismatches: %d\n",
			counts.Events, counts.Rejected, counts.Mismatches)
	}
	return counts, p.out.Flush()
}

func (c *Counts) add(line *workspacemode.Line) {
	c.Events++
	if !line.Reply.Success {
		c.Rejected++
	}
	if line.Mismatch != "" {
		c.Mismatches++
	}
}

// A flushingReader prints the answers so far before it waits for more input,
// so that a log can be followed while it grows.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(buffer []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(buffer)
}
