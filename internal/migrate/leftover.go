package migrate

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Leftover is an old key that stays in a file, because it stands in no record.
type Leftover struct {
	File  string // as the user would spell it
	Key   string
	Line  int // of the first
	Count int
}

// isOld reports whether the schema renames a key, or has some sort of record drop it.
func (s *Schema) isOld(name string) bool {
	drops := func(kind recordKind) bool { return kind.drops(name) }
	return s.renames(name) || slices.ContainsFunc(s.Records, drops)
}

// leftovers returns the old keys of a valid JSON text, but for those at some sorted offsets.
func (s *Schema) leftovers(file, text string, inRecords []int) []Leftover {
	var found []Leftover
	eachKey(text, func(name string, offset int) {
		if !s.isOld(name) {
			return
		}
		if _, ok := slices.BinarySearch(inRecords, offset); ok {
			return
		}
		i := slices.IndexFunc(found, func(earlier Leftover) bool { return earlier.Key == name })
		if i >= 0 {
			found[i].Count++
			return
		}
		line := 1 + strings.Count(text[:offset], "\n")
		found = append(found, Leftover{File: file, Key: strings.Clone(name), Line: line, Count: 1})
	})
	return found
}

// eachKey visits the keys of a valid JSON text at any depth, in one pass.
func eachKey(text string, visit func(name string, offset int)) {
	for offset := 0; ; {
		toQuote := strings.IndexByte(text[offset:], '"')
		if toQuote < 0 {
			return
		}
		start := offset + toQuote
		token := gjson.Parse(text[start:])
		offset = start + len(token.Raw)
		if strings.HasPrefix(strings.TrimLeft(text[offset:], " \t\r\n"), ":") {
			visit(token.Str, start)
		}
	}
}
