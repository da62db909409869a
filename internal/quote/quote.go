// Package quote puts users' text into messages, clipped when long.
package quote

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	maxCharacters = 120 // of one value
	maxValues     = 8   // of one list
)

// Clip returns text, or its start and an ellipsis.
func Clip(text string) string {
	count := 0
	for i := range text {
		count++
		if count > maxCharacters {
			return text[:i] + "…"
		}
	}
	return text
}

// Text returns text clipped, in quotes, with escapes for what does not print.
func Text(text string) string {
	text = Clip(text)
	// Most text needs no escapes, and this test costs far less than strconv.Quote.
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.Quote(text)
		}
	}
	return `"` + text + `"`
}

// List quotes the first few values, and counts the rest.
func List(values []string) string {
	quoted := make([]string, min(len(values), maxValues))
	for i := range quoted {
		quoted[i] = Text(values[i])
	}
	list := strings.Join(quoted, ", ")
	if len(values) > maxValues {
		list += fmt.Sprintf(" and %d more", len(values)-maxValues)
	}
	return list
}

// CodeSpan returns one line of text as a Markdown code span, the one place where a host makes
// nothing of markup, addresses, @names and #numbers.
func CodeSpan(text string) string {
	longest := 0 // run of backticks, which the fence must exceed
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	if longest > 0 || strings.HasPrefix(text, " ") {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}
