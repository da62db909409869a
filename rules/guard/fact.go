package guard

import (
	"cmp"

	"github.com/driftvet/driftvet/internal/syntax"
)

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

// A fact is what is known of an expression or a local.
type fact struct {
	ifTrue, ifFalse proof
	boolean         bool // it is the constant true or false

	// Each of these is a use of the flag, or nil.
	flag    *syntax.Node // the value is a boolean expression of it
	chooser *syntax.Node // it picks among values that are no booleans
	copied  *syntax.Node // it is taken from what it must not be copied from

	subject, value tests // the comparisons of which it can be the one side, or the other

	fixed   bool // it is a string or a named constant
	isRival bool // it is the value that must not pass
	rival   passage
	// filtered says that it is a collection of things for which the test holds, or one of them.
	filtered bool
	// isPattern says that it is the label of a case that holds the test, as Order(status="paid") does.
	isPattern bool
}

// theTest is the fact of the rule's test itself.
var theTest = fact{ifTrue: proven, rival: passage{fails: true}}

// decider returns where the flag decides the value.
func (f fact) decider() *syntax.Node { return cmp.Or(f.flag, f.chooser) }

func (f fact) not() fact {
	f.ifTrue, f.ifFalse = f.ifFalse, f.ifTrue
	f.value = 0
	f.fixed = false
	f.rival = f.rival.not()
	return f
}

// with joins what either of two facts may be, and leaves the proofs to the caller.
func (f fact) with(g fact) fact {
	return fact{
		flag:     cmp.Or(f.flag, g.flag),
		chooser:  cmp.Or(f.chooser, g.chooser),
		copied:   cmp.Or(f.copied, g.copied),
		subject:  f.subject | g.subject,
		filtered: f.filtered || g.filtered,
	}
}

// excused forgets the flag of what is true only if the test holds, as the test then has the last word.
func (f fact) excused() fact {
	if f.ifTrue == proven {
		f.flag = nil
		f.chooser = nil
	}
	return f
}

func (f fact) and(g fact) fact {
	joined := f.with(g)
	joined.ifTrue = max(f.ifTrue, g.ifTrue)
	joined.ifFalse = either(f.ifFalse, g.ifFalse)
	joined.rival = f.rival.and(g.rival)
	return joined.excused()
}

func (f fact) or(g fact) fact { return f.not().and(g.not()).not() }

// choose is the fact of "yes if f else no".
func (f fact) choose(yes, no fact) fact {
	joined := yes.with(no)
	joined.ifTrue = either(max(f.ifTrue, yes.ifTrue), max(f.ifFalse, no.ifTrue))
	joined.ifFalse = either(max(f.ifTrue, yes.ifFalse), max(f.ifFalse, no.ifFalse))
	if yes.boolean || no.boolean {
		joined.flag = cmp.Or(f.flag, joined.flag)
		joined.copied = cmp.Or(f.copied, joined.copied)
	}
	joined.chooser = cmp.Or(f.decider(), joined.chooser)
	joined.fixed = yes.fixed && (no.fixed || no.isConstant())
	return joined.excused()
}

// equals is the fact of "f == g".
func (f fact) equals(g fact) fact {
	if f.subject&g.value != 0 || g.subject&f.value != 0 || g.isPattern {
		return theTest
	}
	if f.isConstant() || (f.fixed && g.subject != 0) {
		f, g = g, f
	}
	joined := f.with(g)
	joined.subject = 0
	joined.filtered = false
	if f.subject != 0 && g.fixed {
		joined.rival = passage{passes: g.isRival, fails: !g.isRival}
	}
	switch {
	case !g.isConstant():
	case g.ifTrue == impossible: // as in "reason is None"
		joined.ifTrue = f.ifFalse
		joined.ifFalse = f.ifTrue
	case g.boolean:
		joined.rival = f.rival
		joined.ifTrue = f.ifTrue
		joined.ifFalse = f.ifFalse
	}
	return joined
}

func (f fact) isConstant() bool {
	return (f.ifTrue == impossible && f.ifFalse == unproven) || (f.ifFalse == impossible && f.ifTrue == unproven)
}

// usedAt is the fact of a local as one of its uses shows it, so that a finding points at that use.
func (f fact) usedAt(use *syntax.Node) fact {
	if f.flag != nil {
		f.flag = use
	}
	if f.copied != nil {
		f.copied = use
	}
	f.chooser = nil
	return f
}
