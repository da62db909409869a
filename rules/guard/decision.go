package guard

import (
	"cmp"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
)

// This file holds the assignments and calls that neither the flag nor the rival value may decide.

// A passage is what becomes of the rival value at a condition, or on a path.
type passage struct {
	passes, fails bool // neither is set where nothing is known
	// at is the comparison that says so. It is nil for the rule's own test, whose
	// opposite is how code deals with all other values, and no mistake.
	at *syntax.Node
}

func (p passage) not() passage { return passage{passes: p.fails, fails: p.passes, at: p.at} }

func (p passage) and(q passage) passage {
	switch {
	case p.fails:
		return p
	case q.fails, q.at != nil && p.at == nil, !p.passes:
		return q
	}
	return p
}

// barring keeps only the news that the rival does not come this way.
func (p passage) barring() passage { return passage{fails: p.fails} }

// comparedAt notes the comparison that a fact comes from, unless that is the test or its opposite.
func (f fact) comparedAt(comparison *syntax.Node) fact {
	isKnown := f.rival.passes || f.rival.fails
	if isKnown && f.ifTrue != proven && f.ifFalse != proven {
		f.rival.at = cmp.Or(f.rival.at, comparison)
	}
	return f
}

// reportRival reports a comparison that lets the rival value through to what a name stands for.
func (w *walker) reportRival(p passage, about *syntax.Node) {
	if w.rule.rival != "" && p.passes && p.at != nil && !w.proven && !w.isContrary(about) {
		w.report(p.at, "lets "+w.rule.rival+" through to "+quoted(about), w.rule.testAdvice())
	}
}

// isContrary reports whether a name says that it is for what does not pass, as skip_refund does.
func (w *walker) isContrary(name *syntax.Node) bool {
	const contrary = "no not cannot skip hide hidden disable disabled block blocked deny refuse without" +
		" unavailable unsupported hint notice warning reason"
	for _, word := range phrase.Split(string(name.Content())) {
		word = strings.ToLower(word)
		if lexicon.Among(word, contrary) || w.rule.rivals[word] {
			return true
		}
	}
	return false
}

// decidesValue checks a value that is given to a name. The gate is the flag, if that decides whether it is.
func (w *walker) decidesValue(name *syntax.Node, f fact, gate *syntax.Node) {
	if w.meaning(name).role&roleTarget != 0 {
		w.noteDecision(cmp.Or(gate, f.decider()), name)
	}
	role := w.ending(name).role
	if role&roleTarget != 0 && f.ifTrue != impossible {
		w.reportRival(w.rival.and(f.rival), name)
	}
	// A value that is kept or taken from a form, as the flag allows, is no choice of the flag's.
	if role&roleChoice != 0 && f.fixed && !w.proven {
		if !w.inGate {
			gate = nil
		}
		w.noteDecision(cmp.Or(gate, f.decider()), name)
	}
}

// decidesCall checks the arguments of a setter, or of one of the rule's calls.
func (w *walker) decidesCall(call *syntax.Node, arguments []fact) {
	callee := call.Callee()
	if callee == nil {
		return
	}
	owner := callee
	if call.Left.Is(syntax.Member) {
		owner = cmp.Or(call.Left.Left.LastIdentifier(), callee)
	}
	if (w.meaning(callee).role|w.meaning(owner).role)&(atStake|roleCall) == 0 {
		return
	}
	for _, argument := range arguments {
		switch {
		case w.is(callee, roleCall) && w.is(owner, roleControl):
			w.decides(argument)
			if !w.proven {
				w.noteDecision(cmp.Or(argument.decider(), w.gate), owner)
			}
			if argument.ifTrue != impossible {
				w.reportRival(w.rival.and(argument.rival), owner)
			}
		case w.is(callee, roleCall):
			w.decides(argument)
			if w.is(w.function.name, roleFunction) && !w.isContrary(owner) {
				w.reportRival(w.rival.barring().and(argument.rival), w.function.name)
			}
		case call.Verb() == "set":
			w.decidesValue(callee, argument, w.gate)
		case callee.IsNamed("add", "append", "push"):
			w.decidesValue(owner, argument, w.gate)
		}
	}
	const startingWork = "create open submit show enable write repair ensure"
	if w.is(callee, roleFunction) && lexicon.Among(call.Verb(), startingWork) {
		w.reportRival(w.rival, callee)
	}
}
