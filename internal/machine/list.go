package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// readItems reads the items of a list, the lines of a block, or the chains in a line of prose.
// Their lead-in stands above an offset.
func (m *Machine) readItems(text []byte, offset int, noun string, items []markdown.Text) restatement {
	r := restatement{Copy: Copy{Noun: noun}, loose: true}
	hasArrows := slices.ContainsFunc(items, func(item markdown.Text) bool { return hasArrow(item.Plain) })
	if !hasArrows || m.leadsInOtherTime(text, offset) {
		return r
	}
	r.At = items[0].Range
	leadIn, line := m.leadIn(text, offset)
	// Only what is announced as the allowed transitions must be whole, and only if all of it can be read.
	r.Announced = leadIn == Allowed && lexicon.AnyAmong(lexicon.Words(line), "transitions") &&
		!lexicon.AnyAmong(lexicon.Words(line), "from to example examples include includes some new")
	r.Partial = !r.Announced || noun == "chain"
	for _, item := range items {
		claims := m.readItem(item, noun)
		if len(claims) == 0 {
			r.Partial = true
		}
		// A block may have headings of its own.
		if noun == "block" && !hasArrow(item.Plain) && m.announced(item.Plain) != silent {
			leadIn = m.announced(item.Plain)
		}
		for _, c := range claims {
			if leadIn == Forbidden && c.agrees == possible && !c.request {
				c.agrees = Forbidden | Conditional
			}
			r.claims = append(r.claims, c)
		}
	}
	return r
}

// itemNames returns what some items would call their states.
func itemNames(items []markdown.Text) []string {
	var names []string
	for _, item := range items {
		head, _, rest, found := cutArrow(item.Plain)
		if !found || isAside(head) || len(strings.Fields(head)) > maxNameWords {
			continue
		}
		names = append(names, namesIn(head)...)
		for found {
			head, _, rest, found = cutArrow(rest)
			target := beforeRemarks(head)
			names = append(names, namesIn(target)...)
			found = found && strings.TrimSpace(withoutRemarks(head[len(target):])) == ""
		}
	}
	return names
}

// isAside reports whether the text before an arrow makes it no claim, as in "Note: A → B was dropped".
func isAside(head string) bool {
	return strings.Contains(strings.ReplaceAll(head, "::", ""), ":") || strings.HasPrefix(head, "~~")
}

// readItem reads "A → B: verdict", and "A → B → C" as two claims. Noun is that of what it stands in.
func (m *Machine) readItem(item markdown.Text, noun string) []claim {
	head, between, rest, ok := cutArrow(item.Plain)
	if !ok || isAside(head) {
		return nil
	}
	marked, head := m.leadingVerdict(head)
	from := m.readEnds(head)
	startsAsSentence := len(lexicon.Words(from.unknown)) > 2 && strings.Contains(from.unknown, " ")
	// In a drawing, a branch such as "└─► B → C" starts at a line that cannot be followed.
	if startsAsSentence || (from.empty() && noun != "block") {
		return nil
	}
	claims, remark := m.readSteps(from, between, rest)
	if len(claims) == 0 || isUnrelated(claims[0], remark) {
		return nil
	}
	verdict, given := m.itemVerdict(marked, remark, claims[len(claims)-1].to)
	// Beside a drawn arrow, words such as "rejected" or "if paid" name its event and give no verdict.
	if noun != "list" && given && marked == silent && !hasMark(remark, verdict) {
		verdict |= possible
		given = false
	}
	for i := range claims {
		claims[i].at = item.Range
		claims[i].noun = "chain"
		if noun == "list" {
			claims[i].noun = "item"
		}
		claims[i].agrees = verdict
		claims[i].request = given && requestable(verdict, remark)
		claims[i].wording = append(claims[i].wording, remark)
	}
	return claims
}

// readSteps reads on from the first arrow of a chain, and returns what follows its last state.
func (m *Machine) readSteps(from ends, between arrow, text string) (steps []claim, remark string) {
	inChain := false
	for between.forward {
		to, rest := m.leadingEnds(text)
		if to.empty() {
			break
		}
		gap, next, after, goesOn := cutArrow(rest)
		goesOn = goesOn && strings.TrimSpace(withoutRemarks(gap)) == ""
		inChain = inChain || goesOn
		// In "A → B, C → D" and "A → B/C → D", it is not said which of the middle states an arrow meets.
		isFork := goesOn && len(to.states) > 1
		to.vague = to.vague || (isFork && strings.Contains(to.text, ","))
		if !goesOn && len(to.states) > 1 {
			to.states = slices.DeleteFunc(to.states, func(end State) bool { return m.endsEarlier(steps, end) })
		}
		step := claim{from: from, to: to, partial: from.qualified, inChain: inChain}
		step.wording = []string{between.label}
		steps = append(steps, step)
		if between.backward {
			step.from, step.to = step.to, step.from
			steps = append(steps, step)
		}
		if !goesOn {
			return steps, rest
		}
		from = to
		from.vague = from.vague || isFork
		between = next
		text = after
	}
	return steps, text
}

// endsEarlier reports whether one of the ends of a chain follows an earlier state
// than the last, as Cancelled may in "Open → Paid → Sent / Cancelled".
func (m *Machine) endsEarlier(steps []claim, end State) bool {
	leadsThere := func(from State) bool { return m.allows(from, end) }
	return len(steps) > 0 && !slices.ContainsFunc(steps[len(steps)-1].to.states, leadsThere) &&
		slices.ContainsFunc(steps, func(step claim) bool { return slices.ContainsFunc(step.from.states, leadsThere) })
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
	all := lexicon.Words(remark)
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

// leadingEnds reads the states that a text starts with, and returns what follows them.
// If no run of words is states alone, the first word is taken for an unknown one.
func (m *Machine) leadingEnds(text string) (side ends, rest string) {
	head, _, _, _ := cutArrow(text[:min(len(text), arrowReach)])
	head = beforeRemarks(head)
	rest = text
	// Words are dropped from the end until only states are left.
	for strings.TrimSpace(head) != "" {
		head = strings.TrimRight(head, " ")
		side = m.readEnds(head)
		rest = text[len(head):]
		longWildcard := side.every && len(lexicon.Words(head)) > 2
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

// beforeRemarks returns the start of a text, up to the first mark or gap that sets off a remark.
func beforeRemarks(text string) string {
	stop := strings.IndexFunc(strings.ReplaceAll(text, "::", "__"), endsNames)
	if stop >= 0 {
		text = text[:stop]
	}
	indent := len(text) - len(strings.TrimLeft(text, " \t"))
	names := text[indent:]
	for _, opener := range []string{" - ", " -- ", " #", " //", "\t", "   "} {
		names, _, _ = strings.Cut(names, opener)
	}
	return text[:indent+len(names)]
}

// endsNames reports whether a character starts the remark after an item's states.
func endsNames(r rune) bool {
	return strings.ContainsRune(":：([（—–;=│", r) || symbolVerdict(string(r)) != silent
}

// endsInNo keeps the "no" of "Idle, no" for the verdict.
func endsInNo(head string) bool {
	return lexicon.Among(markdown.Key(head[strings.LastIndexAny(head, " ,")+1:]), bareNo)
}
