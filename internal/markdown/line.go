package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marks that stand in the text of a line. The first two are control characters,
// so that they differ from a backtick or a bar that was typed as text.
const (
	codeMark   = "\x00" // around a code span
	cellBreak  = "\x01" // between the two cells of a row
	strikeMark = "~~"
)

// A role says how a line begins.
type role uint8

const (
	laterLine role = iota // a later line of a paragraph
	opening               // the first line of a paragraph
	bullet                // the first line of a list item
	title                 // a heading
	wideRow               // a row of a table that is no field
	headerRow             // a table's header that may be a field
	bodyRow               // any other row that may be a field
	metadata              // a line of front matter
)

// isProse reports whether a line belongs to a paragraph or a list item.
func (r role) isProse() bool { return r == laterLine || r == opening || r == bullet }

// A line is one line of visible text, which may hold a field.
type line struct {
	Range
	text  string
	depth int // how many list items it stands in; in front matter, its indent
	role  role

	allBold  bool // it opens a paragraph and is bold from end to end, so it may stand for a heading
	unticked bool // it is a task that is not done
	quoted   bool // it stands in a block quote
}

// plain returns the text of a line without the marks of its code spans.
func plain(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, codeMark, "")) }

func joinLines(lines []line) Text {
	if len(lines) == 0 {
		return Text{}
	}
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return Text{
		Range: Range{Start: lines[0].Start, End: lines[len(lines)-1].End},
		Plain: plain(strings.Join(texts, " ")),
	}
}

// split cuts a line into a label and a value.
func (l line) split() (label, value string, ok bool) {
	label, value, ok = cutLabel(withoutShortcode(withoutStruck(l.text)))
	if !ok {
		return "", "", false
	}
	colonInCode := strings.Count(label, codeMark)%2 == 1
	if colonInCode {
		// A sentence that quotes "`Label: value`" does not give that field.
		beforeCode := label[:strings.LastIndex(label, codeMark)]
		if Key(beforeCode) != "" {
			return "", "", false
		}
		value = strings.Replace(value, codeMark, "", 1)
	}
	// A space before the closing marks, as in "**Label: **x", keeps emphasis from
	// being parsed, and leaves those marks in the value.
	emphasis := label[:len(label)-len(strings.TrimLeft(label, "*_"))]
	if emphasis != "" {
		value = strings.TrimPrefix(strings.TrimSpace(value), emphasis)
	}
	return plain(label), withoutShortcode(value), true
}

// cutLabel cuts text between the two cells of a row, or else at its colon.
func cutLabel(text string) (label, value string, ok bool) {
	if label, value, ok := strings.Cut(text, cellBreak); ok {
		return label, value, true
	}
	if strings.HasPrefix(text, "|") { // This is a row with no table around it.
		if label, value, ok := strings.Cut(strings.Trim(text, "|"), "|"); ok {
			return label, value, true
		}
	}
	colon := labelColon(text)
	if colon < 0 {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(text[colon:])
	return text[:colon], text[colon+size:], true
}

// labelColon returns the offset of the first colon that is not in a time of day, or -1.
func labelColon(text string) int {
	isDigit := func(i int) bool { return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i, r := range text {
		if r != ':' && r != '：' {
			continue
		}
		inTime := isDigit(i-1) && isDigit(i+1) && isDigit(i+2)
		if !inTime {
			return i
		}
	}
	return -1
}

// withoutShortcode drops a leading emoji that is typed by its name, as ":warning:" is.
func withoutShortcode(text string) string {
	afterColon, ok := strings.CutPrefix(strings.TrimLeft(text, " "), ":")
	if !ok {
		return text
	}
	afterName := strings.TrimLeft(afterColon, "abcdefghijklmnopqrstuvwxyz0123456789_+-")
	if rest, ok := strings.CutPrefix(afterName, ": "); ok && afterName != afterColon {
		return rest
	}
	return text
}

// hasSpacedColon tells "Label: value" from a time, a URL or a Windows path, whose
// colon has no space after it. A full-width colon, or a cell's border, needs none.
func (l line) hasSpacedColon() bool {
	i := strings.IndexAny(l.text, colons)
	if i < 0 || l.text[i] != ':' || i+1 == len(l.text) {
		return true
	}
	next, _ := utf8.DecodeRuneInString(l.text[i+1:])
	return unicode.IsSpace(next)
}

// withoutStruck returns text without what is ~~struck out~~, code spans aside.
func withoutStruck(text string) string {
	if !strings.Contains(text, strikeMark) {
		return text
	}
	var kept []byte
	inCode := false
	openMark := -1 // where kept has a mark that is not yet closed, and may never be
	for i := 0; i < len(text); i++ {
		if text[i] == codeMark[0] {
			inCode = !inCode
		}
		if inCode || !strings.HasPrefix(text[i:], strikeMark) {
			kept = append(kept, text[i])
			continue
		}
		if openMark < 0 {
			openMark = len(kept)
			kept = append(kept, strikeMark...)
		} else {
			kept = kept[:openMark]
			openMark = -1
		}
		i += len(strikeMark) - 1
	}
	return string(kept)
}
