package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marks that stand in the text of a line.
const (
	codeMark  = "\x00" // around a code span
	cellBreak = "\x01" // between the two cells of a row
	strike    = "~~"
)

// A role says how a line begins.
type role uint8

const (
	following role = iota // a later line of a paragraph
	opening               // the first line of a paragraph
	bullet                // the first line of a list item
	title                 // a heading
	wideRow               // a row that is no field
	headerRow
	bodyRow
	metadata
)

// A line is one line of visible text, which may hold a field.
type line struct {
	Range
	text  string
	depth int // of list items
	role  role

	bold     bool // it opens a paragraph in bold alone, so it may stand for a heading
	unticked bool // it is a task that is not done
}

func plain(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, codeMark, "")) }

func join(lines []line) Text {
	if len(lines) == 0 {
		return Text{}
	}
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return Text{Range{lines[0].Start, lines[len(lines)-1].End}, plain(strings.Join(texts, " "))}
}

// split cuts a line into a label and a value.
func (l line) split() (label, value string, ok bool) {
	text := withoutShortcode(unstruck(l.text))
	label, value, ok = strings.Cut(text, cellBreak)
	if !ok && strings.HasPrefix(text, "|") { // a row that has lost its table
		label, value, ok = strings.Cut(strings.Trim(text, "|"), "|")
	}
	if !ok {
		i := labelColon(text)
		if i < 0 {
			return "", "", false
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		label, value = text[:i], text[i+size:]
	}
	if strings.Count(label, codeMark)%2 == 1 {
		// A sentence that quotes "`Label: value`" does not give that field.
		if Key(label[:strings.LastIndex(label, codeMark)]) != "" {
			return "", "", false
		}
		value = strings.Replace(value, codeMark, "", 1)
	}
	// Emphasis with a space before its closing marks, "**Label: **", is not parsed as such.
	if marks := label[:len(label)-len(strings.TrimLeft(label, "*_"))]; marks != "" {
		value = strings.TrimPrefix(strings.TrimSpace(value), marks)
	}
	return plain(label), withoutShortcode(value), true
}

// labelColon returns the offset of the first colon that is not in a time of day, or -1.
func labelColon(text string) int {
	isDigit := func(i int) bool { return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i, r := range text {
		if (r == ':' || r == '：') && (!isDigit(i-1) || !isDigit(i+1) || !isDigit(i+2)) {
			return i
		}
	}
	return -1
}

// withoutShortcode drops a leading emoji that is typed by its name, as ":warning:" is.
func withoutShortcode(text string) string {
	name, ok := strings.CutPrefix(strings.TrimLeft(text, " "), ":")
	if rest := strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyz0123456789_+-"); ok && rest != name && strings.HasPrefix(rest, ": ") {
		return rest[len(": "):]
	}
	return text
}

// spacedColon tells "Label: value" from a time, a URL or a Windows path.
func (l line) spacedColon() bool {
	i := strings.IndexAny(l.text, colons)
	if i < 0 || l.text[i] != ':' || i+1 == len(l.text) {
		return true
	}
	next, _ := utf8.DecodeRuneInString(l.text[i+1:])
	return unicode.IsSpace(next)
}

// unstruck returns text without what is ~~struck out~~, code spans aside.
func unstruck(text string) string {
	if !strings.Contains(text, strike) {
		return text
	}
	var kept []byte
	code, struck := false, -1
	for i := 0; i < len(text); i++ {
		code = code != (text[i] == codeMark[0])
		switch {
		case code || !strings.HasPrefix(text[i:], strike):
			kept = append(kept, text[i])
		case struck < 0:
			kept, struck, i = append(kept, strike...), len(kept), i+1
		default:
			kept, struck, i = kept[:struck], -1, i+1
		}
	}
	return string(kept)
}

// metadataLine reads "key: value" or "key = value" in front matter.
func metadataLine(r Range, text string) line {
	content := strings.TrimLeft(text, " \t")
	l := line{Range: r, depth: len(text) - len(content), role: metadata}
	if strings.HasPrefix(content, "#") {
		return l
	}
	l.text = content
	if i := strings.IndexAny(content, ":="); i >= 0 {
		value := strings.TrimSpace(content[i+1:])
		if slices.Contains([]string{"|", "|-", ">", ">-"}, value) {
			value = ""
		}
		l.text = content[:i] + cellBreak + strings.Trim(value, `"'`)
	}
	return l
}
