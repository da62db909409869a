package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// arrows returns what may stand between two states, an arrow before any that is a part of it.
func arrows() []string {
	return []string{"<-->", "<->", "↔", "⇄", "⟷", "-->", "->", "=>", "→", "⟶", "⇒", "➔", "➜", "➡"}
}

func (m *Machine) readList(text []byte, items *markdown.List) restatement {
	r := restatement{noun: "list"}
	for _, item := range items.Items {
		r.claims = append(r.claims, m.readItem(item.Text)...)
	}
	if len(r.claims) > 0 && m.leadsInForbidden(text, items.Items[0].Start) {
		for i, c := range r.claims {
			if c.agrees == possible && !c.request {
				r.claims[i].agrees = Forbidden | Conditional
			}
		}
	}
	return r
}

// readItem reads "A → B: verdict", and "A → B → C" as two claims.
func (m *Machine) readItem(item markdown.Text) []claim {
	head, rest, ok := cutArrow(item.Plain)
	isNote := strings.Contains(strings.ReplaceAll(head, "::", ""), ":") // "Note: A → B was dropped"
	isStruckOut := strings.HasPrefix(head, "~~")
	if !ok || isNote || isStruckOut {
		return nil
	}
	arrow := item.Plain[len(head) : len(item.Plain)-len(rest)]
	bothWays := strings.ContainsAny(arrow, "<↔⇄⟷")
	marked, head := m.leadingVerdict(head)
	from := m.readEnds(head)
	startsAsSentence := len(words(from.unknown)) > 2
	if from.empty() || startsAsSentence {
		return nil
	}
	var claims []claim
	for {
		var to ends
		to, rest = m.leadingEnds(rest)
		if to.empty() {
			break
		}
		claims = append(claims, claim{at: item.Range, noun: "item", from: from, to: to, partial: from.qualified})
		between, after, ok := cutArrow(rest)
		if !ok || strings.TrimSpace(between) != "" {
			break
		}
		from = to
		rest = after
	}
	if len(claims) == 0 || isUnrelated(claims[0], rest) {
		return nil
	}
	if bothWays {
		back := claims[0]
		back.from, back.to = back.to, back.from
		claims = append(claims, back)
	}
	verdict, given := m.itemVerdict(marked, rest, claims[len(claims)-1].to)
	for i := range claims {
		claims[i].agrees = verdict
		claims[i].request = given && requestable(verdict, rest)
	}
	return claims
}

// itemVerdict combines the mark before an item's states with the remark after its target.
func (m *Machine) itemVerdict(marked Verdict, remark string, target ends) (verdict Verdict, given bool) {
	verdict, given = readVerdict(remark)
	switch {
	case marked != silent && !given && hasCondition(tokens(remark)):
		return marked | Conditional, true
	case marked != silent && !given:
		return marked, true
	case m.describesTarget(remark, target):
		return unclear, false
	}
	return verdict, given
}

// leadingVerdict reads the mark or word in "❌ A → B" and "Never A → B". A coloured
// dot or a warning sign there may be the state's own icon, and a tick does not say "always".
func (m *Machine) leadingVerdict(head string) (verdict Verdict, rest string) {
	all := tokens(head)
	_, isState := m.State(head)
	// The first word of a state such as "Not Paid" is no verdict.
	if len(all) < 2 || (isState && lexicon.IsAlphanumeric([]rune(all[0])[0])) {
		return silent, head
	}
	_, rest, _ = strings.Cut(head, " ")
	switch {
	case lexicon.Among(all[0], "no not never"):
		return Forbidden, rest
	case symbolVerdict(all[0]) == Forbidden && all[0] != "🔴":
		return Forbidden, head
	case symbolVerdict(all[0]) == Allowed && all[0] != "🟢":
		return possible, head
	}
	return silent, head
}

// describesTarget reports whether a remark opens with the name of the state that
// is entered, as in "Open → Rejected: rejected by a reviewer", and so gives no verdict.
func (m *Machine) describesTarget(remark string, to ends) bool {
	all := words(remark)
	if len(all) < 2 {
		return false
	}
	state, ok := m.State(all[0])
	return ok && slices.Contains(to.states, state)
}

// isUnrelated reports whether an item is about something else, as "click → toast" is.
func isUnrelated(c claim, rest string) bool {
	_, given := readVerdict(rest)
	return !given && c.from.unknown != "" && c.to.unknown != ""
}

// arrowReach is how many bytes of a text are searched for an arrow, or for the states after one.
const arrowReach = 200

// cutArrow cuts a text around its first arrow.
func cutArrow(text string) (before, after string, found bool) {
	before = text
	for _, arrow := range arrows() {
		i := strings.Index(text[:min(len(text), arrowReach)], arrow)
		if i >= 0 && i < len(before) {
			before = text[:i]
			after = text[i+len(arrow):]
			found = true
		}
	}
	return before, after, found
}

// leadingEnds reads the states that a text starts with, and returns what follows them.
// If no run of words is states alone, the first word is taken for an unknown one.
func (m *Machine) leadingEnds(text string) (side ends, rest string) {
	head, _, _ := cutArrow(text[:min(len(text), arrowReach)])
	stop := strings.IndexFunc(strings.ReplaceAll(head, "::", "__"), endsNames)
	if stop >= 0 {
		head = head[:stop]
	}
	head, _, _ = strings.Cut(head, " - ")
	rest = text
	// Words are dropped from the end until only states are left.
	for strings.TrimSpace(head) != "" {
		head = strings.TrimRight(head, " ")
		side = m.readEnds(head)
		rest = text[len(head):]
		longWildcard := side.rest && len(words(head)) > 2
		onlyStates := side.unknown == "" && !side.empty() && !longWildcard && !endsInNo(head)
		lastSpace := strings.LastIndexByte(head, ' ')
		// What follows a slash is meant as a state, even if it is none.
		if onlyStates || lastSpace < 0 || strings.HasSuffix(strings.TrimSpace(head[:lastSpace]), "/") {
			break
		}
		head = head[:lastSpace]
	}
	return side, rest
}

// endsNames reports whether a character starts the remark after an item's states.
func endsNames(r rune) bool {
	return strings.ContainsRune(":：(（—–;=", r) || symbolVerdict(string(r)) != silent
}

// endsInNo keeps the "no" of "Idle, no" for the verdict.
func endsInNo(head string) bool {
	return lexicon.Among(markdown.Key(head[strings.LastIndexAny(head, " ,")+1:]), bareNo)
}
