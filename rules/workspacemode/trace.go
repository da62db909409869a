package workspacemode

import (
	"bufio"
	"bytes"
	"errors"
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
	Changed   bool  // the event changed the mode

	// Mismatch says how the recorded answer differs from Reply or State, if it does.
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
		decoded := transform.NewReader(bufio.NewReaderSize(trace, chunk), textfile.Decoder())
		scanner := bufio.NewScanner(decoded)
		scanner.Buffer(make([]byte, chunk), int(lineLimit.Bytes)+len("\r\n"))
		scanner.Split(splitLines())
		var replay player
		for scanner.Scan() {
			if line, ok := replay.play(scanner.Bytes()); ok && !yield(line) {
				return
			}
		}
		err := scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			// The limit's own error names the size that is allowed.
			err = lineLimit.Check(lineLimit.Bytes + 1)
		}
		if err != nil {
			yield(Line{Number: replay.lines + 1, Err: err})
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

// A player runs the lines of one trace through the engine.
type player struct {
	lines  int              // how many it has been given
	states map[string]State // by workspace; those in the start state are left out
}

// play takes the next line. For a blank one it returns the zero Line and false.
func (p *player) play(text []byte) (Line, bool) {
	p.lines++
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return Line{}, false
	}
	recorded, err := readRecord(text)
	if err != nil {
		return Line{Number: p.lines, Err: err}, true
	}
	before := p.states[recorded.workspace]
	after, reply := before.Step(recorded.event)
	if after != before {
		p.remember(recorded.workspace, after)
	}
	return Line{
		Number:    p.lines,
		Workspace: recorded.workspace,
		Event:     recorded.event,
		Reply:     reply,
		State:     after,
		Changed:   reply.Mode != before.Mode(),
		Mismatch:  recorded.mismatch(before, after, reply),
	}, true
}

func (p *player) remember(workspace string, state State) {
	if state == (State{}) {
		delete(p.states, workspace)
		return
	}
	if p.states == nil {
		p.states = map[string]State{}
	}
	// The name is a part of its line, all of which would otherwise stay in memory.
	p.states[strings.Clone(workspace)] = state
}
