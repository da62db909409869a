package markdown

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
)

// A Section runs from a heading to the next one of its level or higher.
type Section struct {
	Range
	Heading Heading
	lines   []line
	ownEnd  int // where its first subsection starts, or its end if it has none

	inner []Heading // those of its subsections, at any depth
}

// SectionsFunc returns the sections whose heading is wanted.
func (d *Document) SectionsFunc(wanted func(Heading) bool) []Section {
	var sections []Section
	for i, heading := range d.Headings {
		if !wanted(heading) {
			continue
		}
		whole := Range{Start: heading.Start, End: d.size}
		later := d.Headings[i+1:]
		next := slices.IndexFunc(later, func(h Heading) bool { return h.Level <= heading.Level })
		if next >= 0 {
			whole.End = later[next].Start
		}
		sections = append(sections, d.Within(whole))
	}
	return sections
}

// Within returns the lines that start in a range as a section. If a heading
// starts the range, it is that section's.
func (d *Document) Within(r Range) Section {
	headingsBefore := func(offset int) int {
		return sort.Search(len(d.Headings), func(i int) bool { return d.Headings[i].Start >= offset })
	}
	section := Section{
		Range:  r,
		lines:  d.lines[linesBefore(d.lines, r.Start):linesBefore(d.lines, r.End)],
		inner:  d.Headings[headingsBefore(r.Start):headingsBefore(r.End)],
		ownEnd: r.End,
	}
	if len(section.inner) > 0 && section.inner[0].Start == r.Start {
		section.Heading = section.inner[0]
		section.inner = section.inner[1:]
	}
	if len(section.inner) > 0 {
		section.ownEnd = section.inner[0].Start
	}
	return section
}

// Whole returns all of the document, front matter included, as a section with no heading.
func (d *Document) Whole() Section {
	return Section{Range: Range{End: d.size}, lines: d.lines, ownEnd: d.size, inner: d.Headings}
}

// Examples returns the offsets in subsections whose heading calls them an example or a template.
func (s Section) Examples() cover.Set {
	var examples cover.Set
	var start, level int // of the example that is being passed, if any
	for _, heading := range s.inner {
		if level > 0 && heading.Level <= level {
			examples = examples.With(start, heading.Start)
			level = 0
		}
		if level == 0 && heading.IsOfExample() {
			start = heading.Start
			level = heading.Level
		}
	}
	if level > 0 {
		return examples.With(start, s.End)
	}
	return examples
}

// IsOfExample reports whether a word of the heading is "example", "template" or the like.
func (h Heading) IsOfExample() bool {
	words := strings.FieldsFunc(fold(h.Plain), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return lexicon.Among(word, "example examples sample samples template templates 示例 例子 模板 例")
	})
}

// linesBefore returns how many of the lines start before offset.
func linesBefore(lines []line, offset int) int {
	return sort.Search(len(lines), func(i int) bool { return lines[i].Start >= offset })
}

// Outline returns the section without its subsections and its nested bullets.
func (s Section) Outline() Section {
	lines := s.lines[:linesBefore(s.lines, s.ownEnd)]
	s.lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.depth > 1 })
	return s
}

// Is reports whether the heading is title, in any letter case and spacing,
// perhaps with a number or an emoji before it and a note or a date after.
func (h Heading) Is(title string) bool {
	key := Key(title)
	startsWithTitle := func(text string) bool {
		rest, ok := cutKey(text, key)
		return ok && isNote(rest)
	}
	heading := fold(h.Plain)
	// The digits of "4.1 Title" number it, but those of "2FA" belong to the title, so both are tried.
	fromFirstLetter := strings.TrimLeftFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })
	firstWord, afterFirstWord, _ := strings.Cut(heading, " ")
	return startsWithTitle(heading) ||
		startsWithTitle(fromFirstLetter) ||
		(isOrdinal(firstWord) && startsWithTitle(afterFirstWord))
}

// isOrdinal reports whether a word numbers a heading with letters, as "b)" and "iv." do.
func isOrdinal(word string) bool {
	name := strings.TrimRight(word, ".)")
	isOneLetter := len(strings.Trim(name, "(.0123456789")) == 1
	isRoman := strings.Trim(name, "(ivx") == ""
	return name != word && (isOneLetter || isRoman)
}

// isNote reports whether what follows a title leaves it the same title:
// " (round 2)" does, and " drivers" does not.
func isNote(rest string) bool {
	note := strings.TrimLeft(rest, " ")
	attached := len(note) == len(rest) // No space parts it from the title.
	first, size := utf8.DecodeRuneInString(note)
	second, _ := utf8.DecodeRuneInString(note[size:])
	switch {
	case attached && lexicon.IsAlphanumeric(first): // "Reviewers"
		return false
	case first == '&', first == '/': // "Review & plan"
		return false
	case attached && strings.ContainsRune("-_'’", first): // "Review-2", but not "Review-board"
		return !unicode.IsLetter(second)
	case !unicode.IsLetter(first): // "Review: home", or nothing at all
		return true
	}
	// A word starts a note only if it counts or dates the section: "round 2", "March 1".
	word := note[:len(note)-len(strings.TrimLeftFunc(note, unicode.IsLetter))]
	const countingWords = "v round run rerun attempt pass take iteration on of " +
		"jan january feb february mar march apr april may jun june jul july " +
		"aug august sep sept september oct october nov november dec december"
	return lexicon.Among(word, countingWords) && strings.ContainsFunc(note, unicode.IsDigit)
}
