// Package phrase is the one matcher of terms: it finds a run of words in any
// case style, between word boundaries, outside URLs and blobs.
//
// It knows nothing of languages. A match whose words are joined by a line break
// or by emphasis is flagged, for a caller that knows comments from code to judge.
package phrase

import (
	"strings"
	"unicode"
)

// A Term is a run of words.
type Term struct {
	Words  []string // in lower case
	Within bool     // it also matches inside a longer word
}

// Parse reads a term in any case style. Stars around it set Within.
func Parse(text string) Term {
	text = strings.TrimSpace(text)
	bare := strings.Trim(text, "*")
	term := Term{Words: Split(bare), Within: bare != text}
	for i, word := range term.Words {
		term.Words[i] = strings.Map(lower, word)
	}
	return term
}

// String returns the term as Parse reads it.
func (t Term) String() string {
	if t.Within {
		return "*" + strings.Join(t.Words, " ") + "*"
	}
	return strings.Join(t.Words, " ")
}

// Split returns the words of a name or phrase as they are spelled.
func Split(text string) []string {
	var words []string
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return r == '_' || isHyphen(r) || unicode.IsSpace(r) }) {
		start, b := 0, []byte(field)
		for i := range field {
			// The plural of an acronym (IDs) is one word.
			if i > start && caseChanges(b, i) && field[i+1:] != "s" {
				words, start = append(words, field[start:i]), i
			}
		}
		words = append(words, field[start:])
	}
	return words
}

// minPart is the fewest letters on each side of a split in a term of one word.
const minPart = 3

// A pattern is a term as the matcher walks it.
type pattern struct {
	runes   []rune
	joints  []bool // by rune: a gap may come before it
	oneWord bool
	within  bool
}

func compile(term Term) pattern {
	p := pattern{oneWord: len(term.Words) == 1, within: term.Within}
	for w, word := range term.Words {
		for i, r := range word {
			p.runes, p.joints = append(p.runes, r), append(p.joints, w > 0 && i == 0)
		}
	}
	if p.oneWord {
		for i := minPart; i <= len(p.runes)-minPart; i++ {
			p.joints[i] = true
		}
	}
	return p
}

// endsInY reports whether the last letter turns into i before es and ed.
func (p *pattern) endsInY() bool {
	n := len(p.runes)
	return n > 2 && p.runes[n-1] == 'y' && !strings.ContainsRune("aeiou", p.runes[n-2])
}

func lower(r rune) rune {
	if r >= 0x80 {
		// By way of upper case, since a letter may have two lower forms (σ, ς).
		if folded := unicode.ToLower(unicode.ToUpper(r)); folded >= 0x80 {
			return folded
		}
		return r
	}
	if 'A' <= r && r <= 'Z' {
		return r | 0x20
	}
	return r
}
