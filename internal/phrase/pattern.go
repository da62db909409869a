package phrase

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// minPart is the fewest letters on each side of a split in a term of one word. So
// "blocklist" matches block_list, but not bl_ocklist.
const minPart = 3

// A pattern is one way to write a term, as the matcher walks it.
type pattern struct {
	term   int    // its index in the set
	runes  []rune // of all the words, with nothing between them
	joints []bool // by rune: a gap, such as "_" or a space, may come before it
	stem   int    // how many of the runes no ending changes: all, or all but the y of "policy"
	inflection

	onlyJoints []string // see Term.Joints
	splittable bool     // it is one word, which one gap may split
	within     bool
	isAddress  bool
}

// patternsOf returns a pattern for each way in which the same words are stored: with accents
// composed or apart, with either apostrophe, and with the escapes of Markdown or a manual page.
func patternsOf(index int, term Term) []pattern {
	if len(term.Words) == 0 {
		return nil
	}
	forms := []string{strings.Join(term.Words, " ")}
	for _, rewrite := range [...]func(string) string{norm.NFD.String, curlApostrophes, escapeJoiners} {
		for _, form := range forms {
			other := rewrite(form)
			if !slices.Contains(forms, other) {
				forms = append(forms, other)
			}
		}
	}
	patterns := make([]pattern, len(forms))
	for i, form := range forms {
		term.Words = strings.Split(form, " ")
		patterns[i] = compile(index, term)
	}
	return patterns
}

func curlApostrophes(text string) string { return strings.ReplaceAll(text, "'", "’") }

func escapeJoiners(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "_", `\_`), "-", `\-`)
}

func compile(index int, term Term) pattern {
	p := pattern{term: index, onlyJoints: term.Joints, within: term.Within, isAddress: term.isAddress()}
	for w, word := range term.Words {
		for i, r := range word {
			p.runes = append(p.runes, r)
			p.joints = append(p.joints, w > 0 && i == 0)
		}
	}
	lastWord := term.Words[len(term.Words)-1]
	if !p.isAddress {
		// In "fs.stat" the ending is that of "stat".
		p.inflection = inflectionOf(lastWord[len(strings.TrimRightFunc(lastWord, isLetter)):])
	}
	p.stem = len(p.runes) - p.dropped
	isPlainWord := len(term.Words) == 1 && !strings.ContainsFunc(lastWord, isPunctuation)
	p.splittable = isPlainWord && utf8.RuneCountInString(norm.NFC.String(lastWord)) >= 2*minPart
	if p.splittable {
		for i := minPart; i <= len(p.runes)-minPart; i++ {
			p.joints[i] = true
		}
	}
	return p
}

func isPunctuation(r rune) bool { return r == '_' || !lexicon.IsNameRune(r) }
