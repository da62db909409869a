package terms

import (
	"cmp"
	"slices"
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
		if name, ok := t.asGiven(text, match, asWords); ok {
			result.Write(text[done:match.Start])
			result.WriteString(name)
			done = match.End
			continue
		}
		foundApart := len(match.Words) > 1 && !lexicon.IsName(string(text[match.Start:match.End]))
		// In a sentence, "Chatter=Acme Rooms" puts the one for the other. With "chatter=rooms",
		// it is the text that has the style.
		foundAsGiven := asWords && caseOf(t.Old) != lower &&
			strings.TrimSuffix(unwrap(string(text[match.Start:match.End])), match.Ending) == t.Old
		newWords := t.newWords(asWords, foundApart, foundAsGiven)
		if newWords == nil {
			return change{}, false
		}
		found := spellingOf(text, match)
		found.joinInnerHumps(t, len(newWords))
		newWords = t.moveEnding(&found, newWords)
		style := style{asWords: asWords, keepsCapitals: foundAsGiven}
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

// asGiven returns what takes the place of a match, if the old or the new name has punctuation
// that no case style applies to, as "C++" and "store.LoadAll" have.
func (t *term) asGiven(text []byte, match phrase.Match, asWords bool) (string, bool) {
	if name, ok := t.verbatim(text, match); ok {
		return name, true
	}
	isQualified := strings.ContainsAny(t.New, ".:/") && !strings.Contains(t.New, " ")
	if !isQualified || (asWords && t.NewProse != "") {
		return "", false
	}
	return t.New + match.Ending, true
}

// keepsLastWord reports whether the new name ends in the word that the old one does.
func (t *term) keepsLastWord() bool {
	words := t.phrase.Words
	return len(words) > 0 && strings.HasSuffix(strings.ToLower(t.New), words[len(words)-1])
}

// inflectedWord returns which word of the new name takes an ending, counted from the last.
// It returns false if the name is not known to have such a form.
func (t *term) inflectedWord(ending string) (fromLast int, ok bool) {
	if ending == "" || t.keepsLastWord() {
		return 0, true
	}
	words := phrase.Split(cmp.Or(t.New, t.NewProse))
	if len(words) == 0 {
		return 0, true
	}
	index, ok := wordToInflect(words, ending)
	// "Whitelisted" shows that a name can be a verb in "list", but nothing shows that "main branch" is one.
	if index > 0 && !isPluralEnding(ending) && !lexicon.Among(strings.ToLower(words[index-1]), verbModifiers) {
		ok = ok && strings.HasSuffix(strings.ToLower(strings.Trim(t.Old, "*")), strings.ToLower(words[index]))
	}
	return len(words) - 1 - index, ok
}

// moveEnding takes the ending off a spelling if the last new word cannot have it, and gives it to the word that can.
// It returns the new words with that change.
func (t *term) moveEnding(found *spelling, newWords []string) []string {
	fromLast, ok := t.inflectedWord(found.ending)
	if ok && fromLast == 0 {
		return newWords
	}
	newWords = slices.Clone(newWords)
	index := len(newWords) - 1 - fromLast
	if ok && index >= 0 {
		newWords[index] = inflect(newWords[index], strings.ToLower(found.ending))
	}
	found.ending = ""
	return newWords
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
// are its own, as those of "GitHub" and "ID" are, or if the name is to stand as it was given.
// The caller must not change them.
func (t *term) newWords(asWords, foundApart, asGiven bool) []string {
	index := 0
	for _, isSet := range [...]bool{asWords, foundApart, asGiven} {
		index *= 2
		if isSet {
			index++
		}
	}
	known := &t.knownNewWords[index]
	if known.Load() == nil {
		known.Store(new(t.findNewWords(asWords, foundApart, asGiven)))
	}
	return *known.Load()
}

func (t *term) findNewWords(asWords, foundApart, asGiven bool) []string {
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
	if asGiven && !isCamel {
		return words
	}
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
	if mayBeOneWord && lexicon.StartsUpper(name) && !oldIsCompound {
		return words, false
	}
	humps := phrase.Split(name)
	if !oldIsCompound && isBrand(humps) {
		return words, false
	}
	return humps, true
}

// isBrand tells the humps of a word that has capitals of its own, such as "macOS" or "iPhone",
// from those of a name in camel case, such as "mainBranch" or "userID".
func isBrand(humps []string) bool {
	if len(humps) != 2 || caseOf(humps[0]) != lower {
		return false
	}
	return len(humps[0]) == 1 || (caseOf(humps[1]) == upper && !lexicon.Among(humps[1], "ID URL"))
}
