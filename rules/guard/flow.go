package guard

import (
	"cmp"
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// block walks statements, each together with the branches that follow it.
func (w *walker) block(body []*syntax.Statement) {
	for len(body) > 0 && !w.isPastCues(body[0]) && !w.isPastStakes(body[0]) {
		st := body[0]
		count := 1 + furtherBranches(body)
		if st.IsDecorator() {
			body = w.decorated(body)
			continue
		}
		switch st.Keyword {
		case "if":
			w.ifChain(body[:count])
		case "try":
			w.try(st, body[1:count])
		case "for", "while":
			w.loop(st, body[1:count])
		case "do":
			w.loop(st, nil)
			if count < len(body) && body[count].Keyword == "while" {
				w.decides(w.condition(body[count].Parts()))
				w.block(body[count].Body) // with no semicolon, the next statement passes for its body
				count++
			}
		default:
			w.statement(st)
		}
		body = body[count:]
	}
}

// decorated walks a statement with the decorators before it, and returns what follows.
// A decorator that makes the test, as @requires_role("admin") does, proves it for that statement alone.
func (w *walker) decorated(body []*syntax.Statement) []*syntax.Statement {
	before := w.proven
	for len(body) > 0 && body[0].IsDecorator() {
		if w.expression(body[0].Expression()).ifTrue == proven {
			w.proven = true
		}
		body = body[1:]
	}
	count := min(1, len(body))
	w.block(body[:count])
	w.proven = before
	return body[count:]
}

// furtherBranches counts the statements that belong to the first one, as an else does to its if.
func furtherBranches(body []*syntax.Statement) int {
	if !slices.Contains([]string{"if", "try", "for", "while"}, body[0].Keyword) {
		return 0
	}
	for i, st := range body[1:] {
		if !slices.Contains([]string{"elif", "else", "except", "catch", "finally"}, st.Keyword) {
			return i
		}
	}
	return len(body) - 1
}

func (w *walker) statement(st *syntax.Statement) {
	switch {
	case w.function.name == nil && w.isIdle(st):
	case st.IsFunction:
		_, end := st.Span()
		w.define(st.FunctionName(), end, func() {
			w.bind(st.Expression())
			w.block(st.Body)
		})
	case st.Keyword == "switch", st.Keyword == "select":
		w.switchOn(st)
	case st.Keyword == "return":
		var results, last fact
		for _, result := range st.Expression().Listed() {
			last = w.expression(result)
			results = results.with(last)
		}
		w.decides(results)
		w.returnsValue(last)
		w.exit = returns
	case st.Keyword == "break":
		w.breakOut(!st.Expression().Is(syntax.Missing))
	case st.Keyword == "continue":
		w.exit = max(w.exit, continues)
	case st.Keyword == "assert":
		operands := st.Expression().Listed()
		asserted := w.expression(operands[0])
		for _, message := range operands[1:] {
			w.given(asserted.ifFalse, message)
		}
		w.proven = w.proven || asserted.ifTrue == proven
	case st.OnlyDeclares():
		w.block(st.Body)
	default:
		w.plain(st)
		w.block(st.Body)
		if st.Keyword == "raise" || st.Keyword == "throw" || st.Expression().NeverReturns() {
			w.exit = returns
		}
	}
}

// plain walks the expressions of a statement that does not branch.
func (w *walker) plain(st *syntax.Statement) {
	unset := st.Unset()
	if len(unset) == 0 {
		var last fact
		for _, part := range st.Parts() {
			last = w.expression(part)
		}
		w.afterCall(st.Expression().Unwrap(), last)
		return
	}
	for _, name := range unset {
		w.set(string(name.Text()), fact{ifTrue: impossible})
	}
	for _, declared := range st.Expression().Items() {
		if declared.Is(syntax.Assign) {
			w.assign(declared)
		}
	}
}

// condition walks the parts of a header, of which the last decides a branch, as in "if x := f(); x > 0".
func (w *walker) condition(parts []*syntax.Node) fact {
	last := len(parts) - 1
	for _, part := range parts[:last] {
		w.expression(part)
	}
	w.inCondition = true
	f := w.expression(parts[last])
	w.inCondition = false
	return f
}

// A chain is a run of branches of which the first whose condition holds is taken.
type chain struct {
	before    state
	outcomes  []outcome
	afterGate bool // the next branch is the "else" of one that the flag decides
}

// take walks the next branch of a chain, and leaves the walker on the path that passes it by.
func (w *walker) take(branches *chain, condition fact, body func()) {
	branches.outcomes = append(branches.outcomes, w.branch(func() {
		if condition.ifTrue == proven {
			w.proven = true
			w.gate = branches.before.gate
		}
		w.gate = cmp.Or(w.gate, condition.decider())
		w.inGate = condition.decider() != nil || branches.afterGate
		w.rival = w.rival.and(condition.rival)
		body()
	}))
	branches.afterGate = condition.decider() != nil
	w.rival = w.rival.and(condition.rival.not())
	w.proven = w.proven || condition.ifFalse == proven
	w.gate = cmp.Or(w.gate, condition.decider())
}

// finish ends a chain. With no branch for all other cases, none may have been taken.
func (w *walker) finish(branches *chain, exhaustive bool) {
	if !exhaustive {
		branches.outcomes = append(branches.outcomes, w.outcome())
	}
	w.state = branches.before
	w.merge(branches.outcomes)
}

func (w *walker) ifChain(statements []*syntax.Statement) {
	branches := &chain{before: w.state}
	// The flag decides nothing if all that it leads to is its own reassignment. This
	// counts the branches up to the last that does more, once the flag has been met.
	acting := -1
	for i, st := range statements {
		var condition fact
		if st.Keyword != "else" {
			condition = w.condition(st.Parts())
		}
		if condition.decider() != nil && acting < 0 {
			acting = len(statements)
			for acting > i && w.onlyReassignsFlag(statements[acting-1].Body) {
				acting--
			}
		}
		if i < acting {
			w.decides(condition)
		}
		branches.afterGate = branches.afterGate && st.Keyword == "else"
		w.take(branches, condition, func() { w.block(st.Body) })
	}
	w.finish(branches, statements[len(statements)-1].Keyword == "else")
}

// onlyReassignsFlag reports whether statements do nothing but give the flag a value.
func (w *walker) onlyReassignsFlag(body []*syntax.Statement) bool {
	for _, st := range body {
		if st.Keyword == "if" || st.Keyword == "elif" || st.Keyword == "else" {
			if !w.onlyReassignsFlag(st.Body) {
				return false
			}
			continue
		}
		if st.Keyword != "" || !slices.ContainsFunc(st.Expression().Assignments(), w.assignsFlag) {
			return false
		}
	}
	return true
}

// assignsFlag reports whether the target of an assignment is the flag, or a local that holds it.
func (w *walker) assignsFlag(assignment syntax.Assignment) bool {
	target := assignment.Target
	holdsFlag := target.Is(syntax.Identifier) && w.locals[string(target.Text())].flag != nil
	return holdsFlag || w.is(target.Name(), roleFlag)
}

// loop walks a body that may run any number of times, and the else that may follow it.
func (w *walker) loop(st *syntax.Statement, others []*syntax.Statement) {
	var condition fact
	switch parts := st.Parts(); {
	case parts[0].Is(syntax.Iteration):
		condition = w.expression(parts[0])
	case len(parts) == 3: // start; condition; step
		condition = w.condition(parts[:2])
		w.expression(parts[2])
	default:
		condition = w.condition(parts)
	}
	if st.IsEndless() {
		condition.ifFalse = impossible
	}
	w.decides(condition)
	skipped := outcome{proven: w.proven}
	var entered outcome
	left := w.breaksIn(func() {
		entered = w.branch(func() {
			w.proven = w.proven || condition.ifTrue == proven
			w.block(st.Body)
		})
	})
	w.mergeLocals([]outcome{skipped, entered})
	// A loop that waits for the test has it at each way out: at its condition, and at each break.
	waits := condition.ifFalse == proven || (condition.ifFalse == impossible && left.proven)
	w.proven = w.proven || (waits && !left.unproven)
	for _, other := range others {
		w.mergeLocals([]outcome{skipped, w.branch(func() { w.block(other.Body) })})
	}
}

// try walks each handler from the state before the body, which may have failed at once.
func (w *walker) try(st *syntax.Statement, others []*syntax.Statement) {
	before := w.state
	outcomes := []outcome{w.branch(func() {
		w.block(st.Body)
		for _, other := range others {
			if other.Keyword == "else" {
				w.block(other.Body)
			}
		}
	})}
	for _, other := range others {
		if other.Keyword == "except" || other.Keyword == "catch" {
			outcomes = append(outcomes, w.branch(func() { w.block(other.Body) }))
		}
	}
	w.merge(outcomes)
	for _, other := range others {
		if other.Keyword == "finally" {
			after := w.state
			w.state = before
			w.block(other.Body)
			w.proven = w.proven || after.proven
			w.exit = max(w.exit, after.exit)
		}
	}
}
