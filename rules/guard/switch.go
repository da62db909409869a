package guard

import (
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// switchOn walks a switch, select or match as the chain of ifs that it stands for.
func (w *walker) switchOn(st *syntax.Statement) {
	subject := w.condition(st.Parts())
	if st.Expression().Is(syntax.Missing) { // each label is a condition
		subject = fact{ifFalse: impossible, boolean: true}
	}
	cases := st.Cases()
	before := w.state
	left := w.breaksIn(func() { w.takeCases(subject, cases) })
	if len(cases) > 0 && !cases[0].EndsAtBreak {
		w.breaks.add(left)
	} else if left.unproven {
		// A break may stand in a branch of a case, and pass by the rest of that case.
		w.proven = before.proven
		w.exit = before.exit
	}
}

func (w *walker) takeCases(subject fact, cases []syntax.Case) {
	branches := &chain{before: w.state}
	fellInUnproven := false // the case before falls through, on a path where the test need not hold
	for i, c := range cases {
		matches := w.matches(subject, c)
		w.decides(matches)
		w.take(branches, matches, func() {
			w.proven = w.proven && !fellInUnproven
			w.block(c.Body)
		})
		taken := &branches.outcomes[i]
		falls := taken.exit == goesOn && c.FallsThrough
		fellInUnproven = falls && !taken.proven
		if falls && i+1 < len(cases) {
			taken.exit = continues // the next case carries this path on
		} else if taken.exit == breaks && c.EndsAtBreak {
			taken.exit = goesOn
		}
	}
	w.finish(branches, slices.ContainsFunc(cases, syntax.Case.IsDefault))
}

// matches returns the fact of a subject's matching a case.
func (w *walker) matches(subject fact, c syntax.Case) fact {
	if c.IsDefault() {
		return fact{}
	}
	w.inCondition = true
	f := w.equalsAny(subject, c.Labels)
	if c.Guard != nil {
		f = f.and(w.expression(c.Guard))
	}
	w.inCondition = false
	return f
}
