package terms

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/phrase"
)

// A spelling is a term as it was found.
type spelling struct {
	words, joints []string
	ending        string
	start, end    int
}

func spellingOf(text []byte, m phrase.Match) spelling {
	s := spelling{start: m.Start, end: m.End, ending: string(text[m.End-len(m.Ending) : m.End])}
	for i, word := range m.Words {
		s.words = append(s.words, string(text[word.Start:word.End]))
		if i > 0 {
			s.joints = append(s.joints, string(text[m.Words[i-1].End:word.Start]))
		}
	}
	return s
}

// respell returns the text that takes the place of a hit, and of the words
// beside it that it would double. In prose, names are written as words.
func (c *checker) respell(text []byte, h hit, prose bool) (change, bool) {
	if h.end-h.start > longestName {
		return change{}, false
	}
	var b strings.Builder
	start, end := h.start, h.start
	for i, m := range h.matches {
		t, found := c.terms[m.Term], spellingOf(text, m)
		words := t.newWords(prose, len(m.Words) > 1 && !isName(string(text[m.Start:m.End])))
		if words == nil {
			return change{}, false
		}
		from, to := end, h.end
		if prose && i == 0 {
			from = h.from
		}
		if i+1 < len(h.matches) {
			to = h.matches[i+1].Start
		} else if prose {
			to = h.to
		}
		ahead := false
		if !m.Partial {
			found.absorbBefore(text[:found.start], from, words, prose)
			ahead = found.absorbAfter(text[:to], words, prose)
		}
		if found.start < end {
			start = found.start
		} else {
			b.Write(text[end:found.start])
		}
		style := style{
			prose: prose, fromRight: ahead, startsSentence: prose && startsSentence(text[:found.start]),
			before: text[min(h.start, found.start):found.start], after: text[found.end:max(h.end, found.end)],
		}
		if len(found.words) == 1 {
			style.joint, style.camel = t.jointFor(found.words[0], style, m.Partial)
		}
		b.WriteString(style.write(words, found))
		end = found.end
	}
	if end < h.end {
		b.Write(text[end:h.end])
		end = h.end
	}
	return change{b.String(), start, end}, true
}

// newWords returns the words of the new name. Those with capitals keep them where the style allows.
func (t *term) newWords(prose, apart bool) []string {
	name := t.New
	if prose && (apart || name == "" || len(t.phrase.Words) == 1) {
		name = cmp.Or(t.NewProse, name)
	}
	if name == "" {
		return nil
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' && !prose || unicode.IsSpace(r) })
	oldIsName := isName(t.Old) && len(t.phrase.Words) > 1
	if prose && !strings.Contains(name, " ") && !isName(t.Old) || oldIsName {
		words = strings.FieldsFunc(strings.Join(words, "-"), func(r rune) bool { return r == '-' })
	}
	// "GitHub" is a word, but "allowList" and the new name of "WhiteList" are two.
	isCamel := len(words) == 1 && (oldIsName || !prose && !strings.EqualFold(name, t.Old) || !unicode.IsUpper(firstRune(name)))
	if isCamel {
		words = phrase.Split(name)
	}
	shouts := caseOf(name) == upper && (len(words) > 1 || caseOf(t.Old) == upper)
	for i, word := range words {
		if shouts || caseOf(word) == title && (isCamel && len(words) > 1 || caseOf(t.Old) != lower) {
			words[i] = strings.ToLower(word)
		}
	}
	return words
}

// jointFor says how to join the new words for a term that was found as one word.
func (t *term) jointFor(word string, s style, partial bool) (joint string, camel bool) {
	const nearby = 64
	around := string(s.before[max(0, len(s.before)-nearby):]) + word + string(s.after[:min(len(s.after), nearby)])
	switch around = strings.Trim(around, "_"); {
	case partial:
		return "", false
	case s.prose:
		return " ", false
	case strings.Contains(around, "_") || caseOf(around) == upper:
		return "_", false
	case caseOf(around) != lower || isName(t.New) && !strings.Contains(t.New, "_"):
		return "", true
	}
	return "_", false
}

// absorbAfter takes in the words after the term that the new name ends in, and reports whether there were any.
func (s *spelling) absorbAfter(text []byte, words []string, prose bool) bool {
	for n := len(words); n > 0 && s.ending == ""; n-- {
		longer := *s
		for i, want := range words[len(words)-n:] {
			joint := longer.end
			at := joint
			if at < len(text) && isJoint(text[at], prose) {
				at++
			}
			end := wordEnd(text, at)
			if word := string(text[at:end]); i == n-1 && len(word) > len(want) && strings.EqualFold(word, inflect(want, "s")) {
				longer.ending = word[len(word)-1:]
			} else if !strings.EqualFold(word, want) {
				break
			}
			longer.words = append(slices.Clip(longer.words), string(text[at:end-len(longer.ending)]))
			longer.joints, longer.end = append(slices.Clip(longer.joints), string(text[joint:at])), end
		}
		if len(longer.words) == len(s.words)+n && !s.endsIn(words[len(words)-1]) && (!prose || isWhole(text, longer.end, longer.end)) {
			*s = longer
			return true
		}
	}
	return false
}

// absorbBefore takes in the word before the term if the new name starts with it.
func (s *spelling) absorbBefore(text []byte, from int, words []string, prose bool) {
	end := len(text)
	if end > from && isJoint(text[end-1], prose) {
		end--
	}
	start := end - len(words[0])
	if start < from || !strings.EqualFold(string(text[start:end]), words[0]) || strings.EqualFold(s.words[0], words[0]) {
		return
	}
	previous := lastRune(text[:start])
	if isWhole(text, start, start) || !prose && (!unicode.IsLetter(previous) || unicode.IsLower(previous) && unicode.IsUpper(firstRune(text[start:]))) {
		s.words, s.joints = slices.Insert(s.words, 0, string(text[start:end])), slices.Insert(s.joints, 0, string(text[end:]))
		s.start = start
	}
}

func (s *spelling) endsIn(word string) bool { return strings.EqualFold(s.words[len(s.words)-1], word) }

func isJoint(b byte, prose bool) bool { return b == '_' && !prose || prose && (b == ' ' || b == '-') }

// wordEnd returns where the word of a name that starts at an offset ends.
func wordEnd(text []byte, at int) int {
	const longestWord = 64
	end := at
	for previous := 'X'; end-at < longestWord; {
		r, size := utf8.DecodeRune(text[end:])
		if !unicode.IsLetter(r) || unicode.IsLower(previous) && unicode.IsUpper(r) {
			break
		}
		previous, end = r, end+size
	}
	return end
}
