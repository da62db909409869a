package guard

import (
	"cmp"
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// block walks statements, each together with the branches that follow it.
func (w *walker) block(body []*syntax.Statement) {
	for len(body) > 0 {
		st, n := body[0], 1
		branches := slices.Contains([]string{"if", "try", "for", "while"}, st.Keyword)
		for branches && n < len(body) && slices.Contains([]string{"elif", "else", "except", "catch", "finally"}, body[n].Keyword) {
			n++
		}
		for _, branch := range body[:n] {
			for _, closure := range branch.Closures {
				w.closures[closure.Start], w.closures[closure.Head] = closure, closure
			}
		}
		switch rest := body[1:n]; st.Keyword {
		case "if":
			w.ifChain(body[:n])
		case "try":
			w.try(st, rest)
		case "for", "while":
			w.loop(st, rest)
		case "do":
			w.loop(st, nil)
			if n < len(body) && body[n].Keyword == "while" { // with no semicolon, the next statement passes for its body
				w.decides(w.test(w.header(body[n])))
				w.block(body[n].Body)
				n++
			}
		default:
			w.statement(st)
		}
		body = body[n:]
	}
}

func (w *walker) statement(st *syntax.Statement) {
	head := span{st.Start, st.Head}
	switch {
	case w.fn.name < 0 && w.isIdle(st):
	case st.IsFunction:
		w.define(st.Name, func() { w.block(st.Body) })
	case st.Keyword == "switch", st.Keyword == "select", w.Is(st.Start, "match") && len(st.Body) > 0:
		w.switchOn(st)
	case st.Keyword == "return":
		w.decides(w.list(w.header(st)))
		w.exit = max(w.exit, returns)
	case st.Keyword == "break":
		w.exit = max(w.exit, breaks)
	case st.Keyword == "continue":
		w.exit = max(w.exit, continues)
	case w.Is(st.Start, "assert") && w.Language == syntax.Python:
		w.proven = w.expression(span{st.Start + 1, w.find(head, ",")}).ifTrue == proven || w.proven
	case w.declares(st.Start) && w.find(head, "=") == head.end && !w.Is(st.Start+1, "("):
		for _, name := range w.split(span{st.Start + 1, st.Head}, ",") {
			w.set(string(w.Text(name.start)), fact{ifTrue: impossible})
		}
	case w.declaresOnly(st):
		w.block(st.Body)
	default:
		w.simple(head)
		w.block(st.Body)
		if st.Keyword == "raise" || st.Keyword == "throw" || w.endsProgram(head) {
			w.exit = returns
		}
	}
}

// declaresOnly reports whether a statement's own tokens name things without using them.
func (w *walker) declaresOnly(st *syntax.Statement) bool {
	head, first := span{st.Start, st.Head}, st.Start
	if w.Is(first, "export") {
		if first++; w.Is(first, "{", "*", "=") || w.Is(first, "default") && (st.Head == first+2 || w.Is(first+1, "{")) && len(st.Closures) == 0 {
			return true
		}
	}
	assigns := w.find(head, "=") < head.end
	switch {
	case w.Is(first, "module", "exports") && w.Is(first+1, ".") && w.find(head, "=>", "(") == head.end,
		w.Language == syntax.Python && w.Is(first, "import", "from", "global", "nonlocal"),
		w.Language == syntax.Go && w.Is(first, "import", "type"),
		w.Is(first, "import", "type", "declare") && (w.Kind(first+1) == syntax.Name || w.Is(first+1, "{", "*")):
		return len(st.Closures) == 0
	case w.Is(first, "func", "function", "async") && w.Kind(first+1) == syntax.Name && w.Language != syntax.Python: // a signature alone
		return !assigns
	}
	return w.isClass(st) || !assigns && w.isClass(st.Parent)
}

func (w *walker) isClass(st *syntax.Statement) bool {
	if st.IsFunction || st.End == st.Head || w.Language == syntax.Go {
		return false
	}
	head := span{st.Start, min(st.Head, st.Start+4)} // after "export default abstract"
	return w.find(head, "class", "interface") < head.end
}

// endsProgram reports whether a statement is a call that does not come back.
func (w *walker) endsProgram(s span) bool {
	name := w.Pair(s.end-1) - 1
	return name == s.start && w.Is(name, "panic", "exit") ||
		name == s.start+2 && (w.Is(s.start, "sys", "os", "process") && w.Is(name, "exit", "_exit", "Exit") || w.Is(name, "Fatal", "Fatalf", "Fatalln"))
}

// header returns what follows a statement's keyword, without the parentheses that JavaScript asks for.
func (w *walker) header(st *syntax.Statement) span {
	s := span{st.Start + 1, st.Head}
	if w.Is(s.start, "if", "for") || st.Keyword == "for" && w.Is(s.start, "await") { // else if, async for
		s.start++
	}
	if w.Language == syntax.JavaScript && w.Is(s.start, "(") && w.Skip(s.start) == s.end {
		return w.inside(s.start)
	}
	return s
}

// test walks a condition, and the statement that Go allows before it.
func (w *walker) test(s span) fact {
	if semicolon := w.find(s, ";"); semicolon < s.end {
		w.simple(span{s.start, semicolon})
		s.start = semicolon + 1
	}
	w.condition = true
	defer func() { w.condition = false }()
	return w.expression(s)
}

// A chain is a run of branches of which the first whose condition holds is taken.
type chain struct {
	before   state
	outcomes []outcome
}

// take walks the next branch of a chain, and leaves the walker on the path that passes it by.
func (w *walker) take(c *chain, condition fact, body func()) {
	c.outcomes = append(c.outcomes, w.branch(func() {
		if condition.ifTrue == proven {
			w.proven, w.gate = true, c.before.gate
		}
		w.gate = cmp.Or(w.gate, condition.decider())
		body()
	}))
	w.proven = w.proven || condition.ifFalse == proven
	w.gate = cmp.Or(w.gate, condition.decider())
}

// finish ends a chain; with no branch for all other cases, none may have been taken.
func (w *walker) finish(c *chain, exhaustive bool) {
	if !exhaustive {
		c.outcomes = append(c.outcomes, outcome{proven: w.proven, exit: w.exit})
	}
	w.state = c.before
	w.merge(c.outcomes)
}

func (w *walker) ifChain(branches []*syntax.Statement) {
	c := &chain{before: w.state}
	acts := -1 // the last branch that does more than reassign the flag, once that matters
	for i, st := range branches {
		var condition fact
		if st.Keyword != "else" {
			condition = w.test(w.header(st))
		}
		if condition.decider() != 0 && acts < 0 {
			for acts = len(branches); acts > i && w.reassignsFlag(branches[acts-1].Body); {
				acts--
			}
		}
		if i < acts {
			w.decides(condition)
		}
		w.take(c, condition, func() { w.block(st.Body) })
	}
	w.finish(c, branches[len(branches)-1].Keyword == "else")
}

// reassignsFlag reports whether statements do nothing but give the flag a value.
func (w *walker) reassignsFlag(body []*syntax.Statement) bool {
	return !slices.ContainsFunc(body, func(st *syntax.Statement) bool {
		if st.Keyword == "if" || st.Keyword == "elif" || st.Keyword == "else" {
			return !w.reassignsFlag(st.Body)
		}
		operator := w.assignment(span{st.Start, st.Head})
		target := operator - 1
		isLocal := target == st.Start && w.locals[string(w.Text(target))].flag != 0
		return operator == st.Head || !w.is(target, roleFlag) && !isLocal
	})
}

// loop walks a body that may run any number of times, and Python's else after it.
func (w *walker) loop(st *syntax.Statement, rest []*syntax.Statement) {
	var condition fact
	switch header := w.header(st); {
	case w.find(header, ";") < header.end:
		second := w.find(span{w.find(header, ";") + 1, header.end}, ";")
		condition = w.test(span{header.start, second})
		w.simple(span{second + 1, header.end})
	case st.Keyword == "while", w.Language == syntax.Go && w.find(header, "range") == header.end:
		condition = w.test(header)
	default:
		w.expression(span{w.find(header, "in", "of", "range") + 1, header.end})
	}
	w.decides(condition)
	skipped := outcome{proven: w.proven}
	w.mergeLocals([]outcome{skipped, w.branch(func() {
		w.proven = w.proven || condition.ifTrue == proven
		w.block(st.Body)
	})})
	for _, other := range rest {
		w.mergeLocals([]outcome{skipped, w.branch(func() { w.block(other.Body) })})
	}
}

// try walks each handler from the state before the body, which may have failed at once.
func (w *walker) try(st *syntax.Statement, rest []*syntax.Statement) {
	each := func(keywords []string, walk func(*syntax.Statement)) {
		for _, part := range rest {
			if slices.Contains(keywords, part.Keyword) {
				walk(part)
			}
		}
	}
	before := w.state
	outcomes := []outcome{w.branch(func() {
		w.block(st.Body)
		each([]string{"else"}, func(part *syntax.Statement) { w.block(part.Body) })
	})}
	each([]string{"except", "catch"}, func(part *syntax.Statement) {
		outcomes = append(outcomes, w.branch(func() { w.block(part.Body) }))
	})
	w.merge(outcomes)
	each([]string{"finally"}, func(part *syntax.Statement) {
		after := w.state
		w.state = before
		w.block(part.Body)
		w.proven, w.exit = w.proven || after.proven, max(w.exit, after.exit)
	})
}
