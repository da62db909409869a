// Package syntax answers the questions that rules have about code: whether a byte is in a comment, a
// string, markup text or code, and what the statement around it does. It is no compiler's parser:
// it accepts any bytes, in linear time, and [Unsure] says when it may have misread them.
//
// It works in three layers, each only as far as it is asked to. The scanner finds comments and
// strings from the start of the file up to an offset. The tokenizer splits the code between them
// into tokens, for one window of the file. Statements are parsed from a window's tokens. What
// differs between languages is in one table, in languages.go.
package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// A window is the tokens of a run of whole statements. Prose and unknown languages have none.
type window struct {
	Language Language
	// Start and End are the bytes of the file that the window covers.
	Start, End int
	// Partial says that the window starts or ends inside a block that is too large for one window.
	// Then the brackets that are open at its start come first, each after the code that leads up
	// to it, and empty tokens close those that are open at its end.
	Partial bool

	Tokens []token // all but the comments, in order

	file  *rules.File
	text  []byte
	outer []int32 // for each token, the index of the bracket around it
	top   *Statement

	nodes      slab[Node]
	statements slab[Statement]
}

// wideWindow bounds how much of a file has tokens at one time, unless [wideWindowAt] is asked.
// Tokens take up to 40 times the memory of their text.
const wideWindow = 2 * largestWindow

// A parse is what has been read of a file so far. All rules share it.
type parse struct {
	scanner *scanner
	scratch *scratch
	windows []*window // those that were asked for last
	bytes   int       // that they cover
	whole   *window   // from wideWindowAt, which stays when the others are dropped
}

func parseOf(file *rules.File) *parse {
	return rules.Derive(&file.Memo, func() *parse { return &parse{} })
}

// windowAt returns the window that holds a byte offset. A file's windows follow each other without a gap.
func windowAt(file *rules.File, offset int) *window {
	if !isScanned(file) {
		return windowBetween(file, cut{}, cut{at: len(file.Text)})
	}
	before, after := scannerOf(file).cutsAround(max(0, min(offset, len(file.Text)-1)))
	return windowBetween(file, before, after)
}

// largestWhole is the size of the largest file that is one window for a question that must see all of a block.
const largestWhole = 16 << 20

// wideWindowAt is windowAt, but gives all but a huge file as one window.
func wideWindowAt(file *rules.File, offset int) *window {
	if len(file.Text) > largestWhole {
		return windowAt(file, offset)
	}
	parsed := parseOf(file)
	if parsed.whole == nil {
		parsed.whole = windowBetween(file, cut{}, cut{at: len(file.Text)})
	}
	return parsed.whole
}

func windowBetween(file *rules.File, from, to cut) *window {
	parsed := parseOf(file)
	for _, w := range slices.Backward(parsed.windows) {
		if w.Start == from.at && w.End == to.at {
			return w
		}
	}
	w := &window{
		Language: Detect(file).Code(),
		Start:    from.at,
		End:      to.at,
		Partial:  from.harm > 0 || to.harm > 0,
		file:     file,
		text:     file.Text,
	}
	size := w.End - w.Start
	if isScanned(file) {
		s := scannedTo(file, w.End)
		w.text = s.text
		const bytesPerToken = 5
		w.Tokens = reuse[token](&spareTokens, min(size, wideWindow)/bytesPerToken+4)
		s.tokenize(w, from, to)
	}
	if len(file.Text) > wideWindow && parsed.bytes+size > wideWindow {
		parsed.windows = nil
		parsed.bytes = 0
	}
	parsed.windows = append(parsed.windows, w)
	parsed.bytes += size
	return w
}
