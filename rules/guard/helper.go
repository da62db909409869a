package guard

import "github.com/driftvet/driftvet/internal/syntax"

// definitions are the functions and constants of a file, outside any function.
type definitions struct {
	statements []*syntax.Statement

	// These are filled in on first use. A name that is defined twice has nil.
	functions map[string]*syntax.Statement
	values    map[string]*syntax.Node

	summaries map[int]*summary // by the start of the function
	depth     int              // how many summaries are being worked out
}

// A summary is what a call of a function shows of the test.
type summary struct {
	result       fact // of the last value that it returns
	insists      bool // it comes back only if the test holds
	neverReturns bool

	returned *tally
}

func (d *definitions) index() {
	if d.functions != nil {
		return
	}
	d.functions = map[string]*syntax.Statement{}
	d.values = map[string]*syntax.Node{}
	d.add(d.statements)
}

func (d *definitions) add(statements []*syntax.Statement) {
	for _, st := range statements {
		switch {
		case st.IsFunction:
			defineOnce(d.functions, st.FunctionName(), st)
		case st.Keyword == "class":
			d.add(st.Body)
		case st.Keyword == "" && !st.OnlyDeclares():
			d.addValues(st.Expression())
		}
	}
}

func (d *definitions) addValues(declaration *syntax.Node) {
	for _, assignment := range declaration.Assignments() {
		defineOnce(d.values, assignment.Target.Name(), assignment.Value.Unwrap())
	}
	if declaration.Is(syntax.Sequence) { // a group, as in Go's "const (...)"
		for _, item := range declaration.Items() {
			d.addValues(item)
		}
	}
}

func defineOnce[T any](byName map[string]*T, name *syntax.Node, definition *T) {
	if name == nil {
		return
	}
	if _, ok := byName[string(name.Text())]; ok {
		definition = nil
	}
	byName[string(name.Text())] = definition
}

// constant returns the value that the file gives to the name that a path ends in, or nil.
func (d *definitions) constant(path *syntax.Node) *syntax.Node {
	if path.Name() == nil {
		return nil
	}
	d.index()
	return d.values[string(path.Name().Text())]
}

// helperNamed returns the summary of the file's function of that name, which is empty if there is none.
func (w *walker) helperNamed(name *syntax.Node) summary {
	if name == nil || w.rule.test == "" {
		return summary{}
	}
	value := w.definitions.constant(name)
	switch {
	case !value.Is(syntax.Function):
		return w.summaryOf(w.definitions.functions[string(name.Text())])
	case value.Body != nil:
		return w.summaryOf(value.Body)
	}
	return w.summarise(value.Start, value.End, func(helper *walker) {
		helper.returnsValue(helper.expression(value.Right))
	})
}

func (w *walker) summaryOf(function *syntax.Statement) summary {
	if function == nil || len(function.Body) == 0 {
		return summary{}
	}
	start, end := function.Span()
	return w.summarise(start, end, func(helper *walker) {
		helper.block(function.Body)
		if helper.exit == goesOn {
			helper.returnsValue(fact{ifTrue: impossible})
		}
	})
}

// summarise walks a function once, however often it is called. One that calls itself shows nothing there.
func (w *walker) summarise(start, end int, walk func(helper *walker)) summary {
	const maxDepth = 20
	d := w.definitions
	if known, ok := d.summaries[start]; ok {
		return *known
	}
	if d.depth == maxDepth {
		return summary{}
	}
	if d.summaries == nil {
		d.summaries = map[int]*summary{}
	}
	d.summaries[start] = &summary{}
	helper := w.helperFor(start, end)
	d.depth++
	walk(helper)
	d.depth--

	s := helper.summary
	s.result = s.returned.fact
	if s.returned.unprovenPaths < s.returned.paths {
		s.result.ifTrue = either(s.result.ifTrue, proven)
		s.result.ifFalse = either(s.result.ifFalse, proven)
	}
	s.neverReturns = s.returned.paths == 0
	s.insists = s.returned.paths > 0 && s.returned.unprovenPaths == 0
	d.summaries[start] = s
	return *s
}

// helperFor returns a walker for a range of bytes that lies off this one's way.
func (w *walker) helperFor(start, end int) *walker {
	helper := &walker{
		rule:        w.rule,
		file:        w.file,
		definitions: w.definitions,
		summary:     &summary{returned: newTally()},
		state:       state{function: &function{}},
		scope:       scope{locals: map[string]fact{}, end: end},
	}
	helper.addMentions(start, end)
	return helper
}

// returnsValue notes what the current function returns.
func (w *walker) returnsValue(f fact) {
	if w.summary != nil && !w.isNested {
		w.summary.returned.add(f, !w.proven)
	}
	if w.is(w.function.name, roleFunction) {
		w.reportRival(w.rival.barring().and(f.rival), w.function.name)
	}
}
