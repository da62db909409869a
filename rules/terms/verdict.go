package terms

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Why there is no fix, where more than one place gives the reason.
const (
	isKey    = "data is saved under this key"
	isPath   = "it is part of a path"
	isModule = "it names a module"
)

const (
	loose   = rules.AsWords
	word    = rules.AsWordOrName
	mention = rules.AsMention
	code    = rules.AsCode
)

// A verdict is what the place of a hit means for its fix.
type verdict struct {
	prose  bool // it is written as words, and not as a name
	safe   bool
	none   string // why there is no fix
	tie    rules.Role
	orFile bool // see rules.Rename
	token  int  // the Name or String that holds it, or -1
	// running is set in prose, comments and strings, where "a" is an article.
	running bool
}

// A shape is what a hit looks like, wherever it stands.
type shape struct {
	single bool // it is one identifier or word
	named  bool // it is shaped like an identifier
	spaced bool
}

func shapeOf(text []byte, h hit) shape {
	s := shape{single: isName(string(text[h.start:h.end]))}
	m := h.matches[0]
	s.spaced = !s.single && bytes.ContainsFunc(text[h.start:h.end], unicode.IsSpace)
	s.named = len(h.matches) > 1 || !m.Partial && (h.start < m.Start || m.End < h.end) ||
		!m.Emphasis && bytes.IndexByte(text[h.start:h.end], '_') >= 0
	for i, w := range m.Words[1:] {
		s.named = s.named || m.Words[i].End == w.Start && unicode.IsLower(lastRune(text[:w.Start])) && unicode.IsUpper(firstRune(text[w.Start:]))
	}
	s.named = s.named || s.single && caseOf(string(text[h.start:h.end])) == mixed
	return s
}

// judge says what may be done with a hit where it stands.
func (j *judge) judge(h hit) verdict {
	s := shapeOf(j.text, h)
	v := verdict{token: -1}
	switch language := j.source.Language; {
	case language.IsProse():
		j.inProse(h, s, &v)
	case language == syntax.Unknown:
		j.inText(h, s, &v)
		if v.safe = false; s.single && v.none == "" && !isLicence(j.file) && !j.looksCommented(h.start) {
			v.tie, v.prose, v.running = code, false, false
		}
	case j.source.CommentAt(h.start) >= 0:
		j.inComment(h, s, &v)
	default:
		v.token = j.source.At(h.start)
		if j.source.Kind(v.token) == syntax.String {
			j.inString(h, s, &v)
		} else {
			j.inCode(h, s, &v)
		}
	}
	ambiguous := s.spaced && slices.ContainsFunc(h.matches, func(m phrase.Match) bool { return j.terms[m.Term].Ambiguous })
	v.safe = v.safe && !ambiguous && !j.sample
	if v.orFile {
		// A word beside a slash may be part of a path, and only the whole tree can tell.
		if v.tie == loose && !v.safe {
			v.tie = word
		}
		v.safe = false
	}
	switch {
	case v.none != "":
	case j.untouchable != "":
		v.none = j.untouchable
	case slices.ContainsFunc(h.matches, func(m phrase.Match) bool { return m.Emphasis }):
		v.none = "emphasis splits the phrase"
	case v.tie != code && isCopyright(j.line(h)):
		v.none = "it is in a copyright line"
	}
	return v
}

// line returns the line of a hit, clipped so that a long one costs no more than a short one.
func (j *judge) line(h hit) []byte {
	before, after := j.around(h)
	return j.text[h.start-len(before) : h.end+len(after)]
}

// around returns what stands before and after a hit on its line, likewise clipped.
func (j *judge) around(h hit) (before, after []byte) {
	const reach = 1000
	start, _ := j.file.LineBounds(h.start)
	_, end := j.file.LineBounds(h.end)
	return j.text[max(start, h.start-reach):h.start], j.text[h.end:max(h.end, min(end, h.end+reach))]
}

// looksCommented reports whether the line of an offset starts as comments do in most languages.
func (j *judge) looksCommented(offset int) bool {
	const deepestIndent = 80
	start, _ := j.file.LineBounds(offset)
	return hasPrefix(bytes.TrimLeft(j.text[start:max(start, min(offset, start+deepestIndent))], " \t"), "# ", "// ", "/* ", "* ", "; ", "-- ", "<!-- ")
}

// inText judges a hit in running text by its shape and its neighbours.
func (j *judge) inText(h hit, s shape, v *verdict) {
	before, after := j.around(h)
	v.running = true
	if !s.spaced {
		certain, slash := pathAround(j.text, h.start, h.end)
		if v.orFile = slash; certain && !isInterpolated(before, after) {
			v.none = isPath
			return
		}
	}
	switch {
	case s.named, s.single && isCodeLike(before, after), !s.spaced && flagStart(before) >= 0:
		v.tie = mention
	default:
		// A route, a host or an address is spelled as words are, but something answers to it.
		v.prose, v.safe = true, s.spaced || !isAddress(before, after)
	}
}
