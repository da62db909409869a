package expr

import (
	"bytes"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// A lineTest is what a line needs if it is to hold a match. It serves an expression
// that has no literal, such as `[ \t]+$` or `.{120,}`, and lets regexp pass over most lines.
type lineTest struct {
	shortest    int     // in characters
	first, last runeSet // what the line must start and end with; nil for anything
}

// lineTestFor returns nil if a match may depend on more than one line.
func lineTestFor(tree *syntax.Regexp) *lineTest {
	if stepOver(tree).set.has('\n') || seesEndsOfText(tree) {
		return nil
	}
	test := &lineTest{shortest: shortestMatch(tree)}
	parts := partsOf(tree)
	if len(parts) < 2 {
		return test
	}
	if parts[0].Op == syntax.OpBeginLine && shortestMatch(parts[1]) > 0 {
		test.first = stepOver(parts[1]).set
	}
	last := len(parts) - 1
	if parts[last].Op == syntax.OpEndLine && shortestMatch(parts[last-1]) > 0 {
		test.last = stepOver(parts[last-1]).set
	}
	return test
}

func seesEndsOfText(re *syntax.Regexp) bool {
	return re.Op == syntax.OpBeginText || re.Op == syntax.OpEndText || slices.ContainsFunc(re.Sub, seesEndsOfText)
}

// shortestMatch returns a number of characters that every match has.
func shortestMatch(re *syntax.Regexp) int {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpCapture, syntax.OpPlus:
		return shortestMatch(re.Sub[0])
	case syntax.OpRepeat:
		return re.Min * shortestMatch(re.Sub[0])
	case syntax.OpConcat:
		total := 0
		for _, sub := range re.Sub {
			total += shortestMatch(sub)
		}
		return total
	}
	return 0
}

// windowsIn returns the runs of lines that pass the test.
func (t *lineTest) windowsIn(text []byte) []window {
	var windows []window
	start := 0
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		end := start + len(line)
		last := len(windows) - 1
		switch {
		case !t.passes(line):
		case last >= 0 && windows[last].end+1 == start && end-windows[last].start < smallWindow:
			windows[last].end = end
		default:
			windows = append(windows, window{start: start, end: end})
		}
		start = end + 1
	}
	return windows
}

// smallWindow is a size up to which regexp uses the faster of its two general matchers.
const smallWindow = 1 << 10

func (t *lineTest) passes(line []byte) bool {
	if len(line) < t.shortest {
		return false
	}
	first, _ := utf8.DecodeRune(line)
	last, _ := utf8.DecodeLastRune(line)
	return (t.first == nil || t.first.has(first)) && (t.last == nil || t.last.has(last))
}
