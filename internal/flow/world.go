package flow

import (
	"maps"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/machine"
)

// A stateSet has a byte for each state, and a last one for every other value: '1' if it is possible.
type stateSet string

func only(state machine.State, states int) stateSet {
	return stateSet(strings.Repeat("0", int(state)) + "1" + strings.Repeat("0", states-int(state)))
}

func (s stateSet) list() (states []machine.State) {
	for i := range len(s) {
		if s[i] == '1' {
			states = append(states, machine.State(i))
		}
	}
	return states
}

func (s stateSet) has(state machine.State) bool { return s[state] == '1' }

func (s stateSet) without(state machine.State) stateSet { return s[:state] + "0" + s[state+1:] }

func (s stateSet) union(other stateSet) stateSet {
	both := []byte(s)
	for i := range both {
		both[i] |= other[i]
	}
	return stateSet(both)
}

// A fact is what is known of one place.
type fact struct {
	states stateSet // empty if it may hold any
	proved bool     // conditions have narrowed it to these states, which is more than ruling some out
	copyOf place    // it was read from there, and neither has changed since

	known, truth bool // for a bool, or an error, which is true when it is nil
}

// A world is what is known on some of the paths to a point. It is copied to be changed.
type world map[place]fact

// guardPlace is where a world notes that a guard is false.
func guardPlace(guard string) place { return place("!" + guard) }

func (w world) clears(guard string) bool { return w[guardPlace(guard)].known }

// with returns the world with a fact, unless it is full and the place is new.
func (w world) with(p place, f fact) world {
	if old, have := w[p]; old == f || !have && len(w) >= maxFacts && !p.isGuard() {
		return w
	}
	next := make(world, len(w)+1)
	maps.Copy(next, w)
	if next[p] = f; f == (fact{}) {
		delete(next, p)
	}
	return next
}

// forget drops what is known of some places, and of copies of them.
func (w world) forget(gone func(place) bool) world {
	next := w
	for p, f := range w {
		if gone(p) {
			next = next.with(p, fact{})
		} else if f.copyOf != "" && gone(f.copyOf) {
			f.copyOf = ""
			next = next.with(p, f)
		}
	}
	return next
}

// join returns what holds in both worlds. A guard counts as false if it is in
// either, since the path that left it untested may be one that cannot happen.
func (w world) join(other world) world {
	joined := world{}
	for _, side := range []world{w, other} {
		for p, f := range side {
			if p.isGuard() {
				joined[p] = f
			}
		}
	}
	for p, f := range w {
		g := other[p]
		var both fact
		if f.states != "" && g.states != "" {
			both.states, both.proved = f.states.union(g.states), f.proved && g.proved
		}
		if f.copyOf == g.copyOf {
			both.copyOf = f.copyOf
		}
		if f.known && g.known && f.truth == g.truth {
			both.known, both.truth = true, f.truth
		}
		if both != (fact{}) {
			joined[p] = both
		}
	}
	return joined
}

// An env is the worlds that reach a point; none if nothing does. Keeping them
// apart remembers that `mode == Agent && busy` was false, not just that either may be.
type env []world

// These keep the work linear in a function with many independent conditions.
const (
	maxWorlds = 16
	maxFacts  = 16
)

// plus returns the worlds of both, as one if there would be too many.
func (e env) plus(other env) env {
	sum := slices.Clip(e)
	for _, w := range other {
		if !sum.holds(w) {
			sum = append(sum, w)
		}
	}
	if len(sum) > maxWorlds {
		return sum.joined()
	}
	return sum
}

func (e env) holds(w world) bool {
	return slices.ContainsFunc(e, func(have world) bool { return maps.Equal(have, w) })
}

func (e env) joined() env {
	one := e[0]
	for _, w := range e[1:] {
		one = one.join(w)
	}
	return env{one}
}

// each changes every world, and drops those for which change returns nil.
func (e env) each(change func(world) world) env {
	var next env
	for _, w := range e {
		if w = change(w); w != nil && !next.holds(w) {
			next = append(next, w)
		}
	}
	return next
}

func (e env) forget(gone func(place) bool) env {
	return e.each(func(w world) world { return w.forget(gone) })
}

// settle notes that the guards are false, or that they may not be.
func (e env) settle(guards []string, cleared bool) env {
	for _, guard := range guards {
		e = e.each(func(w world) world { return w.with(guardPlace(guard), fact{known: cleared}) })
	}
	return e
}

// cleared returns the guards that are false in every world.
func (e env) cleared() (guards []string) {
	if len(e) == 0 {
		return nil
	}
	for p := range e[0] {
		if guard := string(p[1:]); p.isGuard() && !slices.ContainsFunc(e, func(w world) bool { return !w.clears(guard) }) {
			guards = append(guards, guard)
		}
	}
	slices.Sort(guards)
	return guards
}
