package terms

import (
	"bytes"
	"slices"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A hit is one identifier or phrase, with the matches in it.
type hit struct {
	start, end int
	matches    []phrase.Match
	// from and to bound what the replacement may take in: up to the hits on either side.
	from, to int
}

// find returns the hits of a text in order, and the longer words that only hold a term.
func (c *checker) find(file *rules.File) (hits, near []hit) {
	matches := syntax.Find(file, c.set())
	if len(matches) == 0 {
		return nil, nil
	}
	var directives cover.Set
	for _, d := range suppress.Parse(file) {
		directives = directives.With(d.Start, d.End)
	}
	var partial []phrase.Match
	matches = slices.DeleteFunc(c.exceptions().drop(file, matches), func(m phrase.Match) bool {
		if directives.Overlaps(m.Start, m.End) {
			return true
		}
		if m.Partial && !c.terms[m.Term].phrase.Within {
			partial = append(partial, m)
			return true
		}
		return false
	})
	hits = c.group(file, longest(matches))
	if c.stronger != nil && len(hits) > 0 {
		var taken cover.Set
		for _, m := range syntax.Find(file, c.stronger()) {
			taken = taken.With(m.Start, m.End)
		}
		hits = slices.DeleteFunc(hits, func(h hit) bool { return taken.Overlaps(h.start, h.end) })
	}
	if partial != nil {
		var found cover.Set
		for _, h := range hits {
			found = found.With(h.start, h.end)
		}
		near = slices.DeleteFunc(c.group(file, longest(partial)), func(h hit) bool { return found.Overlaps(h.start, h.end) })
	}
	return hits, near
}

// longest keeps the longest of matches that overlap.
func longest(matches []phrase.Match) []phrase.Match {
	kept := matches[:0]
	for _, m := range matches {
		last := len(kept) - 1
		if last < 0 || m.Start >= kept[last].End {
			kept = append(kept, m)
		} else if m.End-m.Start > kept[last].End-kept[last].Start {
			kept[last] = m
		}
	}
	return kept
}

// group makes one hit of the matches in each identifier that is not kept by name.
func (c *checker) group(file *rules.File, matches []phrase.Match) []hit {
	hits := make([]hit, 0, len(matches))
	for i := 0; i < len(matches); {
		h := hit{to: len(file.Text)}
		h.start, h.end = phrase.Identifier(file.Text, matches[i])
		next := i + 1
		for ; next < len(matches) && matches[next].Start < h.end; next++ {
			if matches[next].End > h.end {
				_, h.end = phrase.Identifier(file.Text, matches[next])
			}
		}
		h.matches, i = matches[i:next], next
		h.dropEmphasis(file)
		if c.exceptions().names[string(file.Text[h.start:h.end])] {
			continue
		}
		if last := len(hits) - 1; last >= 0 {
			h.from, hits[last].to = hits[last].end, h.start
		}
		hits = append(hits, h)
	}
	return hits
}

// dropEmphasis takes from a hit the underscores that Markdown reads as emphasis.
func (h *hit) dropEmphasis(file *rules.File) {
	text := file.Text[h.start:h.end]
	words := bytes.Trim(text, "_")
	if len(words) == len(text) || syntax.Of(file).Language != syntax.Markdown || !isText(syntax.Region(file, h.matches[0].Start)) {
		return
	}
	leading := len(text) - len(bytes.TrimLeft(text, "_"))
	if h.matches[0].Emphasis || bytes.IndexByte(words, '_') < 0 && (2*leading == len(text)-len(words) || leading == 0 || !isName(string(words))) {
		h.start += leading
		h.end = h.start + len(words)
	}
}
