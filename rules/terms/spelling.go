package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

// A spelling is a term as it was found. "Pay-Gates" has the words "Pay" and "Gate",
// the joint "-" and the ending "s".
type spelling struct {
	words, joints []string
	ending        string
	start, end    int
}

func spellingOf(text []byte, match phrase.Match) spelling {
	s := spelling{
		ending: string(text[match.End-len(match.Ending) : match.End]),
		start:  match.Start,
		end:    match.End,
	}
	for i, word := range match.Words {
		s.words = append(s.words, string(text[word.Start:word.End]))
		if i > 0 {
			s.joints = append(s.joints, string(text[match.Words[i-1].End:word.Start]))
		}
	}
	return s
}

func (s *spelling) lastWord() string { return s.words[len(s.words)-1] }

// absorbAfter takes in the words after the term that the new name ends in, so that they
// are not doubled, and reports whether there were any. With "red team=search group",
// red_team_group becomes search_group and not search_group_group.
func (s *spelling) absorbAfter(text []byte, newWords []string, asWords bool) bool {
	if s.ending != "" || strings.EqualFold(s.lastWord(), newWords[len(newWords)-1]) {
		return false
	}
	for first := range newWords {
		longer, ok := s.followedBy(text, newWords[first:], asWords)
		cutsName := ok && asWords && lexicon.InsideName(text, longer.end) // as in "red team group_id"
		if ok && !cutsName {
			*s = longer
			return true
		}
	}
	return false
}

// followedBy returns the spelling with the wanted words added, if they follow it in the
// text. The last of them may be a plural.
func (s *spelling) followedBy(text []byte, wanted []string, asWords bool) (spelling, bool) {
	longer := *s
	for i, want := range wanted {
		start := longer.end
		if start < len(text) && isJoint(text[start], asWords) {
			start++
		}
		end := wordEnd(text, start)
		word := string(text[start:end])
		isLast := i == len(wanted)-1
		if isLast && len(word) > len(want) && strings.EqualFold(word, inflect(want, "s")) {
			longer.ending = word[len(word)-1:]
			word = word[:len(word)-1]
		} else if !strings.EqualFold(word, want) {
			return spelling{}, false
		}
		longer.words = append(slices.Clip(longer.words), word)
		longer.joints = append(slices.Clip(longer.joints), string(text[longer.end:start]))
		longer.end = end
	}
	return longer, true
}

// absorbBefore takes in the word that ends the text before the term, if the new name
// starts with it: search_red_team becomes search_group. It looks back no further than from.
func (s *spelling) absorbBefore(before []byte, from int, newWords []string, asWords bool) {
	want := newWords[0]
	end := len(before)
	if end > from && isJoint(before[end-1], asWords) {
		end--
	}
	start := end - len(want)
	if start < from || !strings.EqualFold(string(before[start:end]), want) || strings.EqualFold(s.words[0], want) {
		return
	}
	// The letters must be a word of their own, and not the end of one such as "research".
	startsWordOfName := !unicode.IsLetter(lexicon.LastRune(before[:start])) || isHump(before, start)
	if !lexicon.InsideName(before, start) || (!asWords && startsWordOfName) {
		s.words = slices.Insert(s.words, 0, string(before[start:end]))
		s.joints = slices.Insert(s.joints, 0, string(before[end:]))
		s.start = start
	}
}

// isJoint reports whether a byte joins two words, of a sentence or of a name.
func isJoint(b byte, asWords bool) bool {
	if asWords {
		return b == ' ' || b == '-'
	}
	return b == '_'
}

// joinInnerHumps makes one word of those that no joint divides, if others have a joint and the new
// name does not follow the old one word for word. "ZipDB server" is two words and not three.
func (s *spelling) joinInnerHumps(t *term, newWordCount int) {
	hasJoint := slices.ContainsFunc(s.joints, func(joint string) bool { return joint != "" })
	givenWords := len(strings.Fields(t.Old))
	wordForWord := newWordCount == len(s.words) && (givenWords == 1 || givenWords == len(t.phrase.Words))
	if !hasJoint || wordForWord {
		return
	}
	for i := len(s.joints) - 1; i >= 0; i-- {
		if s.joints[i] == "" {
			s.words[i] += s.words[i+1]
			s.words = slices.Delete(s.words, i+1, i+2)
			s.joints = slices.Delete(s.joints, i, i+1)
		}
	}
}
