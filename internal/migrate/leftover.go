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

// leftovers returns the old keys of a valid JSON text that are not members of its records.
func (s *Schema) leftovers(file, text string, records []record) []Leftover {
	isOld := map[string]bool{}
	for _, key := range s.Keys {
		isOld[key.Old.Value] = true
	}
	for _, kind := range s.Records {
		for _, drop := range kind.Drop {
			isOld[drop.Value] = true
		}
	}
	// A key that one sort of record drops is rightly kept by the others.
	inRecord := map[int]bool{}
	for _, r := range records {
		for i := range r.members {
			if isOld[r.members[i].name] {
				inRecord[r.members[i].start] = true
			}
		}
	}
	var found []Leftover
	eachKey(text, func(name string, offset int) {
		if !isOld[name] || inRecord[offset] {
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
