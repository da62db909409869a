package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
)

var (
	assignments = []string{"=", ":=", "||=", "&&=", "??=", "|=", "&=", "+="}
	modifiers   = []string{"export", "const", "let", "var", "static", "readonly", "private", "protected", "public"}
)

// simple walks a statement that has no body.
func (w *walker) simple(s span) {
	if w.Language == syntax.Python && w.Is(s.start+1, ":") && w.assignment(s) == s.end { // a bare annotation
		return
	}
	if w.Language != syntax.JavaScript || !w.declares(s.start) {
		w.expression(s)
		return
	}
	for s.start < s.end { // "let a = 1, b = 2" is two declarations, and a type may hold a comma
		operator := w.find(s, "=")
		end := w.find(span{operator, s.end}, ",")
		if operator < s.end {
			w.assign(span{s.start, end}, operator)
		}
		s.start = end + 1
	}
}

func (w *walker) declares(i int) bool {
	return w.Is(i, "const", "let", "var") || w.Is(i, "export") && w.Is(i+1, "const", "let", "var")
}

// assignment returns the operator if a span is an assignment, or else the span's end.
func (w *walker) assignment(s span) int {
	typed := false
	for i := s.start; i < s.end; i = w.Skip(i) {
		switch {
		case w.Is(i, assignments...) && i > s.start:
			return i
		case w.Is(i, ":"):
			typed = true
		case typed, w.Is(i, "?") && w.Is(i+1, ":"):
		case w.Is(i, "lambda"), w.Kind(i) != syntax.Name && w.Pair(i) < i && !w.Is(i, ".", ",", "*", "!", "#"):
			return s.end
		}
	}
	return s.end
}

func (w *walker) assign(s span, operator int) (f fact) {
	left, right := span{s.start, operator}, span{operator + 1, s.end}
	for (w.Kind(left.start+1) == syntax.Name || w.Is(left.start+1, "{")) && w.Is(left.start, modifiers...) {
		left.start++
	}
	left.end = w.find(left, ":", "?")
	if w.Language == syntax.Go && left.end > left.start+1 && w.Kind(left.start) == syntax.Name && w.Kind(left.start+1) == syntax.Name { // var name Type
		left.end = left.start + 1
	}
	targets, values := w.split(left, ","), []span{right}
	if len(targets) > 1 {
		values = w.split(right, ",")
	}
	facts := make([]fact, max(len(targets), len(values)))
	for i, value := range values {
		name := -1
		if len(targets) == len(values) {
			name = w.attribute(targets[i])
		}
		if f = w.valueOf(name, value); len(targets) == len(values) {
			facts[i] = f
		}
	}
	for i, target := range targets {
		w.store(target, operator, facts[i])
	}
	if w.Is(left.start, "{") && w.Skip(left.start) == left.end {
		w.destructure(left.start, right)
	}
	return f
}

// valueOf walks what is assigned to a name. For a guarded name that is its definition.
func (w *walker) valueOf(name int, value span) fact {
	if !w.is(name, roleGuarded) || w.Is(value.end-1, ")") && w.is(w.Pair(value.end-1)-1, roleGuarded) {
		return w.named(name, value)
	}
	w.define(name, func() { w.named(name, value) })
	return fact{}
}

// attribute returns the name or the key that a target ends in, or -1.
func (w *walker) attribute(target span) int {
	if last := target.end - 1; w.Is(last, "]") && w.Pair(last) == last-2 && w.IsLiteral(last-1) {
		return last - 1
	}
	return w.lastName(target)
}

func (w *walker) store(target span, operator int, f fact) {
	name := w.attribute(target)
	if name < 0 {
		return
	}
	w.operand(span{target.start, name - 1})
	if w.meaning(name).role&roleTarget != 0 {
		w.decision(cmp.Or(w.gate, f.decider()), name)
	}
	if target.end > target.start+1 {
		w.copy(f, w.lastName(span{target.start, name - 1}))
		return
	}
	local := string(w.Text(name))
	switch old := w.locals[local]; {
	case w.Is(operator, "||=", "|=", "??="):
		f = old.or(f)
	case w.Is(operator, "&&=", "&="):
		f = old.and(f)
	case w.Is(operator, "+="):
		f = fact{}
	case w.gate != 0 && old.flag != 0: // it is still the flag that says which value it has
		f.flag = old.flag
	}
	w.set(local, f)
}

// destructure gives their facts to the locals of "{a, b: c} = source".
func (w *walker) destructure(open int, source span) {
	for _, part := range w.split(w.inside(open), ",") {
		key, name := part.start, part.start
		if w.Is(key+1, ":") {
			name += 2
		}
		if w.is(key, roleFlag|roleTest) || w.Kind(key) == syntax.Name && w.meaning(key).subject != 0 {
			w.set(string(w.Text(name)), w.member(fact{}, key, false, w.is(w.lastName(source), roleFrom)))
		}
	}
}

// copy reports a flag that reaches a receiver to which it must not be copied.
func (w *walker) copy(f fact, receiver int) {
	if f.copied != 0 && w.is(receiver, roleTo) {
		w.report(f.copied, "is copied to "+w.quoted(receiver), "give that only what it depends on")
	}
}

// copiedInto reports the flags among the elements of a call or a literal that builds or changes such a receiver.
func (w *walker) copiedInto(start, open int, parts []element) {
	if !slices.ContainsFunc(parts, func(e element) bool { return e.copied != 0 }) {
		return
	}
	receiver := w.built(start, open)
	for _, part := range parts {
		w.copy(part.fact, receiver)
	}
}

// built returns the name of what the call or literal at a bracket builds or changes, or -1.
func (w *walker) built(start, open int) int {
	const maxNesting = 3
	// A bare literal belongs to what holds it: Task({...}), []Task{{...}}, task = {...}.
	for n := 0; open == start && !w.Is(open, "("); n++ {
		if w.Is(open-1, "=", ":=") && w.Is(open-3, ":") {
			return open - 4 // task: Type = {...}
		}
		if w.Is(open-1, "=", ":=") {
			return open - 2
		}
		if open = w.Enclosing(open); open < 0 || n == maxNesting {
			return -1
		}
		if start = open; w.Kind(open-1) == syntax.Name && !w.Is(open-1, "return") {
			start = open - 1
		}
	}
	callee := open - 1
	if w.Kind(callee) != syntax.Name {
		return -1
	}
	words := phrase.Split(string(w.Text(callee)))
	is := func(i int, choices ...string) bool {
		return len(words) > 0 && slices.Contains(choices, strings.ToLower(words[i]))
	}
	switch makes := is(0, "new", "make", "create", "build"); {
	case w.Is(callee, "setattr", "replace", "assign"):
		return w.lastName(span{open + 1, w.find(w.inside(open), ",")})
	case w.is(callee, roleTo):
		if makes || w.Is(open, "{") || is(len(words)-1, "cls", "class", "type", "factory") || w.isType(callee) {
			return callee
		}
	case w.Is(callee-1, ".", "?.") && (makes || is(0, "set") && w.is(callee, roleFlag)): // task.New(...), task.setEnvLocked(...)
		return callee - 2
	}
	return -1
}

// isType goes by the capital letter, which in Go says only that a name is exported.
func (w *walker) isType(i int) bool {
	name := strings.TrimLeft(string(w.Text(i)), "_")
	return w.Language != syntax.Go && name != "" && 'A' <= name[0] && name[0] <= 'Z'
}
