package phrase

import (
	"bytes"
	"strings"
)

const (
	spaces   = " \u00a0\u202f"
	hyphens  = "-\u2010\u2011"
	emphasis = "*_~"
	markers  = "#/*->;!%" // what starts a further line of a comment or a quotation
)

func isHyphen(r rune) bool { return r == '-' || r == '\u2010' || r == '\u2011' }

// inGap reports whether a character can stand between two words of a term.
func inGap(r rune) bool {
	return r == '_' || r == ' ' || !isDigit(r) && !isLetter(r) && strings.ContainsRune(spaces+hyphens+emphasis+markers+"\t\r\n\\", r)
}

// tight reports whether a gap is one underscore or one hyphen.
func tight(gap []byte) bool {
	r, size := runeAt(gap, 0)
	return size == len(gap) && (r == '_' || isHyphen(r))
}

// joins reports whether a gap joins the words around it, and flags on the match how.
func (m *Match) joins(gap []byte) bool {
	if tight(gap) || string(gap) == " " {
		return true
	}
	core := bytes.Trim(gap, emphasis)
	if len(core) < len(gap) {
		m.Emphasis = true
	}
	before, after, wrapped := bytes.Cut(core, []byte("\n"))
	if !wrapped {
		// Two underscores inside a word are no emphasis.
		return len(bytes.Trim(gap, "_")) > 0 && (tight(core) || len(bytes.Trim(core, spaces)) == 0)
	}
	m.Wrapped = true
	before = bytes.TrimRight(bytes.TrimSuffix(bytes.TrimSuffix(before, []byte("\r")), []byte(`\`)), spaces+"\t")
	return (len(before) == 0 || tight(before)) && len(bytes.Trim(after, spaces+markers+"\t")) == 0
}
