package phrase

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// The characters of a gap, which is what stands between two words of a term.
const (
	spaces   = " \u00a0\u202f"
	hyphens  = "-\u2010\u2011"
	emphasis = "*_~"
	markers  = "#/*->;!%" // what starts a further line of a comment or a quotation
)

func isHyphen(r rune) bool { return r == '-' || r == '\u2010' || r == '\u2011' }

// inGap reports whether a character can stand between two words of a term.
func inGap(r rune) bool {
	if r == '_' || r == ' ' {
		return true
	}
	// Ruling out letters and digits first spares most characters the search.
	return !isDigit(r) && !isLetter(r) && strings.ContainsRune(spaces+hyphens+emphasis+markers+"\t\r\n\\", r)
}

// isTight reports whether a gap is one underscore or one hyphen, which a backslash may escape.
func isTight(gap []byte) bool {
	if len(gap) == 2 && gap[0] == '\\' {
		gap = gap[1:]
	}
	r, size := utf8.DecodeRune(gap)
	return size == len(gap) && (r == '_' || isHyphen(r))
}

// jointOf returns the plainest gap of the same sort: "", "-", "_" or " ".
func jointOf(gap []byte) string {
	first, _ := utf8.DecodeRune(bytes.TrimPrefix(gap, []byte(`\`)))
	switch {
	case len(gap) == 0:
		return ""
	case isHyphen(first):
		return "-"
	case isTight(gap):
		return "_"
	}
	return " "
}

// CutLine cuts a gap around its first line break, which is LF, CRLF or CR.
func CutLine(gap []byte) (before, after []byte, found bool) {
	at := bytes.IndexAny(gap, "\r\n")
	if at < 0 {
		return gap, nil, false
	}
	after = bytes.TrimPrefix(gap[at:], []byte("\r"))
	return gap[:at], bytes.TrimPrefix(after, []byte("\n")), true
}

// acceptGap reports whether a gap joins the words around it. It sets Emphasis or
// Wrapped if the gap is of that sort.
func (m *Match) acceptGap(gap []byte) bool {
	if isTight(gap) || string(gap) == " " {
		return true
	}
	plain := bytes.Trim(gap, emphasis)
	if len(plain) < len(gap) {
		m.Emphasis = true
	}
	lineEnd, lineStart, wrapped := CutLine(plain)
	if !wrapped {
		// The underscores of pay__gate are no emphasis.
		onlyUnderscores := len(bytes.Trim(gap, "_")) == 0
		return !onlyUnderscores && (isTight(plain) || len(bytes.Trim(plain, spaces)) == 0)
	}
	m.Wrapped = true
	// The first line may end in a hyphen or a continuation, and the second start with a comment marker.
	lineEnd = bytes.TrimSuffix(lineEnd, []byte(`\`))
	lineEnd = bytes.TrimRight(lineEnd, spaces+"\t")
	lineStart = bytes.Trim(lineStart, spaces+markers+"\t")
	return (len(lineEnd) == 0 || isTight(lineEnd)) && len(lineStart) == 0
}
