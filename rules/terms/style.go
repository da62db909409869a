package terms

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A style is what surrounds a term, as far as it bears on the replacement.
type style struct {
	before, after  []byte // the rest of the identifier
	asWords        bool
	startsSentence bool
	// keepsCapitals says that the new words have the case in which they were given.
	keepsCapitals bool
	// keepsLastJoints says that the new words are lined up with the end of the old ones, and not with their start.
	keepsLastJoints bool

	// A term that was found as one word does not show how to join several; see chooseJoint.
	joint string
	camel bool
}

// chooseJoint decides how to join the new words for a term that was found as one word,
// from the rest of its identifier or else from the way the new name was given.
func (s *style) chooseJoint(word, newName string) {
	if s.asWords {
		s.joint = " "
		return
	}
	const nearby = 64
	before := s.before[max(0, len(s.before)-nearby):]
	after := s.after[:min(len(s.after), nearby)]
	name := strings.Trim(string(before)+word+string(after), "_")
	givenInCamelCase := lexicon.IsName(newName) && !strings.Contains(newName, "_")
	switch {
	case strings.Contains(name, "_"), caseOf(name) == upper:
		s.joint = "_"
	case caseOf(name) != lower, givenInCamelCase:
		s.camel = true
	default:
		s.joint = "_"
	}
}

// A casing is how a whole spelling uses capitals.
type casing struct {
	camel    bool // each word after the first starts with one
	capitals bool // it has no other letters
}

func (s *style) casingOf(found *spelling) casing {
	letters := strings.Join(found.words, "") + found.ending
	var c casing
	if len(found.words) == 1 {
		c.camel = s.camel || (!s.asWords && caseOf(letters) == mixed)
	} else {
		c.camel = found.joints[0] == "" && caseOf(letters[len(found.words[0]):]) != lower
	}
	// The ID of userID is an acronym, and the name is not in capitals.
	isAcronym := (len(found.words) == 1 || c.camel) && s.touchesSmallLetter()
	c.capitals = caseOf(letters) == upper && !isAcronym
	return c
}

// touchesSmallLetter reports whether the identifier has a lower-case letter next to the
// term. After the term it may be the second letter, as in IDToken.
func (s *style) touchesSmallLetter() bool {
	if unicode.IsLower(lexicon.LastRune(s.before)) {
		return true
	}
	next := s.after[:min(len(s.after), 2)]
	return !lexicon.StartsWith(next, "_") && bytes.ContainsFunc(next, unicode.IsLower)
}

// write spells new words as the old ones were spelled. Each new word has an old one for
// its model: the one in the same position, and the last for the last.
func (s *style) write(newWords []string, found *spelling) string {
	joints := s.joints(len(newWords)-1, found.joints)
	casing := s.casingOf(found)
	var result strings.Builder
	for i, word := range newWords {
		isFirst := i == 0
		isLast := i == len(newWords)-1
		model := found.words[min(i, len(found.words)-1)]
		if isLast && !isFirst {
			model = found.lastWord()
		}
		if !isFirst {
			result.WriteString(joints[i-1])
		}
		// A word that both names have stays as it was written, as the Id of userId does,
		// unless it moves off the front or a sentence needs the capitals it was given.
		stays := strings.EqualFold(word, model) && isFirst == (model == found.words[0]) &&
			(!s.asWords || caseOf(word) == lower)
		if isLast && stays && strings.EqualFold(word, found.lastWord()) {
			result.WriteString(model + found.ending)
			break
		}
		switch {
		case isLast && found.ending != "":
			word = s.recase(inflect(word, strings.ToLower(found.ending)), model, isFirst, found, casing)
		case stays:
			word = model
		default:
			word = s.recase(word, model, isFirst, found, casing)
		}
		result.WriteString(word)
	}
	return result.String()
}

// recase gives one new word the capitals of its model.
func (s *style) recase(word, model string, isFirst bool, found *spelling, casing casing) string {
	// Where one word becomes several, its capital goes to the first alone: "Master" gives "Main branch".
	isAdded := !isFirst && len(found.words) == 1
	opensSentence := isFirst && s.startsSentence
	switch {
	case s.asWords && caseOf(word) == mixed:
		return word
	case s.keepsCapitals && opensSentence:
		return capitalize(word)
	case s.keepsCapitals:
		return word
	case casing.capitals:
		return strings.ToUpper(word)
	case casing.camel && !isFirst:
		return capitalize(word)
	case s.asWords && (isAdded || caseOf(model) == lower):
		return word
	case isAdded || !lexicon.StartsUpper(model):
		return strings.ToLower(word)
	}
	// The capitals of "GitHub" and "GH" are their own, and do not pass to the new word.
	ownCapitals := caseOf(model) != title && caseOf(found.lastWord()) != title
	if s.asWords && ownCapitals && !opensSentence {
		return word
	}
	return capitalize(word)
}

// joints returns so many joints like the old ones, with their line break if they have one.
func (s *style) joints(count int, old []string) []string {
	filler := s.joint
	if len(old) > 0 {
		filler = " "
	}
	plain := slices.IndexFunc(old, func(joint string) bool { return !hasLineBreak(joint) })
	if plain >= 0 {
		filler = old[plain]
	}
	joints := slices.Repeat([]string{filler}, count)
	if s.keepsLastJoints {
		shared := min(count, len(old))
		copy(joints[count-shared:], old[len(old)-shared:])
	} else {
		copy(joints, old)
	}
	broken := slices.IndexFunc(old, hasLineBreak)
	if broken >= 0 && count > 0 && !slices.ContainsFunc(joints, hasLineBreak) {
		joints[min(broken, count-1)] = old[broken]
	}
	return joints
}

func hasLineBreak(joint string) bool { return strings.ContainsAny(joint, "\r\n") }
