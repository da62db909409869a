package machine

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
)

// This file decides which figures of a document are about a machine, and how much of it they must show.

// enoughStates is how many states make a figure one about this machine.
func (m *Machine) enoughStates() int { return min(3, len(m.States)) }

// namesStateOnEachSide is false of a table of modes with a column "How to enter".
func (r restatement) namesStateOnEachSide() bool {
	hasSource := func(c claim) bool { return len(c.from.states) > 0 || c.from.every }
	hasTarget := func(c claim) bool { return len(c.to.states) > 0 }
	return slices.ContainsFunc(r.claims, hasSource) && slices.ContainsFunc(r.claims, hasTarget)
}

// A spelling is the way in which a name is written: how its first and last words start, and so on.
type spelling struct{ capitalFirst, capitalLast, small, spaced bool }

func spellingOf(name string) spelling {
	name = strings.TrimFunc(name, separatesWords)
	return spelling{
		capitalFirst: lexicon.StartsUpper(name),
		capitalLast:  lexicon.StartsUpper(name[strings.LastIndex(name, " ")+1:]),
		small:        strings.ContainsFunc(name, unicode.IsLower),
		spaced:       strings.Contains(name, " "),
	}
}

// dropStrangers forgets those unknown names of a loose restatement that may be steps or events: among
// PAID and SENT, "send a mail" is one. Transitions may then hide behind them, so it need not be whole.
func (r *restatement) dropStrangers() {
	if !r.loose {
		return
	}
	usual := map[spelling]bool{}
	entered := map[string]bool{} // the unknown names that a state leads to
	for _, c := range r.claims {
		for _, side := range []ends{c.from, c.to} {
			if len(side.states) == 1 && side.unknown == "" {
				usual[spellingOf(side.text)] = true
			}
		}
		if len(c.from.states) > 0 || c.from.every {
			entered[markdown.Key(c.to.unknown)] = true
		}
	}
	for i := range r.claims {
		c := &r.claims[i]
		for _, side := range []*ends{&c.from, &c.to} {
			// What nothing leads to, as in "upload → pending → done", sets the machine going.
			isState := usual[spellingOf(side.unknown)] && (entered[markdown.Key(side.unknown)] || c.request)
			if side.unknown != "" && !isState {
				side.unknown = ""
				r.Partial = true
			}
		}
	}
}

// dropNoOps takes the verdict from claims that staying in a state changes nothing. Where most claims
// stay put, they are such repeats or the labels of the states, whatever the words around them.
func (r *restatement) dropNoOps(text []byte) {
	var staying []*claim
	for i := range r.claims {
		if r.claims[i].staysPut() && r.claims[i].affirms() {
			staying = append(staying, &r.claims[i])
		}
	}
	areMost := 2*len(staying) > len(r.claims)
	if areMost {
		r.claims = nil
		return
	}
	for _, c := range staying {
		if saysNoOp(string(text[c.at.Start:c.at.End])) {
			c.agrees = unclear
		}
	}
}

func saysNoOp(text string) bool {
	all := lexicon.Words(text)
	return follows(all, "no", "op") || follows(all, "no", "ops") || follows(all, "no", "change") ||
		lexicon.AnyAmong(all, "noop noops idempotent ignored unchanged stays remains duplicate")
}

// isRestatedBy reports whether a restatement is about this machine, and not about another with like names.
func (m *Machine) isRestatedBy(r restatement, fileNamesEveryState func() bool) bool {
	d := r.difference
	if d.IsCopy {
		return true
	}
	// What is no copy may be an excerpt, a list of what is forbidden, or simply wrong.
	if d.named < m.enoughStates() || m.belongsElsewhere(&r.Copy, d) {
		return false
	}
	right, wrong := m.countClaims(r)
	if d.named >= m.fewestStates() && right > wrong {
		return true
	}
	if len(d.Unknown) > 0 || !fileNamesEveryState() {
		return false
	}
	return right > wrong || (d.lackingOwn == nil && (r.Announced || r.Noun == "list"))
}

// isNamedWholly reports whether a text has every state as a word of its own.
func (m *Machine) isNamedWholly(text []byte) bool {
	return !slices.ContainsFunc(m.matchers().states, func(state *phrase.Set) bool { return !state.Holds(text) })
}

// countClaims counts the pairs that a restatement is right and wrong about. An unknown name is wrong.
func (m *Machine) countClaims(r restatement) (right, wrong int) {
	for _, c := range r.claims {
		if c.from.unknown != "" || c.to.unknown != "" {
			wrong++
		}
		if !c.isDefinite() || c.from.every || c.to.every || c.isVague() {
			continue
		}
		for pair := range m.pairsOf(c) {
			if m.isTrueOf(c, pair) {
				right++
			} else {
				wrong++
			}
		}
	}
	return right, wrong
}

// isOutdone reports whether a table or diagram lacks states that another of its document has.
// A document seldom draws one machine twice, so the smaller is an example or another machine.
func (r restatement) isOutdone(all []restatement) bool {
	return !r.Partial && slices.ContainsFunc(all, func(other restatement) bool {
		isFuller := len(other.difference.Lacking) == 0 && len(r.difference.Lacking) > 1
		return other.Noun == r.Noun && !other.Partial && other.difference.IsCopy && isFuller
	})
}

// missingFrom returns the pairs that a restatement should mention and does not.
func (m *Machine) missingFrom(r restatement, all []restatement) []Pair {
	if r.Partial || r.difference.named < m.fewestStates() {
		return nil
	}
	var missing []Pair
	for _, pair := range m.pairs {
		// A figure may have a mark in place of such a state, as "[*]" is.
		isBirth := slices.Contains(r.difference.Lacking, pair.From) &&
			lexicon.Among(markdown.Key(m.States[pair.From]), "init initial start none null")
		if !r.mentioned[pair] && !m.System(pair) && !isBirth {
			missing = append(missing, pair)
		}
	}
	// A chart with half of the transitions shows one way through the machine.
	if len(missing) == 0 || (r.loose && 2*len(missing) >= len(m.pairs)) {
		return nil
	}
	for _, other := range all {
		// A whole table does not excuse a diagram, nor the other way round.
		mayAdd := other.Noun == r.Noun || !other.difference.IsCopy
		if mayAdd && isOtherPart(other.mentioned, r.mentioned) && slices.ContainsFunc(other.claims, claim.affirms) {
			missing = slices.DeleteFunc(missing, func(pair Pair) bool { return other.mentioned[pair] })
		}
	}
	return missing
}

// isOtherPart reports whether most of some pairs are new, as when cancellations have a table of their own.
func isOtherPart(theirs, ours map[Pair]bool) bool {
	shared := 0
	for pair := range theirs {
		if ours[pair] {
			shared++
		}
	}
	return 2*shared < len(theirs)
}

// enteredFromAnywhere returns the states in sentences and notes such as "Any state may go to Failed",
// which spare a diagram an edge from each.
func (m *Machine) enteredFromAnywhere(text []byte) map[State]bool {
	entered := map[State]bool{}
	for line := range bytes.Lines(text) {
		all := lexicon.Words(string(line))
		quantifier := slices.IndexFunc(all, func(word string) bool { return lexicon.Among(word, "any every") })
		if quantifier < 0 || line[0] == '|' {
			continue
		}
		const reach = 5 // as in "any other non-terminal state"
		if !lexicon.AnyAmong(all[quantifier:min(len(all), quantifier+reach)], stateHeadings+" time point") {
			continue
		}
		for state, name := range m.matchers().states {
			entered[State(state)] = entered[State(state)] || name.Holds(line)
		}
	}
	return entered
}
