package claim

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// normalize returns text in lower case, with ordinary forms for full-width ones,
// nothing that is struck out, and spaces for the joints of "design-complete".
func normalize(text string) string {
	text = strings.ToLower(norm.NFKC.String(text))
	text = strings.ReplaceAll(text, "e.g.", "for example") // Its dots end no sentence.
	text = patterns().struck.ReplaceAllString(text, "")
	text = patterns().joint.ReplaceAllString(text, "$1 $2")
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\n", "; ")), " ")
}

// trimMarks drops the emoji, numbering and punctuation around words.
func trimMarks(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.TrimRightFunc(text, func(r rune) bool { return !lexicon.IsAlphanumeric(r) })
}

// A statement is the setting in which a line stands.
type statement struct {
	change      string         // the name of the change, normalized
	subject     *regexp.Regexp // see [subjectPattern]
	isTicked    bool
	amongGoals  bool // so only a status field is a claim
	aboutDesign bool // so "Status: done" is about the design
}

// claims reports whether some sentence of normalized text is a claim.
func (s statement) claims(text string) bool {
	if patterns().choices.MatchString(text) {
		return false
	}
	// A value may be in code marks or quotes. Anywhere else they make a quotation.
	text = patterns().quotedValue.ReplaceAllString(text, "$1$2$3")
	if s.isTicked {
		text = patterns().quotedTask.ReplaceAllString(text, "$1$2")
	}
	text = patterns().quotation.ReplaceAllString(text, "_")
	text = s.withoutOwnSubject(text)
	return slices.ContainsFunc(patterns().sentenceEnd.Split(text, -1), func(sentence string) bool {
		isNoReport := strings.Contains(sentence, "?") || patterns().method.MatchString(sentence)
		return !isNoReport && (s.isStatus(sentence) || s.hasPhrase(sentence))
	})
}

// withoutOwnSubject shortens "design of the home page" to "design" in a change that is named after
// that page. In any other change the page may be one of several, and its design only a step.
func (s statement) withoutOwnSubject(text string) string {
	if s.subject == nil {
		return text
	}
	return s.subject.ReplaceAllString(text, "design")
}

// subjectPattern matches the ways to call a design by the name of its change. It may be nil.
func subjectPattern(change string) *regexp.Regexp {
	const common = "the new add update design redesign page screen"
	name := slices.DeleteFunc(strings.Fields(change), func(word string) bool {
		return lexicon.Among(word, common) || !strings.ContainsFunc(word, unicode.IsLetter)
	})
	if len(name) == 0 {
		return nil
	}
	subject := regexp.QuoteMeta(strings.Join(name, " ")) + `(?: ?(?:page|screen)s?)?`
	// A folder's name may be no valid UTF-8, and then no document spells it.
	pattern, _ := regexp.Compile(`design (?:of|for) (?:the )?(?:new )?` + subject + `\b|\b` + subject + ` (?:re)?design\b`)
	return pattern
}

// isStatus takes a field whose label gives the subject: "Design status: complete".
func (s statement) isStatus(sentence string) bool {
	field := patterns().field.FindStringSubmatch(sentence)
	if field == nil {
		return false
	}
	label := strings.TrimPrefix(trimMarks(field[1]), s.change+" ")
	isBareStatus := lexicon.Among(label, "status 状态")
	isOfDesign := patterns().designLabel.MatchString(label) || (s.aboutDesign && isBareStatus)
	if !isOfDesign || (s.amongGoals && !patterns().statusLabel.MatchString(label)) {
		return false
	}
	value := patterns().doneValue.FindStringSubmatch(field[2])
	return value != nil && letsStand(value[1])
}

// hasPhrase takes "design complete" and its other forms, if the words around one let it stand.
func (s statement) hasPhrase(sentence string) bool {
	const limit = 8 // Each phrase is judged with all of its sentence, which may be of any length.
	for _, at := range patterns().phrase.FindAllStringIndex(sentence, limit) {
		if s.leadsUpToClaim(sentence[:at[0]], sentence[at[0]:at[1]]) && letsStand(sentence[at[1]:]) {
			return true
		}
	}
	return false
}

// leadsUpToClaim judges what a sentence has before the phrase.
func (s statement) leadsUpToClaim(before, phrase string) bool {
	if patterns().hedge.MatchString(patterns().goodNews.ReplaceAllString(before, "")) {
		return false
	}
	field := patterns().field.FindStringSubmatch(before)
	if s.amongGoals && (field == nil || !patterns().statusLabel.MatchString(trimMarks(field[1]))) {
		return false
	}
	// With no verb, the phrase only names a state. Its label says whether that is reached: "Trigger:" does not.
	isValue := patterns().beforeValue.MatchString(before) && !patterns().verb.MatchString(phrase)
	if isValue && !s.reportsState(before) {
		return false
	}
	// Any other word before "design" may make it another one, as "database" does.
	clause := lastPiece(patterns().clauseEnd, before)
	if s.change != "" {
		clause = strings.Replace(clause, s.change, "", 1)
	}
	opening := trimMarks(clause)
	return patterns().opening.MatchString(opening) || (s.isTicked && patterns().order.MatchString(opening))
}

// reportsState reports whether a label is one under which the present state is given.
func (s statement) reportsState(label string) bool {
	name := trimMarks(label)
	return name == "" || name == s.change || patterns().reportLabel.MatchString(name)
}

func lastPiece(separator *regexp.Regexp, text string) string {
	pieces := separator.Split(text, -1)
	return pieces[len(pieces)-1]
}

// letsStand judges what a sentence has after the phrase.
func letsStand(after string) bool {
	return patterns().sequel.MatchString(after) && !patterns().retraction.MatchString(after)
}
