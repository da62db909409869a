package fix

import (
	"bufio"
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

// writeHunks prints blocks as the body of a unified diff. The edits are known, so
// nothing is compared; diff libraries take time quadratic in their number.
func writeHunks(out *bufio.Writer, raw []byte, blocks []block) {
	linesBefore := 0 // the hunk, in raw
	counted := 0     // the bytes of raw that linesBefore stands for
	linesGained := 0 // by the earlier hunks
	for len(blocks) > 0 {
		// Blocks share a hunk while their lines of context meet.
		count := 1
		for count < len(blocks) && blocks[count].start <= linesOn(raw, blocks[count-1].end, 2*contextLines) {
			count++
		}
		hunk := blocks[:count]
		blocks = blocks[count:]
		at := linesBack(raw, hunk[0].start, contextLines)
		end := linesOn(raw, hunk[count-1].end, contextLines)

		linesBefore += countLines(raw[counted:at])
		counted = at
		oldLines := countLines(raw[at:end])
		newLines := oldLines
		for _, b := range hunk {
			newLines += countLines(b.lines) - countLines(raw[b.start:b.end])
		}
		oldRange := lineRange(linesBefore, oldLines)
		newRange := lineRange(linesBefore+linesGained, newLines)
		fmt.Fprintf(out, "@@ -%s +%s @@\n", oldRange, newRange)
		linesGained += newLines - oldLines

		for _, b := range hunk {
			writeLines(out, ' ', raw[at:b.start])
			writeLines(out, '-', raw[b.start:b.end])
			writeLines(out, '+', b.lines)
			at = b.end
		}
		writeLines(out, ' ', raw[at:end])
	}
}

// wholeLines widens splices to lines, and joins those on the same or adjacent lines.
func wholeLines(raw []byte, splices []textfile.Splice) []block {
	var blocks []block
	for len(splices) > 0 {
		start := bytes.LastIndexByte(raw[:splices[0].Start], '\n') + 1
		end := start
		reach := len(raw) // a splice joins the block if it starts before here, or if this is the end of the text
		taken := 0
		for taken < len(splices) && (splices[taken].Start < reach || reach == len(raw)) {
			// The line in which a splice ends is always taken, as the splice may join it to the one before.
			if splices[taken].End >= end {
				end = linesOn(raw, splices[taken].End, 1)
				reach = linesOn(raw, end, 1)
			}
			taken++
		}
		lines := textfile.Spliced(raw, start, end, splices[:taken])
		if !bytes.Equal(lines, raw[start:end]) {
			blocks = append(blocks, block{start: start, end: end, lines: lines})
		}
		splices = splices[taken:]
	}
	return blocks
}

// linesOn returns the offset after the next n line ends, or the end of the text.
func linesOn(raw []byte, at, n int) int {
	size, _ := textfile.EndOfLines(raw[at:], n)
	return at + size
}

// linesBack returns the start of the nth line before the one that starts at at.
func linesBack(raw []byte, at, n int) int {
	for ; n > 0 && at > 0; n-- {
		at = bytes.LastIndexByte(raw[:at-1], '\n') + 1
	}
	return at
}

func countLines(text []byte) int {
	if len(text) == 0 {
		return 0
	}
	return 1 + bytes.Count(text[:len(text)-1], []byte("\n"))
}

func writeLines(out *bufio.Writer, sign byte, lines []byte) {
	for line := range bytes.Lines(lines) {
		out.WriteByte(sign)
		out.Write(line)
		if line[len(line)-1] != '\n' {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// lineRange spells count lines that follow the first skipped ones.
func lineRange(skipped, count int) string {
	return fmt.Sprintf("%d,%d", skipped+min(count, 1), count)
}
