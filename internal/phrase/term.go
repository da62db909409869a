// Package phrase is the one matcher of terms: it finds a run of words in any
// case style, between word boundaries, outside URLs and blobs.
//
// The term "pay gate" matches is_pay_gate, PayGates and PAY-GATE, but not repayGate.
//
// The package knows nothing of languages. It flags a match whose words are joined by a
// line break or by emphasis, so that a caller that knows comments from code can decide.
package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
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

// Split returns the words of a name or phrase as they are spelled: "oldHTTPClient_v2"
// gives old, HTTP, Client and v2.
func Split(text string) []string {
	separates := func(r rune) bool { return r == '_' || isHyphen(r) || unicode.IsSpace(r) }
	var words []string
	for _, field := range strings.FieldsFunc(text, separates) {
		fieldBytes := []byte(field)
		start := 0
		for i := range field {
			// The plural of an acronym (IDs) is one word.
			if i > start && caseChanges(fieldBytes, i) && field[i+1:] != "s" {
				words = append(words, field[start:i])
				start = i
			}
		}
		words = append(words, field[start:])
	}
	return words
}

// minPart is the fewest letters on each side of a split in a term of one word. So
// "blocklist" matches block_list, but not bl_ocklist.
const minPart = 3

// A pattern is a term as the matcher walks it.
type pattern struct {
	runes   []rune // of all the words, with nothing between them
	joints  []bool // by rune: a gap, such as "_" or a space, may come before it
	oneWord bool
	within  bool
}

func compile(term Term) pattern {
	p := pattern{oneWord: len(term.Words) == 1, within: term.Within}
	for w, word := range term.Words {
		for i, r := range word {
			p.runes = append(p.runes, r)
			p.joints = append(p.joints, w > 0 && i == 0)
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

// lower returns the form in which a character is compared. One outside ASCII stays outside
// it, as the Kelvin sign does, because the prefilter would not find it under the needle "k".
func lower(r rune) rune {
	if r >= utf8.RuneSelf {
		// It goes by way of upper case, since a letter may have two lower forms (σ, ς).
		folded := unicode.ToLower(unicode.ToUpper(r))
		if folded >= utf8.RuneSelf {
			return folded
		}
		return r
	}
	if 'A' <= r && r <= 'Z' {
		return r | caseBit
	}
	return r
}

// caseBit is set in a lower-case ASCII letter, and clear in its capital.
const caseBit = 0x20
