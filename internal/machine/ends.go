package machine

import (
	"iter"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// ends are the states on one side of a claim, as a cell or an item names them.
type ends struct {
	states    []State
	unknown   string // the first name that is no state
	every     bool   // "Any"
	rest      bool   // "all others"
	qualified bool   // a remark narrows it: "Agent (working)"
	vague     bool   // it means some of its states: "any open state"
	text      string // as it is written
}

// The words that stand in place of a state, or beside one.
const (
	everyWords   = "any anything anywhere all every everything"
	restWords    = "other others otherwise else"
	nothingWords = "none nothing nil null no terminal final initial start end same previous unchanged " +
		"state mode transition transitions further outgoing more way out"
	remarkOpeners = "via when if unless on after by once - — –"
)

func (e ends) empty() bool { return len(e.states) == 0 && e.unknown == "" && !e.every }

// statesOf returns the states on one side of a claim, which for a wildcard are all.
func (m *Machine) statesOf(side ends) []State {
	if side.every {
		return m.allStates()
	}
	return side.states
}

// pairsOf yields the pairs that a claim is about.
func (m *Machine) pairsOf(c claim) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		sources := m.statesOf(c.from)
		targets := m.statesOf(c.to)
		// "Any → User" and "User/Agent → User/Agent" say nothing of staying in User.
		onlyChanges := c.from.every || c.to.every || (len(sources) > 1 && len(targets) > 1)
		for _, from := range sources {
			for _, to := range targets {
				if from == to && onlyChanges {
					continue
				}
				if !yield(Pair{From: from, To: to}) {
					return
				}
			}
		}
	}
}

// readEnds reads a state, several of them, or a wildcard.
func (m *Machine) readEnds(text string) ends {
	if startsRoute(text) {
		return ends{}
	}
	if state, ok := m.State(text); ok {
		return ends{states: []State{state}, text: text}
	}
	if strings.Contains(text, "[*]") {
		return ends{} // It is Mermaid's mark for the start or the end.
	}
	bare := withoutRemarks(text)
	if named, ok := m.beforeRemark(bare); ok {
		return named
	}
	side := ends{qualified: bare != text, text: bare}
	all := lexicon.Words(bare)
	if len(all) > 0 && (strings.Contains(bare, "*_") || strings.Contains(bare, "_*")) {
		return ends{every: true, vague: true} // as in "*_PENDING"
	}
	if len(all) == 0 {
		side.every = strings.ContainsAny(bare, "*∗")
		side.vague = side.every && side.qualified
		return side
	}
	if isBlank(bare) {
		return side
	}
	_, isState := m.State(all[0])
	// A class of states, such as "open states" or "non-terminal", is as vague as "any open state".
	isClass := (len(all) > 1 && lexicon.Among(all[len(all)-1], "states statuses modes")) ||
		follows(all, "non", "terminal") || follows(all, "non", "final")
	if !isState && (isClass || amongAny(all[0], everyWords, restWords)) {
		side.every = true
		side.vague = side.qualified || slices.ContainsFunc(all, func(word string) bool {
			return !amongAny(word, everyWords, restWords, "transition transitions pair pairs") && !m.isFiller(word)
		})
		side.rest = !side.vague && lexicon.AnyAmong(all, restWords)
		return side
	}
	for _, name := range m.splitNames(bare) {
		state, ok := m.readName(name)
		switch {
		case ok && !slices.Contains(side.states, state):
			side.states = append(side.states, state)
		case !ok && side.unknown == "" && !lexicon.AllAmong(lexicon.Words(name), nothingWords):
			side.unknown = name
		}
	}
	return side
}

// startsRoute reports whether a text starts with a path or a request, as in "POST /orders/{id}/paid".
func startsRoute(text string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	if lexicon.Among(first, "GET POST PUT PATCH DELETE") {
		first = rest
	}
	return len(first) > 1 && first[0] == '/'
}

// beforeRemark reads the state in "Paid via the webhook" and "Paid — by an admin".
func (m *Machine) beforeRemark(text string) (ends, bool) {
	fields, hasRemark := cutRemark(text)
	if !hasRemark {
		return ends{}, false
	}
	// The remark may be part of a name, or hold further ones: "Paid on time, Late".
	state, ok := m.readName(strings.Join(fields, " "))
	_, isOneName := m.readName(text)
	if !ok || isOneName || len(m.splitNames(text)) > 1 {
		return ends{}, false
	}
	return ends{states: []State{state}, qualified: true, text: fields[0]}, true
}

// cutRemark returns the words of a text up to one that opens a remark, such as "via".
func cutRemark(text string) (before []string, found bool) {
	fields := strings.Fields(text)
	i := slices.IndexFunc(fields, func(field string) bool { return lexicon.Among(field, remarkOpeners) })
	if i <= 0 {
		return fields, false
	}
	return fields[:i], true
}

// withoutRemarks drops what stands in brackets.
func withoutRemarks(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("([（", r):
			depth++
		case strings.ContainsRune(")]）", r):
			depth = max(0, depth-1)
		case depth == 0:
			return r
		}
		return -1
	}, text)
}

// splitNames cuts a text at slashes and commas. It cuts at "or" and "and" too,
// unless they are part of a state's name.
func (m *Machine) splitNames(text string) []string {
	var names []string
	isSeparator := func(r rune) bool { return strings.ContainsRune("/,;|&\n、，", r) }
	for part := range strings.FieldsFuncSeq(text, isSeparator) {
		if _, ok := m.State(part); ok {
			names = append(names, part)
			continue
		}
		fields := strings.Fields(part)
		isOther := func(field string) bool {
			_, ok := m.State(field)
			return !ok
		}
		if len(fields) > 1 && !slices.ContainsFunc(fields, isOther) { // as in "`open` `closed`"
			names = append(names, fields...)
			continue
		}
		start := 0
		// The added "or" ends the last name.
		for i, field := range append(fields, "or") {
			if lexicon.Among(strings.ToLower(field), "or and") {
				names = append(names, strings.Join(fields[start:i], " "))
				start = i + 1
			}
		}
	}
	return names
}

// readName also knows a state as "User mode", "to User" and "WorkspaceMode.User".
func (m *Machine) readName(name string) (State, bool) {
	if state, ok := m.State(name); ok {
		return state, true
	}
	// Digits at the end may be the mark of a footnote.
	all := nameWords(strings.TrimRight(name, "0123456789¹²³"))
	for len(all) > 1 && m.isFiller(all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	for i := range min(len(all), maxNameWords) {
		if state, ok := m.State(strings.Join(all[i:], "")); ok {
			return state, true
		}
		// A qualified constant may start with any words.
		if !m.isFiller(all[i]) && !strings.Contains(name, ".") && !strings.Contains(name, "::") {
			break
		}
	}
	return 0, false
}

// maxNameWords is how many words may be tried for the name of a state.
const maxNameWords = 12

// isFiller reports whether a word may stand beside a state's name and add nothing to it.
func (m *Machine) isFiller(word string) bool {
	return lexicon.Among(word, "mode modes state states status phase stage the from to") ||
		slices.Contains(lexicon.Words(m.Name), word)
}
