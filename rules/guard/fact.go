package guard

import "cmp"

// A proof is what one outcome of an expression says about the rule's test.
type proof uint8

const (
	unproven   proof = iota
	impossible       // the outcome never happens, as for a constant
	proven           // the outcome happens only if the test holds
)

// either is the proof that remains when an outcome can come about in two ways.
func either(a, b proof) proof {
	if a == unproven || b == unproven {
		return unproven
	}
	return max(a, b)
}

// A place is the index of a token plus one, so that zero means none.
type place int32

func at(token int) place { return place(token + 1) }

func (p place) token() int { return int(p) - 1 }

// A fact is what is known of an expression or a local.
type fact struct {
	ifTrue, ifFalse proof
	boolean         bool // it is the constant true or false

	flag    place // the flag, of which it is a boolean expression
	chooser place // the flag, which picks among values that are not
	copied  place // the flag, taken from what it must not be copied from

	subject, value tests // the comparisons of which it can be the one side, or the other
}

// decider returns where the flag decides the value.
func (f fact) decider() place { return cmp.Or(f.flag, f.chooser) }

func (f fact) not() fact {
	f.ifTrue, f.ifFalse, f.value = f.ifFalse, f.ifTrue, 0
	return f
}

// with joins what either of two facts may be, and leaves the proofs to the caller.
func (f fact) with(g fact) fact {
	return fact{
		flag: cmp.Or(f.flag, g.flag), chooser: cmp.Or(f.chooser, g.chooser), copied: cmp.Or(f.copied, g.copied),
		subject: f.subject | g.subject,
	}
}

// excused forgets the flag of what is true only if the test holds, as the test then has the last word.
func (f fact) excused() fact {
	if f.ifTrue == proven {
		f.flag, f.chooser = 0, 0
	}
	return f
}

func (f fact) and(g fact) fact {
	h := f.with(g)
	h.ifTrue, h.ifFalse = max(f.ifTrue, g.ifTrue), either(f.ifFalse, g.ifFalse)
	return h.excused()
}

func (f fact) or(g fact) fact { return f.not().and(g.not()).not() }

// choose is the fact of "yes if f else no".
func (f fact) choose(yes, no fact) fact {
	h := yes.with(no)
	h.ifTrue = either(max(f.ifTrue, yes.ifTrue), max(f.ifFalse, no.ifTrue))
	h.ifFalse = either(max(f.ifTrue, yes.ifFalse), max(f.ifFalse, no.ifFalse))
	if yes.boolean || no.boolean {
		h.flag, h.copied = cmp.Or(f.flag, h.flag), cmp.Or(f.copied, h.copied)
	}
	h.chooser = cmp.Or(f.decider(), h.chooser)
	return h.excused()
}

// equals is the fact of "f == g".
func (f fact) equals(g fact) fact {
	if f.subject&g.value|g.subject&f.value != 0 {
		return fact{ifTrue: proven}
	}
	if f.isConstant() {
		f, g = g, f
	}
	h := f.with(g)
	h.subject = 0
	switch {
	case !g.isConstant():
	case g.ifTrue == impossible: // as in "reason is None"
		h.ifTrue, h.ifFalse = f.ifFalse, f.ifTrue
	case g.boolean:
		h.ifTrue, h.ifFalse = f.ifTrue, f.ifFalse
	}
	return h
}

func (f fact) isConstant() bool {
	return f.ifTrue == impossible && f.ifFalse == unproven || f.ifFalse == impossible && f.ifTrue == unproven
}

// usedAt is the fact of a local as one of its uses shows it.
func (f fact) usedAt(token int) fact {
	for _, p := range []*place{&f.flag, &f.copied} {
		if *p != 0 {
			*p = at(token)
		}
	}
	f.chooser = 0
	return f
}
