package guard

import "slices"

// An exit is how a path through a block ends.
type exit uint8

const (
	goesOn    exit = iota
	breaks         // out of a loop or switch
	continues      // with a loop's next round
	returns        // or raises
)

// An outcome is the state at the end of one branch.
type outcome struct {
	proven  bool
	exit    exit
	rival   passage
	changed map[string]fact
}

func (w *walker) outcome() outcome { return outcome{proven: w.proven, exit: w.exit, rival: w.rival} }

// branch walks one of several paths, and then takes back what it did.
func (w *walker) branch(walk func()) outcome {
	before := w.state
	mark := len(w.trail)
	walk()
	result := w.outcome()
	if len(w.trail) > mark {
		result.changed = map[string]fact{}
	}
	for _, earlier := range slices.Backward(w.trail[mark:]) {
		if _, ok := result.changed[earlier.name]; !ok {
			result.changed[earlier.name] = w.locals[earlier.name]
		}
		w.locals[earlier.name] = earlier.fact
	}
	w.state = before
	w.trail = w.trail[:mark]
	return result
}

// A breakSet says on which paths a loop or a switch is left by a break.
type breakSet struct {
	proven, unproven bool
	labelled         bool // one of them may leave an outer statement too
}

// breakOut ends the path at a break.
func (w *walker) breakOut(labelled bool) {
	w.exit = max(w.exit, breaks)
	w.breaks.add(breakSet{proven: w.proven, unproven: !w.proven, labelled: labelled})
}

func (s *breakSet) add(other breakSet) {
	s.proven = s.proven || other.proven
	s.unproven = s.unproven || other.unproven
	s.labelled = s.labelled || other.labelled
}

// breaksIn walks a loop or a switch, and returns the breaks that leave it.
func (w *walker) breaksIn(walk func()) breakSet {
	outer := w.breaks
	w.breaks = breakSet{}
	walk()
	inner := w.breaks
	if inner.labelled {
		outer.add(inner)
	}
	w.breaks = outer
	return inner
}

// merge carries on after branches of which exactly one was taken.
func (w *walker) merge(outcomes []outcome) {
	w.mergeLocals(outcomes)
	allProven := true
	mildest := returns
	var goingOn []outcome
	for _, path := range outcomes {
		if path.exit == goesOn {
			goingOn = append(goingOn, path)
		}
		mildest = min(mildest, path.exit)
		allProven = allProven && (path.proven || path.exit != goesOn)
	}
	w.proven = w.proven || (allProven && mildest == goesOn)
	w.exit = max(w.exit, mildest)
	if len(goingOn) == 1 {
		w.rival = goingOn[0].rival
	}
}

// A tally sums up the facts that a local has on several paths.
type tally struct {
	fact                 fact
	paths, unprovenPaths int
}

func newTally() *tally { return &tally{fact: fact{ifTrue: impossible, ifFalse: impossible}} }

// add counts a path. Only one on which the test need not hold can weaken a proof.
func (t *tally) add(f fact, unproven bool) {
	sum := t.fact.with(f)
	sum.ifTrue = t.fact.ifTrue
	sum.ifFalse = t.fact.ifFalse
	if unproven {
		sum.ifTrue = either(sum.ifTrue, f.ifTrue)
		sum.ifFalse = either(sum.ifFalse, f.ifFalse)
		t.unprovenPaths++
	}
	t.fact = sum
	t.paths++
}

// mergeLocals gives each changed local what is known of it on all paths. On a
// path where the test holds, any value proves it; this is what makes a guard of
// a boolean that only such paths set.
func (w *walker) mergeLocals(outcomes []outcome) {
	var all tally
	tallies := map[string]*tally{}
	for _, path := range outcomes {
		if path.exit == returns { // after a break or continue, the values may still be read
			continue
		}
		all.add(fact{}, !path.proven)
		for name, f := range path.changed {
			if tallies[name] == nil {
				tallies[name] = newTally()
			}
			tallies[name].add(f, !path.proven)
		}
	}
	for name, sum := range tallies {
		if sum.paths < all.paths { // on the other paths it keeps its value
			sum.add(w.locals[name], sum.unprovenPaths < all.unprovenPaths)
		}
		if all.unprovenPaths < all.paths {
			sum.fact.ifTrue = either(sum.fact.ifTrue, proven)
			sum.fact.ifFalse = either(sum.fact.ifFalse, proven)
		}
		w.set(name, sum.fact)
	}
}
