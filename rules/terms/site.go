package terms

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
)

// A site is a hit with what it looks like and what stands around it.
type site struct {
	hit
	name    *knownName
	old     string         // the text of the hit
	stretch syntax.Stretch // the comment, string or word of code that it starts in

	// The line of the hit, and its parts on either side. They are clipped, so that
	// a long line costs no more than a short one.
	line, before, after []byte

	oneWord   bool // it is one word or identifier, as "paygate" and "pay_gate" are
	spaced    bool // it has white space in it
	nameShape bool // only an identifier is spelled so, as "pay_gate" and "payGate" are
}

func (c *fileCheck) siteOf(h hit) site {
	const reach = 1000
	file := c.file
	name := c.nameAt(h)
	lineStart, _ := file.LineBounds(h.start)
	_, lineEnd := file.LineBounds(h.end)
	from := max(lineStart, h.start-reach)
	to := max(h.end, min(lineEnd, h.end+reach))
	at := site{
		hit:     h,
		name:    name,
		old:     name.text,
		stretch: syntax.At(file, h.start),
		line:    file.Text[from:to],
		before:  file.Text[from:h.start],
		after:   file.Text[h.end:to],
	}
	at.oneWord = lexicon.IsName(at.old)
	at.spaced = !at.oneWord && strings.ContainsFunc(at.old, unicode.IsSpace)
	at.nameShape = hasNameShape(file.Text, h) || (at.oneWord && caseOf(at.old) == mixed)
	return at
}

// hasNameShape reports whether the words of a hit are joined as those of an identifier are.
func hasNameShape(text []byte, h hit) bool {
	match := h.matches[0]
	hasOtherWords := !match.Partial && (h.start < match.Start || match.End < h.end)
	hasUnderscore := !match.Emphasis && bytes.IndexByte(text[h.start:h.end], '_') >= 0
	if len(h.matches) > 1 || hasOtherWords || hasUnderscore {
		return true
	}
	for i := 1; i < len(match.Words); i++ {
		start := match.Words[i].Start
		if match.Words[i-1].End == start && isHump(text, start) {
			return true
		}
	}
	return false
}
