package terms

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/phrase"
)

// pinJoints makes a term match only with the joints that it was given, if its new name
// differs in nothing else: "front-desk=front desk" is about that hyphen, and not about front_desk.
func (t *term) pinJoints() {
	joints := phrase.Joints(t.Old)
	sameWords := slices.Equal(t.phrase.Words, phrase.Parse(t.New).Words)
	if sameWords && len(t.phrase.Words) > 1 && !slices.Equal(joints, phrase.Joints(t.New)) {
		t.phrase.Joints = joints
	}
}

// verbatim returns what takes the place of a match, if punctuation is the point of its term.
// The new name then keeps its own punctuation, and takes only capitals, escapes and the ending from the text.
func (t *term) verbatim(text []byte, match phrase.Match) (string, bool) {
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

// withInitialsOf gives a capital to each word of a name that has one in a match, but had none in the old name.
func withInitialsOf(name, old string, text []byte, match phrase.Match) string {
	var result strings.Builder
	oldWords := phrase.Split(old)
	for i, word := range phrase.Split(name) {
		joint, rest, _ := strings.Cut(name, word)
		name = rest
		if i < len(oldWords) && !startsWithCapital(oldWords[i]) {
			span := match.Words[i]
			if startsWithCapital(string(text[span.Start:span.End])) {
				word = capitalize(word)
			}
		}
		result.WriteString(joint + word)
	}
	return result.String() + name
}
