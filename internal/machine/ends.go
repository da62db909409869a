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
}

func (e ends) empty() bool { return len(e.states) == 0 && e.unknown == "" && !e.every }

// catchAll reports whether a claim is about whatever the others leave unsaid.
func (c claim) catchAll() bool { return c.from.rest || c.to.rest || c.from.every && c.to.every }

// expand yields the pairs of a claim. A wildcard stands for every other state.
func (m *Machine) expand(c claim) iter.Seq[Pair] {
	all := func(e ends) []State {
		if !e.every {
			return e.states
		}
		states := make([]State, len(m.States))
		for i := range states {
			states[i] = State(i)
		}
		return states
	}
	return func(yield func(Pair) bool) {
		sources, targets := all(c.from), all(c.to)
		several := len(sources) > 1 || len(targets) > 1
		for _, from := range sources {
			for _, to := range targets {
				// "User/Agent → User/Agent" is about going from one to the other.
				implied := from == to && several && (c.from.every || c.to.every || len(sources) > 1 && len(targets) > 1)
				if !implied && !yield(Pair{from, to}) {
					return
				}
			}
		}
	}
}

// readEnds reads a state, several of them, or a wildcard.
func (m *Machine) readEnds(text string) ends {
	if state, ok := m.State(text); ok {
		return ends{states: []State{state}}
	}
	var e ends
	if strings.Contains(text, "[*]") {
		return e
	}
	if bare := withoutRemarks(text); bare != text {
		text, e.qualified = bare, true
	}
	if named, ok := m.beforeRemark(text); ok {
		return named
	}
	all := words(text)
	if len(all) == 0 {
		e.every = strings.ContainsAny(text, "*∗")
		return e
	}
	if blank(text) {
		return e
	}
	if _, isState := m.State(all[0]); !isState && lexicon.Among(all[0], "any anything anywhere all every everything other others otherwise else") {
		e.every, e.rest = true, e.qualified || slices.ContainsFunc(all, func(w string) bool {
			return !lexicon.Among(w, "any anything anywhere all every everything") && !m.filler(w)
		})
		return e
	}
	for _, name := range m.splitNames(text) {
		switch state, ok := m.readName(name); {
		case ok && !slices.Contains(e.states, state):
			e.states = append(e.states, state)
		case !ok && e.unknown == "" && !nothing(name):
			e.unknown = name
		}
	}
	return e
}

// beforeRemark reads the state in "Paid via the webhook" and "Paid — by an admin".
func (m *Machine) beforeRemark(text string) (ends, bool) {
	fields := strings.Fields(text)
	i := slices.IndexFunc(fields, func(field string) bool { return lexicon.Among(field, "via when if unless on after by once - — –") })
	if i <= 0 {
		return ends{}, false
	}
	// The remark may be part of a name, or hold further ones: "Paid on time, Late".
	state, ok := m.readName(strings.Join(fields[:i], " "))
	if _, whole := m.readName(text); !ok || whole || len(m.splitNames(text)) > 1 {
		return ends{}, false
	}
	return ends{states: []State{state}, qualified: true}, true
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

// splitNames cuts a text at slashes and commas, and at "or" and "and" unless they are part of a state's name.
func (m *Machine) splitNames(text string) []string {
	var names []string
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("/,;|&\n、，", r) }) {
		if _, ok := m.State(part); ok {
			names = append(names, part)
			continue
		}
		fields, start := strings.Fields(part), 0
		for i, field := range append(fields, "or") {
			if lexicon.Among(strings.ToLower(field), "or and") {
				names, start = append(names, strings.Join(fields[start:i], " ")), i+1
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
	all := nameWords(strings.TrimRight(name, "0123456789¹²³"))
	for len(all) > 1 && m.filler(all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	for i := range min(len(all), maxNameWords) {
		if state, ok := m.State(strings.Join(all[i:], "")); ok {
			return state, true
		}
		// A qualified constant may start with any words.
		if !m.filler(all[i]) && !strings.Contains(name, ".") && !strings.Contains(name, "::") {
			break
		}
	}
	return 0, false
}

// maxNameWords is how many words may be tried for the name of a state.
const maxNameWords = 12

func (m *Machine) filler(word string) bool {
	return lexicon.Among(word, "mode modes state states status phase stage the from to") || slices.Contains(words(m.Name), word)
}

// nothing reports whether a name stands for the lack of a state.
func nothing(name string) bool {
	return !slices.ContainsFunc(words(name), func(w string) bool {
		return !lexicon.Among(w, "none nothing nil null no terminal final initial start end same previous unchanged state mode transition transitions further outgoing more way out")
	})
}
