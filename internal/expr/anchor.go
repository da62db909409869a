package expr

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// An anchor is a literal with the reach of a match that holds it. Both lists of steps
// start where the literal does: before leads backwards, and onwards over the literal.
type anchor struct {
	literal         prefilter.Literal
	before, onwards []step
	// anywhere says that the reach is not known, so that the whole text must be searched.
	anywhere bool
}

// Bounds on the runs of characters that are tried as literals.
const (
	mostSpellings = 16
	longestRun    = 24
)

// anchorsFor returns anchors of which every match holds one, or nil if they would be met all the time.
func anchorsFor(tree *syntax.Regexp) []anchor {
	const greatestCost = 0.2
	anchors := anchorsOf(tree)
	if anchors == nil || cost(anchors) > greatestCost {
		return nil
	}
	// Under (?i), k also matches the Kelvin sign and s the long s. They are too rare
	// to be worth a literal for each spelling of a word.
	for letter, twin := range map[rune]string{'k': "\u212a", 's': "\u017f"} {
		hasLetter := func(a anchor) bool {
			return a.literal.AnyCase && slices.Contains([]rune(a.literal.Text), letter)
		}
		if slices.ContainsFunc(anchors, hasLetter) {
			anchors = append(anchors, anchor{literal: prefilter.Literal{Text: twin}, anywhere: true})
		}
	}
	return anchors
}

// cost estimates the work that anchors make at one offset: that of their hits, and a little for each needle.
func cost(anchors []anchor) float64 {
	const perNeedle = 1e-9
	total := 0.0
	for _, a := range anchors {
		total += a.literal.Chance() + perNeedle
	}
	return total
}

// anchorsOf returns the cheapest anchors of which every match of re holds one, or nil.
func anchorsOf(re *syntax.Regexp) []anchor {
	parts := partsOf(re)
	steps := make([]step, len(parts))
	spellings := make([][]prefilter.Literal, len(parts))
	for i, part := range parts {
		steps[i] = stepOver(part)
		spellings[i] = spellingsOf(part)
	}

	var best []anchor
	var first, last int // the parts that best lies in
	consider := func(anchors []anchor, from, to int) {
		if anchors != nil && (best == nil || cost(anchors) < cost(best)) {
			best = anchors
			first = from
			last = to
		}
	}
	for i, part := range parts {
		consider(anchorsInside(part, steps[i]), i, i)
		run := []prefilter.Literal{{}}
		for j := i; j < min(len(parts), i+longestRun) && run != nil; j++ {
			run = product(run, spellings[j])
			consider(anchorsAt(run, steps[i:j+1]), i, j)
		}
	}

	before := slices.Clone(steps[:first])
	slices.Reverse(before)
	for i := range best {
		best[i].before = slices.Concat(best[i].before, before)
		best[i].onwards = slices.Concat(best[i].onwards, steps[last+1:])
	}
	return best
}

// partsOf returns what re matches one after another, with each character of a literal as a part.
func partsOf(re *syntax.Regexp) []*syntax.Regexp {
	var parts []*syntax.Regexp
	switch re.Op {
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			parts = append(parts, partsOf(sub)...)
		}
	case syntax.OpLiteral:
		for i := range re.Rune {
			parts = append(parts, &syntax.Regexp{Op: syntax.OpLiteral, Flags: re.Flags, Rune: re.Rune[i : i+1]})
		}
	default:
		parts = append(parts, re)
	}
	return parts
}

// anchorsAt returns an anchor for each literal, or nil if one is empty.
func anchorsAt(literals []prefilter.Literal, onwards []step) []anchor {
	var anchors []anchor
	for _, literal := range literals {
		if literal.Text == "" {
			return nil
		}
		anchors = append(anchors, anchor{literal: literal, onwards: onwards})
	}
	return anchors
}

// anchorsInside returns the anchors of a part that need not be spelled out whole, or nil.
func anchorsInside(part *syntax.Regexp, whole step) []anchor {
	var anchors []anchor
	switch {
	case part.Op == syntax.OpCharClass:
		return anchorsAt(firstBytes(part.Rune), []step{whole})
	case part.Op == syntax.OpAlternate:
		for _, sub := range part.Sub {
			more := anchorsOf(sub)
			if more == nil {
				return nil
			}
			anchors = append(anchors, more...)
		}
	case part.Op == syntax.OpPlus, part.Op == syntax.OpRepeat && part.Min > 0:
		// The literal is that of the first repetition, so the others all come after it.
		anchors = anchorsOf(part.Sub[0])
		for i := range anchors {
			anchors[i].onwards = append(slices.Clip(anchors[i].onwards), whole)
		}
	}
	return anchors
}

// firstBytes returns each byte that a character of a class may start with, or nil if a line feed is one.
func firstBytes(class runeSet) []prefilter.Literal {
	var isFirst [256]bool
	for bounds := range slices.Chunk(class, 2) {
		for b := int(firstByte(bounds[0])); b <= int(firstByte(bounds[1])); b++ {
			isFirst[b] = true
		}
	}
	// Package regexp reads any byte that is not UTF-8 as the replacement character.
	takesAnyByte := class.has(utf8.RuneError)
	var literals []prefilter.Literal
	for b := range isFirst {
		if isFirst[b] || (takesAnyByte && b >= utf8.RuneSelf) {
			literals = append(literals, prefilter.Literal{Text: string([]byte{byte(b)})})
		}
	}
	if isFirst['\n'] {
		return nil
	}
	return literals
}

func firstByte(r rune) byte {
	if !utf8.ValidRune(r) {
		return 0xed // where the surrogates would be
	}
	return string(r)[0]
}

// spellingsOf returns literals that together match all that re does, or nil if there would be too many.
func spellingsOf(re *syntax.Regexp) []prefilter.Literal {
	var spellings []prefilter.Literal
	switch re.Op {
	case syntax.OpLiteral, syntax.OpConcat, syntax.OpCapture:
		if re.Op == syntax.OpLiteral && len(re.Rune) == 1 {
			return spellingsOfRune(re.Rune[0], re.Flags&syntax.FoldCase != 0)
		}
		spellings = []prefilter.Literal{{}}
		for _, part := range partsOf(re) {
			spellings = product(spellings, spellingsOf(part))
		}
	case syntax.OpCharClass:
		return spellingsOfClass(re.Rune)
	case syntax.OpAlternate, syntax.OpQuest:
		for _, sub := range re.Sub {
			more := spellingsOf(sub)
			if more == nil {
				return nil
			}
			spellings = append(spellings, more...)
		}
		if re.Op == syntax.OpQuest {
			spellings = append(spellings, prefilter.Literal{})
		}
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return []prefilter.Literal{{}}
	}
	return spellings
}

func spellingsOfRune(r rune, anyCase bool) []prefilter.Literal {
	if anyCase && r < utf8.RuneSelf && unicode.IsLetter(r) {
		return []prefilter.Literal{{Text: string(unicode.ToLower(r)), AnyCase: true}}
	}
	return spellingsOfClass(formsOf(r, anyCase))
}

func spellingsOfClass(class runeSet) []prefilter.Literal {
	var spellings []prefilter.Literal
	for bounds := range slices.Chunk(class, 2) {
		for r := bounds[0]; r <= bounds[1]; r++ {
			if r == '\n' || r == utf8.RuneError || len(spellings) == mostSpellings {
				return nil
			}
			spellings = append(spellings, prefilter.Literal{Text: string(r)})
		}
	}
	return spellings
}

// product returns each of heads followed by each of tails, or nil if those are too many or none.
func product(heads, tails []prefilter.Literal) []prefilter.Literal {
	if len(heads)*len(tails) > mostSpellings {
		return nil
	}
	var joined []prefilter.Literal
	for _, head := range heads {
		for _, tail := range tails {
			literal := prefilter.Literal{Text: head.Text + tail.Text, AnyCase: head.AnyCase || tail.AnyCase}
			if literal.AnyCase {
				literal.Text = lowerASCII(literal.Text)
			}
			if !slices.Contains(joined, literal) {
				joined = append(joined, literal)
			}
		}
	}
	return joined
}

func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b | 0x20
		}
	}
	return string(lower)
}
