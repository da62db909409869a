// Package quote puts users' text into messages, clipped when long.
package quote

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	longest = 120 // characters of one value
	most    = 8   // values of one list
)

// Clip returns text, or its start and an ellipsis.
func Clip(text string) string {
	count := 0
	for i := range text {
		if count++; count > longest {
			return text[:i] + "…"
		}
	}
	return text
}

// Text returns text clipped, in quotes, with escapes for what does not print.
func Text(text string) string {
	text = Clip(text)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.Quote(text)
		}
	}
	return `"` + text + `"`
}

// List quotes the first few values, and counts the rest.
func List(values []string) string {
	quoted := make([]string, min(len(values), most))
	for i := range quoted {
		quoted[i] = Text(values[i])
	}
	list := strings.Join(quoted, ", ")
	if len(values) > most {
		list += fmt.Sprintf(" and %d more", len(values)-most)
	}
	return list
}
