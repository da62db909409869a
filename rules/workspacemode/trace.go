package workspacemode

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/transform"

	"github.com/driftvet/driftvet/internal/textfile"
)

// lineLimit bounds what a replay holds in memory.
var lineLimit = textfile.Limit{Sort: "a line of a trace", Bytes: 16 << 20}

// A Line is one line of a trace, with the engine's answer to it.
type Line struct {
	Number    int
	Workspace string // in quotes if it is a string; empty if the line names none
	Event     Event
	Reply     Reply
	State     State // after the event
	Changed   bool  // the mode did

	// Mismatch says how the recorded answer differs from Reply, if it does.
	Mismatch string
	// Err says why the line cannot be read. Only Number is set beside it.
	Err error
}

// Replay runs a trace through the engine as it is read, and yields every line
// that is not blank. It goes on after a line that it cannot read, and ends after
// one that is too long or that the reader fails on. Its memory grows only with
// the number of workspaces that are locked at once.
func Replay(trace io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		const chunk = 64 << 10
		scanner := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(trace, chunk), textfile.Decoder()))
		scanner.Buffer(make([]byte, chunk), int(lineLimit.Bytes)+len("\r\n"))
		scanner.Split(splitLines())
		var p player
		for scanner.Scan() {
			if line, ok := p.play(scanner.Bytes()); ok && !yield(line) {
				return
			}
		}
		err := scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = lineLimit.Check(lineLimit.Bytes + 1)
		}
		if err != nil {
			yield(Line{Number: p.lines + 1, Err: err})
		}
	}
}

// splitLines is bufio.ScanLines, but does not search a long line again after each read.
func splitLines() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}

// A player holds the workspaces of one trace.
type player struct {
	lines  int
	states map[string]State // those at the start are left out
}

// play takes the next line, and reports whether it held anything.
func (p *player) play(text []byte) (Line, bool) {
	p.lines++
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return Line{}, false
	}
	r, err := readRecord(text)
	if err != nil {
		return Line{Number: p.lines, Err: err}, true
	}
	before := p.states[r.workspace]
	after, reply := before.Step(r.event)
	switch {
	case after == before:
	case after == State{}:
		delete(p.states, r.workspace)
	case p.states == nil:
		p.states = map[string]State{strings.Clone(r.workspace): after}
	default:
		p.states[strings.Clone(r.workspace)] = after
	}
	return Line{
		Number: p.lines, Workspace: r.workspace, Event: r.event, Reply: reply, State: after,
		Changed: reply.Mode != before.Mode(), Mismatch: r.mismatch(before, reply),
	}, true
}

func (r *record) mismatch(before State, reply Reply) string {
	switch {
	case r.hasSuccess && r.success && !reply.Success:
		return fmt.Sprintf("%s is recorded as accepted, but in %s the engine rejects it: %q", r.event, before.Mode(), reply.Reason)
	case r.hasSuccess && !r.success && reply.Success:
		return fmt.Sprintf("%s is recorded as rejected, but in %s the engine accepts it", r.event, before.Mode())
	case r.hasResult && r.result != reply.Mode:
		return fmt.Sprintf("the result of %s is recorded as %s, but the engine's is %s", r.event, r.result, reply.Mode)
	}
	return ""
}
