package terms

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// A style is what surrounds a term, as far as it bears on the replacement.
type style struct {
	before, after  []byte // the rest of the identifier
	prose          bool
	startsSentence bool
	fromRight      bool   // the last joints are kept, not the first
	joint          string // for a term found as one word
	camel          bool   // likewise
}

// write spells new words as the old ones were spelled.
func (s style) write(words []string, found spelling) string {
	joints := s.joints(len(words)-1, found.joints)
	all := strings.Join(found.words, "") + found.ending
	camel := s.camel || len(found.joints) > 0 && found.joints[0] == "" && caseOf(all[len(found.words[0]):]) != lower ||
		len(found.words) == 1 && !s.prose && caseOf(all) == mixed
	// The ID of userID is an acronym, not shouting.
	shouts := caseOf(all) == upper && (len(found.words) > 1 && !camel || !hasLowerNear(s.before, s.after))
	var b strings.Builder
	for i, word := range words {
		model := found.words[min(i, len(found.words)-1)]
		if i == len(words)-1 && i > 0 {
			model = found.words[len(found.words)-1]
		}
		if i > 0 {
			b.WriteString(joints[i-1])
		}
		same := strings.EqualFold(word, model) && (caseOf(word) == lower || !s.prose) && (i > 0) == (model != found.words[0])
		if last := i == len(words)-1; last && same && found.endsIn(word) {
			b.WriteString(model + found.ending)
			break
		} else if last && found.ending != "" {
			word, same = inflect(word, strings.ToLower(found.ending)), false
		}
		switch c := caseOf(model); {
		case same:
			word = model
		case shouts:
			word = strings.ToUpper(word)
		case i > 0 && camel:
			word = capitalize(word)
		case i > 0 && len(found.words) == 1, s.prose && c == lower:
			word = s.small(word)
		case c == lower || !unicode.IsUpper(firstRune(model)):
			word = strings.ToLower(word)
		case s.prose && c != title && caseOf(found.words[len(found.words)-1]) != title && (i > 0 || !s.startsSentence):
			// The capitals of "GitHub" and "GH" are their own.
		default:
			word = capitalize(word)
		}
		b.WriteString(word)
	}
	return b.String()
}

func (s style) small(word string) string {
	if s.prose {
		return word
	}
	return strings.ToLower(word)
}

// joints returns n joints like the old ones, with their line break if they have one.
func (s style) joints(n int, old []string) []string {
	filler := s.joint
	if len(old) > 0 {
		filler = " "
	}
	if i := slices.IndexFunc(old, func(joint string) bool { return !wraps(joint) }); i >= 0 {
		filler = old[i]
	}
	joints := slices.Repeat([]string{filler}, n)
	if s.fromRight {
		copy(joints[max(0, n-len(old)):], old[max(0, len(old)-n):])
	} else {
		copy(joints, old)
	}
	if i := slices.IndexFunc(old, wraps); i >= 0 && n > 0 && !slices.ContainsFunc(joints, wraps) {
		joints[min(i, n-1)] = old[i]
	}
	return joints
}

func wraps(joint string) bool { return strings.Contains(joint, "\n") }

// hasLowerNear reports whether a lower-case letter touches a term on either side.
func hasLowerNear(before, after []byte) bool {
	return unicode.IsLower(lastRune(before)) || !hasPrefix(after, "_") && bytes.ContainsFunc(after[:min(len(after), 2)], unicode.IsLower)
}
