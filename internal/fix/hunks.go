package fix

import (
	"bytes"
	"fmt"

	"github.com/driftvet/driftvet/internal/textfile"
)

const contextLines = 3

// A block is a run of whole lines, and the lines that take its place.
type block struct {
	start, end int
	lines      []byte
}

// hunks returns splices as the body of a unified diff. The edits are known, so
// nothing is compared; diff libraries take time quadratic in their number.
func hunks(raw []byte, splices []textfile.Splice) []byte {
	var out, body bytes.Buffer
	line, counted, grown := 0, 0, 0
	for blocks := wholeLines(raw, splices); len(blocks) > 0; {
		at := linesBack(raw, blocks[0].start, contextLines)
		line += bytes.Count(raw[counted:at], []byte("\n"))
		counted = at
		var kept, removed, added int
		for more := true; more; {
			b := blocks[0]
			kept += writeLines(&body, ' ', raw[at:b.start])
			removed += writeLines(&body, '-', raw[b.start:b.end])
			added += writeLines(&body, '+', b.lines)
			at, blocks = b.end, blocks[1:]
			more = len(blocks) > 0 && blocks[0].start <= linesOn(raw, at, 2*contextLines)
		}
		kept += writeLines(&body, ' ', raw[at:linesOn(raw, at, contextLines)])
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", lineRange(line, kept+removed), lineRange(line+grown, kept+added))
		out.Write(body.Bytes())
		body.Reset()
		grown += added - removed
	}
	return out.Bytes()
}

// wholeLines widens splices to lines, and joins those on the same or adjacent lines.
func wholeLines(raw []byte, splices []textfile.Splice) []block {
	var blocks []block
	for len(splices) > 0 {
		start := bytes.LastIndexByte(raw[:splices[0].Start], '\n') + 1
		// The line in which a splice ends is always taken, as the splice may join it to the one before.
		end, next := start, start
		n := 0
		for ; n < len(splices) && (n == 0 || splices[n].Start < next || next == len(raw)); n++ {
			if splices[n].End >= end {
				end = linesOn(raw, splices[n].End, 1)
				next = linesOn(raw, end, 1)
			}
		}
		if lines := textfile.Spliced(raw, start, end, splices[:n]); !bytes.Equal(lines, raw[start:end]) {
			blocks = append(blocks, block{start, end, lines})
		}
		splices = splices[n:]
	}
	return blocks
}

// linesOn returns the offset after the next n line ends, or the end of the text.
func linesOn(raw []byte, at, n int) int {
	for range n {
		i := bytes.IndexByte(raw[at:], '\n')
		if i < 0 {
			return len(raw)
		}
		at += i + 1
	}
	return at
}

// linesBack returns the start of the nth line before the one that starts at at.
func linesBack(raw []byte, at, n int) int {
	for ; n > 0 && at > 0; n-- {
		at = bytes.LastIndexByte(raw[:at-1], '\n') + 1
	}
	return at
}

func writeLines(out *bytes.Buffer, sign byte, lines []byte) (count int) {
	for line := range bytes.Lines(lines) {
		count++
		out.WriteByte(sign)
		out.Write(line)
		if line[len(line)-1] != '\n' {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return count
}

// lineRange spells count lines that follow the first skipped ones.
func lineRange(skipped, count int) string {
	return fmt.Sprintf("%d,%d", skipped+min(count, 1), count)
}
