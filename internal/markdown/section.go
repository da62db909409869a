package markdown

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A Section runs from a heading to the next one of its level or higher.
type Section struct {
	Range
	Heading Heading
	lines   []line
	ownEnd  int // where its first subsection starts
}

// Sections returns the sections whose heading is title; see [Heading.Is].
func (d *Document) Sections(title string) []Section {
	key := Key(title)
	return d.SectionsFunc(func(h Heading) bool { return h.is(key) })
}

// SectionsFunc returns the sections whose heading is wanted.
func (d *Document) SectionsFunc(wanted func(Heading) bool) []Section {
	var sections []Section
	for i, heading := range d.Headings {
		if !wanted(heading) {
			continue
		}
		section := Section{Range: Range{heading.Start, d.size}, Heading: heading}
		rest := d.Headings[i+1:]
		if next := slices.IndexFunc(rest, func(h Heading) bool { return h.Level <= heading.Level }); next >= 0 {
			section.End = rest[next].Start
		}
		if section.ownEnd = section.End; len(rest) > 0 {
			section.ownEnd = rest[0].Start
		}
		from := func(offset int) int {
			return sort.Search(len(d.lines), func(i int) bool { return d.lines[i].Start >= offset })
		}
		section.lines = d.lines[from(heading.Start):from(section.End)]
		sections = append(sections, section)
	}
	return sections
}

// Outline returns the section without its subsections and its nested bullets.
func (s Section) Outline() Section {
	lines := s.lines[:sort.Search(len(s.lines), func(i int) bool { return s.lines[i].Start >= s.ownEnd })]
	s.lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.depth > 1 })
	return s
}

// Is reports whether the heading is title, in any letter case and spacing,
// perhaps with a number or an emoji before it and a note or a date after.
func (h Heading) Is(title string) bool { return h.is(Key(title)) }

func (h Heading) is(key string) bool {
	heading := fold(h.Plain)
	unnumbered := strings.TrimLeftFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })
	_, unlettered, _ := strings.Cut(heading, " ")
	if first := strings.TrimSuffix(heading, " "+unlettered); !isOrdinal(first) {
		unlettered = heading
	}
	return slices.ContainsFunc([]string{heading, unnumbered, unlettered}, func(start string) bool {
		rest, ok := cutKey(start, key)
		return ok && isNote(rest)
	})
}

// isOrdinal reports whether a word numbers a heading with letters, as "b)" and "iv." do.
func isOrdinal(word string) bool {
	name := strings.TrimRight(word, ".)")
	return name != word && (len(strings.Trim(name, "(.0123456789")) == 1 || strings.Trim(name, "(ivx") == "")
}

// isNote reports whether what follows a title leaves it the same title:
// " (round 2)" does, and " drivers" does not.
func isNote(rest string) bool {
	note := strings.TrimLeft(rest, " ")
	first, size := utf8.DecodeRuneInString(note)
	second, _ := utf8.DecodeRuneInString(note[size:])
	switch glued := len(note) == len(rest); {
	case glued && lexicon.IsAlphanumeric(first), first == '&', first == '/':
		return false
	case glued && strings.ContainsRune("-_'’", first):
		return !unicode.IsLetter(second)
	case !unicode.IsLetter(first):
		return true
	}
	word := note[:len(note)-len(strings.TrimLeftFunc(note, unicode.IsLetter))]
	const counted = "v round run rerun attempt pass take iteration on of jan january feb february mar march apr april may " +
		"jun june jul july aug august sep sept september oct october nov november dec december"
	return lexicon.Among(word, counted) && strings.ContainsFunc(note, unicode.IsDigit)
}

// Key returns what two labels, titles or words share if they differ only in
// letter case, spacing and punctuation.
func Key(label string) string {
	key := make([]byte, 0, 64)
	for _, r := range fold(label) {
		if inKey(r) {
			key = utf8.AppendRune(key, r)
		}
	}
	return string(key)
}

func inKey(r rune) bool {
	return lexicon.IsAlphanumeric(r) || r == '+' || r == '#' ||
		r >= utf8.RuneSelf && unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
}

func fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	// U+2139, the information emoji, would otherwise become the letter i.
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, norm.NFKC.String(strings.ReplaceAll(s, "ℹ", "")))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// cutKey returns what follows the start of folded text whose key is key.
func cutKey(text, key string) (rest string, ok bool) {
	for i, r := range text {
		if key == "" {
			return text[i:], true
		}
		if want, size := utf8.DecodeRuneInString(key); r == want {
			key = key[size:]
		} else if inKey(r) {
			return "", false
		}
	}
	return "", key == ""
}
