package guard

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
	changed map[string]fact
}

// branch walks one of several paths, and then takes back what it did.
func (w *walker) branch(walk func()) outcome {
	before, mark := w.state, len(w.trail)
	walk()
	o := outcome{proven: w.proven, exit: w.exit}
	if len(w.trail) > mark {
		o.changed = map[string]fact{}
	}
	for i := len(w.trail) - 1; i >= mark; i-- {
		earlier := w.trail[i]
		if _, ok := o.changed[earlier.name]; !ok {
			o.changed[earlier.name] = w.locals[earlier.name]
		}
		w.locals[earlier.name] = earlier.fact
	}
	w.state, w.trail = before, w.trail[:mark]
	return o
}

// merge carries on after branches of which exactly one was taken.
func (w *walker) merge(outcomes []outcome) {
	w.mergeLocals(outcomes)
	allProven, first := true, returns
	for _, o := range outcomes {
		first = min(first, o.exit)
		allProven = allProven && (o.proven || o.exit != goesOn)
	}
	w.proven = w.proven || allProven && first == goesOn
	w.exit = max(w.exit, first)
}

// mergeLocals gives each changed local what is known of it on all paths. On a
// path where the test holds, any value proves it; this is what makes a guard of
// a boolean that only such paths set.
func (w *walker) mergeLocals(outcomes []outcome) {
	type tally struct {
		fact
		paths, unprovenPaths int
	}
	var all tally
	tallies := map[string]*tally{}
	add := func(t *tally, f fact, onUnproven bool) {
		ifTrue, ifFalse := t.ifTrue, t.ifFalse
		if onUnproven {
			ifTrue, ifFalse = either(ifTrue, f.ifTrue), either(ifFalse, f.ifFalse)
			t.unprovenPaths++
		}
		t.fact = t.with(f)
		t.ifTrue, t.ifFalse = ifTrue, ifFalse
		t.paths++
	}
	for _, o := range outcomes {
		if o.exit == returns { // after a break or continue, the values may still be read
			continue
		}
		add(&all, fact{}, !o.proven)
		for name, f := range o.changed {
			if tallies[name] == nil {
				tallies[name] = &tally{fact: fact{ifTrue: impossible, ifFalse: impossible}}
			}
			add(tallies[name], f, !o.proven)
		}
	}
	for name, t := range tallies {
		if t.paths < all.paths {
			add(t, w.locals[name], t.unprovenPaths < all.unprovenPaths)
		}
		if all.unprovenPaths < all.paths {
			t.ifTrue, t.ifFalse = either(t.ifTrue, proven), either(t.ifFalse, proven)
		}
		w.set(name, t.fact)
	}
}
