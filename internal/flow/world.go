package flow

import (
	"maps"
	"slices"
)

// These keep the work linear in a function with many independent conditions.
const (
	maxWorlds = 16 // in one set
	maxFacts  = 16 // in one world, guards aside
)

// An answer is what a bool or an error says; see isAnswer.
type answer uint8

const (
	answerUnknown answer = iota
	answerYes
	answerNo
)

// A fact is what is known of one location. Its zero value says nothing.
type fact struct {
	// states are those that it may have. If the string is empty, it may have any.
	states stateSet
	// proved says that on each path the conditions have left it one state. Merely
	// ruling some out, as `mode != Idle` does, is no ground for a finding.
	proved bool
	// copyOf is where it was read from, if neither has changed since.
	copyOf location
	// answer is for a bool or an error. A guard that is cleared has answerNo.
	answer answer
}

// A world is what is known on some of the paths to a point. It is never
// changed, since sets share it: its methods return another.
type world map[location]fact

func (w world) clears(guard string) bool { return w[guardLocation(guard)].answer == answerNo }

// with returns the world with a fact, unless it is full and the location is new.
func (w world) with(loc location, f fact) world {
	old, present := w[loc]
	noRoom := !present && len(w) >= maxFacts && !loc.isGuard()
	if old == f || noRoom {
		return w
	}
	next := make(world, len(w)+1)
	maps.Copy(next, w)
	if f == (fact{}) {
		delete(next, loc)
	} else {
		next[loc] = f
	}
	return next
}

// narrow returns the world in which a location has one of some states, or nil if it
// cannot. After `m := w.mode`, a test of m narrows w.mode too.
func (w world) narrow(tested location, states stateSet) world {
	for _, loc := range []location{tested, w[tested].copyOf} {
		if loc == "" {
			continue
		}
		f := w[loc]
		if f.states == "" {
			f.states = states
		} else {
			f.states = f.states.intersection(states)
		}
		if f.states.isEmpty() {
			return nil
		}
		f.proved = f.proved || f.states.isOneState()
		w = w.with(loc, f)
	}
	return w
}

// forget drops what is known of the locations that have changed, and that others are copies of them.
func (w world) forget(changed func(location) bool) world {
	next := w
	for loc, f := range w {
		if changed(loc) {
			next = next.with(loc, fact{})
		} else if f.copyOf != "" && changed(f.copyOf) {
			f.copyOf = ""
			next = next.with(loc, f)
		}
	}
	return next
}

// join returns what holds in both worlds. A guard counts as cleared if it is in
// either, since the path that left it untested may be one that cannot happen.
func (w world) join(other world) world {
	joined := world{}
	for _, side := range []world{w, other} {
		for loc, f := range side {
			if loc.isGuard() {
				joined[loc] = f
			}
		}
	}
	for loc, f := range w {
		common := f.join(other[loc])
		if common != (fact{}) {
			joined[loc] = common
		}
	}
	return joined
}

// join returns what is still known if either fact may be the true one.
func (f fact) join(other fact) fact {
	var common fact
	if f.states != "" && other.states != "" {
		common.states = f.states.union(other.states)
		common.proved = f.proved && other.proved
	}
	if f.copyOf == other.copyOf {
		common.copyOf = f.copyOf
	}
	if f.answer == other.answer {
		common.answer = f.answer
	}
	return common
}

// A worldSet is the worlds that reach a point, each once; none if nothing does. Keeping
// them apart remembers that `mode == Agent && busy` was false, not just that either may be.
type worldSet []world

// plus returns the worlds of both sets, joined into one if there would be too many.
func (s worldSet) plus(other worldSet) worldSet {
	sum := slices.Clip(s)
	for _, w := range other {
		if !sum.has(w) {
			sum = append(sum, w)
		}
	}
	if len(sum) > maxWorlds {
		return sum.joined()
	}
	return sum
}

func (s worldSet) has(w world) bool {
	return slices.ContainsFunc(s, func(member world) bool { return maps.Equal(member, w) })
}

func (s worldSet) hasAll(other worldSet) bool {
	return !slices.ContainsFunc(other, func(w world) bool { return !s.has(w) })
}

func (s worldSet) equal(other worldSet) bool { return len(s) == len(other) && other.hasAll(s) }

// joined returns a set of one world, with what holds in all. The set must not be empty.
func (s worldSet) joined() worldSet {
	common := s[0]
	for _, w := range s[1:] {
		common = common.join(w)
	}
	return worldSet{common}
}

// each changes every world, and drops those for which change returns nil.
func (s worldSet) each(change func(world) world) worldSet {
	var next worldSet
	for _, w := range s {
		changed := change(w)
		if changed != nil && !next.has(changed) {
			next = append(next, changed)
		}
	}
	return next
}

// where returns the worlds in which a location may give an answer.
func (s worldSet) where(loc location, wanted answer) worldSet {
	return slices.DeleteFunc(slices.Clone(s), func(w world) bool {
		return w[loc].answer != answerUnknown && w[loc].answer != wanted
	})
}

func (s worldSet) forget(changed func(location) bool) worldSet {
	return s.each(func(w world) world { return w.forget(changed) })
}

// withGuards notes that the guards are cleared, or that they may hold again.
func (s worldSet) withGuards(guards []string, cleared bool) worldSet {
	var f fact
	if cleared {
		f.answer = answerNo
	}
	for _, guard := range guards {
		s = s.each(func(w world) world { return w.with(guardLocation(guard), f) })
	}
	return s
}

// clearedGuards returns the guards that are cleared in every world, sorted.
func (s worldSet) clearedGuards() []string {
	if len(s) == 0 {
		return nil
	}
	var guards []string
	for loc := range s[0] {
		if !loc.isGuard() {
			continue
		}
		guard := string(loc[1:])
		if !slices.ContainsFunc(s, func(w world) bool { return !w.clears(guard) }) {
			guards = append(guards, guard)
		}
	}
	slices.Sort(guards)
	return guards
}
