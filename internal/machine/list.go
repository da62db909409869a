package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// arrows returns what may stand between two states, each before those that it holds.
func arrows() []string {
	return []string{"<-->", "<->", "↔", "⇄", "⟷", "-->", "->", "=>", "→", "⟶", "⇒", "➔", "➜", "➡"}
}

func (m *Machine) readList(text []byte, items *markdown.List) restatement {
	r := restatement{sort: "list"}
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
	if !ok || strings.Contains(strings.ReplaceAll(head, "::", ""), ":") || strings.HasPrefix(head, "~~") {
		return nil
	}
	bothWays := strings.ContainsAny(item.Plain[len(head):len(item.Plain)-len(rest)], "<↔⇄⟷")
	marked, head := m.leadingVerdict(head)
	from := m.readEnds(head)
	if from.empty() || from.unknown != "" && len(words(from.unknown)) > 2 {
		return nil
	}
	var claims []claim
	for {
		var to ends
		if to, rest = m.leadingEnds(rest); to.empty() {
			break
		}
		claims = append(claims, claim{at: item.Range, sort: "item", from: from, to: to, partial: from.qualified})
		between, after, ok := cutArrow(rest)
		if !ok || strings.TrimSpace(between) != "" {
			break
		}
		from, rest = to, after
	}
	if len(claims) == 0 || unrelated(claims[0], rest) {
		return nil
	}
	if back := claims[0]; bothWays {
		back.from, back.to = back.to, back.from
		claims = append(claims, back)
	}
	verdict, given := readVerdict(rest)
	switch {
	case marked != silent && !given && hedged(tokens(rest)):
		verdict, given = marked|Conditional, true
	case marked != silent && !given:
		verdict, given = marked, true
	case m.describesTarget(rest, claims[len(claims)-1].to):
		verdict, given = unclear, false
	}
	for i := range claims {
		claims[i].agrees, claims[i].request = verdict, given && requestable(verdict, rest)
	}
	return claims
}

// leadingVerdict reads the mark or word in "❌ A → B" and "Never A → B". A coloured
// dot or a warning sign there may be the state's own icon, and a tick does not say "always".
func (m *Machine) leadingVerdict(head string) (verdict Verdict, rest string) {
	all := tokens(head)
	if _, isState := m.State(head); len(all) < 2 || isState && lexicon.IsAlphanumeric([]rune(all[0])[0]) {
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

// unrelated reports whether an item is about something else, as "click → toast" is.
func unrelated(c claim, rest string) bool {
	_, given := readVerdict(rest)
	return !given && c.from.unknown != "" && c.to.unknown != ""
}

// cutArrow cuts a text around its first arrow, which must come soon.
func cutArrow(text string) (before, after string, found bool) {
	const reach = 200
	at, size := -1, 0
	for _, arrow := range arrows() {
		if i := strings.Index(text[:min(len(text), reach)], arrow); i >= 0 && (at < 0 || i < at) {
			at, size = i, len(arrow)
		}
	}
	if at < 0 {
		return text, "", false
	}
	return text[:at], text[at+size:], true
}

// leadingEnds reads the states that a text starts with, and returns what follows them.
// If no run of words is states alone, the first word is taken for an unknown one.
func (m *Machine) leadingEnds(text string) (e ends, rest string) {
	const reach = 200
	head := text[:min(len(text), reach)]
	if before, _, ok := cutArrow(head); ok {
		head = before
	}
	if stop := strings.IndexFunc(strings.ReplaceAll(head, "::", "__"), endsNames); stop >= 0 {
		head = head[:stop]
	}
	head, _, _ = strings.Cut(head, " - ")
	rest = text
	for strings.TrimSpace(head) != "" {
		head = strings.TrimRight(head, " ")
		e, rest = m.readEnds(head), text[len(head):]
		shorter := strings.LastIndexByte(head, ' ')
		exact := e.unknown == "" && !e.empty() && (!e.rest || len(words(head)) <= 2) && !endsInNothing(head)
		if exact || shorter < 0 || strings.HasSuffix(strings.TrimSpace(head[:shorter]), "/") {
			break
		}
		head = head[:shorter]
	}
	return e, rest
}

func endsNames(r rune) bool {
	return strings.ContainsRune(":：(（—–;=", r) || symbolVerdict(string(r)) != silent
}

// endsInNothing keeps the "no" of "Idle, no" for the verdict.
func endsInNothing(head string) bool {
	return lexicon.Among(markdown.Key(head[strings.LastIndexAny(head, " ,")+1:]), bareNo)
}
