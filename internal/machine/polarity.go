package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// The words that tie a condition to a verdict, and those that deny either.
const (
	whileWords  = "if iff when while whilst during provided"
	unlessWords = "unless except"
	denialWords = "no not t cannot false"
)

// turnsGuardRound reports whether a text allows a transition just when its guard holds, as "only if busy"
// and "rejected unless busy" do. It is false if the condition has any word whose bearing is not known.
func (m *Machine) turnsGuardRound(text, guard string) bool {
	// A label such as "leave [!busy]" gives its condition as UML does.
	text = strings.NewReplacer("!", " not ", "[", " only if ").Replace(text)
	endsClause := func(r rune) bool { return strings.ContainsRune(";:(—", r) }
	for clause := range strings.FieldsFuncSeq(text, endsClause) {
		all := nameWords(clause)
		tie := slices.IndexFunc(all, func(word string) bool { return amongAny(word, whileWords, unlessWords) })
		if tie < 0 {
			continue
		}
		verdict := all[:tie]
		opensText := tie == 0 && len(all) == len(nameWords(text))
		denies := lexicon.AnyAmong(verdict, noWords+" "+denialWords) || hasMark(clause, Forbidden)
		grants := lexicon.AnyAmong(verdict, yesWords+" yes only") || hasMark(clause, Allowed) || opensText
		holds, known := m.saysGuardHolds(all[tie+1:], guard)
		if !known || (!denies && !grants) {
			continue
		}
		if lexicon.Among(all[tie], unlessWords) {
			holds = !holds
		}
		return holds != denies
	}
	return false
}

// saysGuardHolds reads a condition that has the words of a guard, in any order.
func (m *Machine) saysGuardHolds(condition []string, guard string) (holds, known bool) {
	rest := slices.Clone(condition)
	for _, word := range nameWords(guard) {
		i := slices.Index(rest, word)
		if i < 0 {
			return false, false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	holds = true
	for _, word := range rest {
		_, isState := m.State(word)
		switch {
		case lexicon.Among(word, denialWords):
			holds = !holds
		case !isState && !amongAny(word, whileWords, "a an the is are isn aren it there any still currently true"):
			return false, false
		}
	}
	return holds, true
}
