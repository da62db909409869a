package terms

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A hit is one identifier or phrase, with the matches in it. In "is_pay_gate" the
// match is "pay_gate", and the hit is the whole name.
type hit struct {
	start, end int
	matches    []phrase.Match
	// The room reaches to the hits on either side. A fix may take in neighbouring
	// words, but only within the room, so that no two fixes overlap.
	roomStart, roomEnd int
}

// fills reports whether a stretch is a plain string, and the hit is all that it holds.
func (h *hit) fills(s syntax.Stretch) bool {
	return s.Class == syntax.InString && !s.Is(syntax.Part) && s.ContentStart == h.start && s.ContentEnd == h.end
}

// find returns the hits of a text in order, and counts the longer words that only hold a
// term, as "gateway" holds "gate". It may use the memory of spare, which is empty.
func (c *checker) find(file *rules.File, spare []hit) (hits []hit, nearMisses int) {
	matches, ok := syntax.FindCues(file, c.retired(), textfile.MostUses)
	if !ok {
		file.Refusal = fmt.Errorf("more than %d uses of one rule's terms, the limit for a file", textfile.MostUses)
	}
	if len(matches) == 0 {
		return nil, 0
	}
	matches = c.exceptions().drop(file, matches)
	var directives cover.Set
	for _, directive := range suppress.Parse(file) {
		directives = directives.With(directive.Start, directive.End)
	}
	var partial []phrase.Match
	whole := matches[:0]
	for _, match := range matches {
		switch {
		case directives.Overlaps(match.Start, match.End):
		case match.Partial && !c.terms[match.Term].phrase.Within:
			partial = append(partial, match)
		default:
			whole = append(whole, match)
		}
	}
	hits = c.group(file, longest(whole), spare)
	if c.yieldsTo != nil && len(hits) > 0 {
		var taken cover.Set
		for _, match := range syntax.Find(file, c.yieldsTo()) {
			taken = taken.With(match.Start, match.End)
		}
		hits = outside(hits, taken)
	}
	if len(partial) > 0 {
		taken := make(cover.Set, 0, len(hits))
		for _, h := range hits {
			taken = taken.With(h.start, h.end)
		}
		nearMisses = len(outside(c.group(file, longest(partial), nil), taken))
	}
	return hits, nearMisses
}

// outside removes the hits that overlap a set.
func outside(hits []hit, set cover.Set) []hit {
	return slices.DeleteFunc(hits, func(h hit) bool { return set.Overlaps(h.start, h.end) })
}

// longest keeps the longest of matches that overlap.
func longest(matches []phrase.Match) []phrase.Match {
	kept := matches[:0]
	for _, match := range matches {
		last := len(kept) - 1
		if last < 0 || match.Start >= kept[last].End {
			kept = append(kept, match)
		} else if match.End-match.Start > kept[last].End-kept[last].Start {
			kept[last] = match
		}
	}
	return kept
}

// group makes one hit of the matches in each identifier, unless an exception names that identifier.
func (c *checker) group(file *rules.File, matches []phrase.Match, spare []hit) []hit {
	hits := slices.Grow(spare, len(matches))
	for len(matches) > 0 {
		h := firstHit(file.Text, matches)
		matches = matches[len(h.matches):]
		h.dropEmphasis(file)
		if c.exceptions().hasName(file.Text[h.start:h.end]) {
			continue
		}
		if len(hits) > 0 {
			previous := &hits[len(hits)-1]
			previous.roomEnd = h.start
			h.roomStart = previous.end
		}
		hits = append(hits, h)
	}
	return hits
}

// firstHit returns the hit around the first match, with the further matches that start in it.
func firstHit(text []byte, matches []phrase.Match) hit {
	start, end := phrase.Identifier(text, matches[0])
	count := 1
	for count < len(matches) && matches[count].Start < end {
		if matches[count].End > end {
			_, end = phrase.Identifier(text, matches[count])
		}
		count++
	}
	return hit{start: start, end: end, matches: matches[:count], roomEnd: len(text)}
}

// dropEmphasis takes from a hit the underscores that its document reads as emphasis:
// those of "_paygate_" and "_pay gate", but not those of "_paygate" or "_pay_gate_".
func (h *hit) dropEmphasis(file *rules.File) {
	text := file.Text[h.start:h.end]
	words := bytes.Trim(text, "_")
	if len(words) == len(text) || !syntax.Detect(file).Conventions().Emphasis {
		return
	}
	region := syntax.ProseKind(file, h.matches[0].Start)
	if region != markdown.InProse && region != markdown.InHeading {
		return
	}
	opening := len(text) - len(bytes.TrimLeft(text, "_"))
	closing := len(text) - len(words) - opening
	isPrivateName := opening > 0 && opening != closing && lexicon.IsName(string(words))
	isSnakeCase := bytes.IndexByte(words, '_') >= 0
	if h.matches[0].Emphasis || (!isPrivateName && !isSnakeCase) {
		// Underscores that are part of the term stay.
		h.start = min(h.start+opening, h.matches[0].Start)
		h.end = max(h.end-closing, h.matches[len(h.matches)-1].End)
	}
}
