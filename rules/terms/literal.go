package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

// pinJoints makes a term match only with the joints that it was given, if its new name
// differs in nothing else: "front-desk=front desk" is about that hyphen, and not about front_desk.
func (t *term) pinJoints() {
	joints := phrase.Joints(t.Old)
	sameWords := slices.Equal(t.phrase.Words, phrase.Parse(t.New).Words)
	hasJoints := len(joints) > 0 && len(joints) == len(t.phrase.Words)-1
	if sameWords && hasJoints && !slices.Equal(joints, phrase.Joints(t.New)) {
		t.phrase.Joints = joints
	}
}

// verbatim returns what takes the place of a match, if punctuation or letter case is the point of its
// term. The new name then keeps its own, and takes only capitals, escapes and the ending from the text.
func (t *term) verbatim(text []byte, match phrase.Match) (string, bool) {
	if t.onlyLosesCapitals() {
		return t.withFewerCapitals(text, match), true
	}
	// A phrase that wraps keeps its line break, whichever joint it should have.
	if t.New == "" || match.Wrapped || match.Emphasis || !t.phrase.IsLiteral() {
		return "", false
	}
	found := string(text[match.Start : match.End-len(match.Ending)])
	name := t.New
	if match.Ending != "" {
		name = inflect(name, match.Ending)
	}
	switch {
	case caseOf(found) == upper && caseOf(t.Old) != upper:
		name = strings.ToUpper(name)
	case t.phrase.Joints != nil:
		name = withInitialsOf(name, t.Old, text, match)
	}
	if strings.Contains(found, `\_`) {
		name = strings.ReplaceAll(name, "_", `\_`)
	}
	if strings.Contains(found, `\-`) {
		name = strings.ReplaceAll(name, "-", `\-`)
	}
	return name, true
}

// onlyLosesCapitals reports whether the term is one such as "userID=userId". Written in the style
// of what was found, its new name would be the old one again.
func (t *term) onlyLosesCapitals() bool {
	if len(t.Old) != len(t.New) || !strings.EqualFold(t.Old, t.New) {
		return false
	}
	return countCapitals(t.New) < countCapitals(t.Old)
}

func countCapitals(text string) int {
	count := 0
	for _, r := range text {
		if unicode.IsUpper(r) {
			count++
		}
	}
	return count
}

// withFewerCapitals returns the new name for a match that has the capitals of the old one, and
// else the match itself. Capitals that a sentence or a CONSTANT_NAME asks for stay.
func (t *term) withFewerCapitals(text []byte, match phrase.Match) string {
	found := string(text[match.Start : match.End-len(match.Ending)])
	ending := string(text[match.Start+len(found) : match.End])
	before := text[:match.Start]
	touchesUnderscore := lexicon.EndsWith(before, "_") || lexicon.StartsWith(text[match.End:], "_")
	inConstant := caseOf(found) == upper && touchesUnderscore
	opensSentence := lexicon.StartsUpper(found) && caseOf(found) != upper && startsSentence(before)
	switch {
	case inConstant || (found != t.Old && found != capitalize(t.Old)):
		return found + ending
	case found != t.Old || opensSentence || phrase.InsideName(text, match.Start):
		return capitalize(t.New) + ending
	}
	return t.New + ending
}

// withInitialsOf gives a capital to each word of a name that has one in a match, but had none in the old name.
func withInitialsOf(name, old string, text []byte, match phrase.Match) string {
	var result strings.Builder
	oldWords := phrase.Split(old)
	for i, word := range phrase.Split(name) {
		joint, rest, _ := strings.Cut(name, word)
		name = rest
		if i < len(oldWords) && !lexicon.StartsUpper(oldWords[i]) {
			span := match.Words[i]
			if lexicon.StartsUpper(string(text[span.Start:span.End])) {
				word = capitalize(word)
			}
		}
		result.WriteString(joint + word)
	}
	return result.String() + name
}
