package prefilter

import (
	"bytes"
	"math"
)

// A Literal is a run of any bytes, of any length but 0.
type Literal struct {
	Text string
	// AnyCase lets its ASCII letters match in either case. They are then given in lower case.
	AnyCase bool
}

// Chance estimates how likely the literal is to start at one offset of source code or prose.
func (l Literal) Chance() float64 { return math.Exp2(-float64(Surprise(l.Text))) }

// Surprise says about how many bits it takes to predict a text in source code or prose.
func Surprise(text string) int {
	const letters = "46553565487554458444577768" // one digit for each of a to z
	bits := 0
	for _, b := range []byte(text) {
		lower := b | 0x20
		switch {
		case b >= 0x80:
			bits += 13
		case 'a' <= lower && lower <= 'z':
			bits += int(letters[lower-'a'] - '0')
		case b == ' ' || b == '\t':
			bits += 2
		default:
			bits += 6
		}
	}
	return bits
}

func (l Literal) startsAt(text []byte, at int) bool {
	if at < 0 || at+len(l.Text) > len(text) {
		return false
	}
	if !l.AnyCase {
		return string(text[at:at+len(l.Text)]) == l.Text
	}
	for i, b := range text[at : at+len(l.Text)] {
		if 'A' <= b && b <= 'Z' {
			b |= 0x20
		}
		if b != l.Text[i] {
			return false
		}
	}
	return true
}

// Literals finds a fixed set of literals, exactly. It is safe for concurrent use.
type Literals struct {
	all []Literal
	// short holds the indexes of those that are each searched for on their own,
	// since a needle of a few bytes would slow the filter for all the others.
	short []int

	filter  *Filter
	sources []needleSource // by needle
}

// A needleSource says which literal a needle is cut from, and at which offset.
type needleSource struct{ literal, offset int }

// NewLiterals returns the set of the literals.
func NewLiterals(literals []Literal) *Literals {
	const (
		longestShort = 3
		mostShort    = 8
	)
	set := &Literals{all: literals}
	var needles []string
	for i, literal := range literals {
		if len(literal.Text) <= longestShort && !literal.AnyCase && len(set.short) < mostShort {
			set.short = append(set.short, i)
			continue
		}
		offset := rarestFingerprint(literal.Text)
		needles = append(needles, literal.Text[offset:min(len(literal.Text), offset+MaxNeedle)])
		set.sources = append(set.sources, needleSource{literal: i, offset: offset})
	}
	if needles != nil {
		set.filter = New(needles)
	}
	return set
}

// rarestFingerprint returns the offset of the bytes of a text that a kernel will meet least often.
func rarestFingerprint(text string) int {
	best := 0
	for at := 1; at+fingerprint <= len(text); at++ {
		if Surprise(text[at:at+fingerprint]) > Surprise(text[best:best+fingerprint]) {
			best = at
		}
	}
	return best
}

// Search calls found, in no fixed order, with each offset where a literal starts
// and that literal's index, until found returns false.
func (l *Literals) Search(text []byte, found func(at, literal int) bool) {
	for _, i := range l.short {
		literal := []byte(l.all[i].Text)
		for at := 0; ; at++ {
			distance := bytes.Index(text[at:], literal)
			if distance < 0 {
				break
			}
			at += distance
			if !found(at, i) {
				return
			}
		}
	}
	l.searchFiltered(text, found)
}

// Each calls found, at least once, with the index of every literal that a text
// holds, until found returns false.
func (l *Literals) Each(text []byte, found func(literal int) bool) {
	for _, i := range l.short {
		if bytes.Contains(text, []byte(l.all[i].Text)) && !found(i) {
			return
		}
	}
	l.searchFiltered(text, func(_, literal int) bool { return found(literal) })
}

func (l *Literals) searchFiltered(text []byte, found func(at, literal int) bool) {
	if l.filter == nil {
		return
	}
	l.filter.Search(text, func(at, needle int) bool {
		source := l.sources[needle]
		start := at - source.offset
		return !l.all[source.literal].startsAt(text, start) || found(start, source.literal)
	})
}
