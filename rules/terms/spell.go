package terms

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

// longestName is the size past which a run of letters is data, and gets no replacement.
const longestName = 1000

// A change is the text that takes the place of a range.
type change struct {
	text       string
	start, end int
}

// isIdle reports whether the range of a text holds the new text already.
func (c change) isIdle(text []byte) bool { return c.text == string(text[c.start:c.end]) }

// respell returns the change that puts the new names in the place of a hit, written as
// words or as a name. It returns false if one of the hit's terms has no new name.
func (c *checker) respell(text []byte, h hit, asWords bool) (change, bool) {
	if h.end-h.start > longestName {
		return change{}, false
	}
	var result strings.Builder
	start := h.start
	done := h.start // the result stands for the text up to here
	for i, match := range h.matches {
		t := c.terms[match.Term]
		foundApart := len(match.Words) > 1 && !lexicon.IsName(string(text[match.Start:match.End]))
		newWords := t.newWords(asWords, foundApart)
		if newWords == nil {
			return change{}, false
		}
		found := spellingOf(text, match)
		style := style{asWords: asWords}
		if !match.Partial {
			from, to := h.roomOfMatch(i, done, asWords)
			found.absorbBefore(text[:found.start], from, newWords, asWords)
			style.keepsLastJoints = found.absorbAfter(text[:to], newWords, asWords)
		}
		style.startsSentence = asWords && startsSentence(text[:found.start])
		style.before = text[min(h.start, found.start):found.start]
		style.after = text[found.end:max(h.end, found.end)]
		if len(found.words) == 1 && !match.Partial {
			style.chooseJoint(found.words[0], t.New)
		}

		if found.start < done { // it took in a word before the hit
			start = found.start
		} else {
			result.Write(text[done:found.start])
		}
		result.WriteString(style.write(newWords, &found))
		done = found.end
	}
	if done < h.end {
		result.Write(text[done:h.end])
	}
	return change{text: result.String(), start: start, end: max(done, h.end)}, true
}

// roomOfMatch returns the range in which one match of a hit may take in its neighbours.
// It starts where the match before it is done. Only words may reach outside the hit.
func (h *hit) roomOfMatch(index, done int, asWords bool) (from, to int) {
	from = done
	if asWords && index == 0 {
		from = h.roomStart
	}
	switch {
	case index+1 < len(h.matches):
		return from, h.matches[index+1].Start
	case asWords:
		return from, h.roomEnd
	}
	return from, h.end
}

// newWords returns the words of the new name, or nil if the term has none. FoundApart
// says that spaces or hyphens join the old words. A word keeps its capitals if they
// are its own, as those of "GitHub" and "ID" are.
func (t *term) newWords(asWords, foundApart bool) []string {
	name := t.New
	if asWords && (foundApart || name == "" || len(t.phrase.Words) == 1) {
		name = cmp.Or(t.NewProse, name)
	}
	if name == "" {
		return nil
	}
	words, isCamel := t.splitNewName(name, asWords)
	// Capitals are only the style in which the term was given if the whole name is in
	// capitals, if they mark its humps, or if the old name has capitals too.
	givenInCapitals := caseOf(name) == upper && (len(words) > 1 || caseOf(t.Old) == upper)
	titleIsStyle := (isCamel && len(words) > 1) || caseOf(t.Old) != lower
	for i, word := range words {
		if givenInCapitals || (titleIsStyle && caseOf(word) == title) {
			words[i] = strings.ToLower(word)
		}
	}
	return words
}

// splitNewName returns the words of a new name, and whether it was split at its humps.
func (t *term) splitNewName(name string, asWords bool) (words []string, isCamel bool) {
	oldIsOneName := lexicon.IsName(t.Old)
	oldIsCompound := oldIsOneName && len(t.phrase.Words) > 1 // such as "WhiteList"
	// In a sentence a hyphen belongs to its word, as in "read-only mode", unless it is
	// only how the term was given, as in "white-list=allow-list".
	hyphenSplits := !asWords || oldIsCompound || (!oldIsOneName && !strings.Contains(name, " "))
	words = strings.FieldsFunc(name, func(r rune) bool {
		return r == '_' || unicode.IsSpace(r) || (r == '-' && hyphenSplits)
	})
	if len(words) != 1 {
		return words, false
	}
	// "allowList" is two words, and so is the new name of "WhiteList". "GitHub" is one in
	// a sentence, and wherever the term only corrects the case of "github".
	mayBeOneWord := asWords || strings.EqualFold(name, t.Old)
	if mayBeOneWord && startsWithCapital(name) && !oldIsCompound {
		return words, false
	}
	return phrase.Split(name), true
}
