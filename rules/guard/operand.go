package guard

import (
	"cmp"
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
)

// operand walks a literal, a local, or a path of names, calls and subscripts.
func (w *walker) operand(s span) fact {
	if w.Language == syntax.JavaScript { // what only TypeScript's checker reads
		if cast := w.find(span{s.start + 1, s.end}, "as", "satisfies"); cast < s.end && w.Kind(cast+1) == syntax.Name {
			s.end = cast
		}
		if w.Is(s.end-1, "!") {
			s.end--
		}
	}
	if s.start >= s.end {
		return fact{}
	}
	if f, ok := w.constant(s); ok {
		return f
	}
	var f fact
	owned := false // by what the flag must not be copied from
	for i := s.start; i < s.end; i = w.Skip(i) {
		if closure := w.closures[i]; closure != nil && closure.End <= s.end {
			w.define(closure.Name, func() { w.block(closure.Body) })
			i, f = closure.End-1, fact{}
			continue
		}
		switch {
		case w.Pair(i) > i:
			f = w.group(f, s.start, i)
		case w.Kind(i) == syntax.Name:
			f = w.member(f, i, i == s.start, owned)
			owned = w.is(i, roleFrom) && !w.is(i, roleFlag) || owned && !w.is(i, roleTo)
		case !w.Is(i, ".", "?.", "!"): // arithmetic or markup, of which nothing is known
			f, owned = fact{chooser: w.inCondition(f)}, false
		}
	}
	return f
}

// inCondition returns the flag of a part whose effect on the whole is unknown.
// That counts as deciding only where the whole is a condition.
func (w *walker) inCondition(part fact) place {
	if w.condition {
		return part.decider()
	}
	return 0
}

func (w *walker) constant(s span) (f fact, ok bool) {
	switch i := s.start; {
	case w.Token(i).Is(syntax.Part) && len(w.Content(i)) > 0 && w.Token(s.end-1).Is(syntax.Part):
		for ; i < s.end; i = w.Skip(i) {
			if w.Pair(i) > i {
				w.expression(w.inside(i))
			}
		}
		return fact{ifFalse: impossible}, true
	case s.end > i+1:
		return f, false
	case w.Is(i, "True", "true"):
		return fact{ifFalse: impossible, boolean: true}, true
	case w.Is(i, "False", "false"):
		return fact{ifTrue: impossible, boolean: true}, true
	case w.Is(i, "None", "nil", "null", "undefined"), w.IsLiteral(i) && len(w.Content(i)) == 0:
		return fact{ifTrue: impossible}, true
	case w.IsLiteral(i):
		return fact{ifFalse: impossible, value: w.rule.values[string(w.Content(i))]}, true
	}
	return f, false
}

// member returns the fact of a path that goes on to a name.
func (w *walker) member(path fact, i int, first, owned bool) fact {
	w.use(i)
	var f fact
	switch {
	case first:
		f = w.locals[string(w.Text(i))].usedAt(i)
	case w.Is(i+1, "("): // a method, as in kind.lower() or env_locked.get()
		f = fact{flag: path.flag, copied: path.copied, subject: path.subject}
	default:
		f = fact{chooser: path.chooser}
		if path.flag != 0 && w.is(i-2, roleFlag) { // as in env_locked.value
			f.flag, f.copied = path.flag, path.copied
		}
	}
	m := w.meaning(i)
	f.subject, f.value = f.subject|m.subject, f.value|m.constant
	if path.subject != 0 { // an enumeration's member, as in WorkspaceType.CLONED
		f.value |= w.rule.values[strings.ToLower(string(w.Text(i)))]
	}
	if f.value != 0 {
		f.subject = 0
	}
	if m.role&roleTest != 0 {
		f.ifTrue = proven
	}
	if m.role&roleFlag != 0 {
		if f.flag = at(i); owned {
			f.copied = at(i)
		}
	}
	return f
}

// group returns the fact of a path that starts at one token and goes on to an opening bracket.
func (w *walker) group(path fact, start, open int) fact {
	if w.Is(open, "(") && w.Kind(open-1) != syntax.Name && !w.Is(open-1, ")", "]", "}", ">", "?.") || open == start && w.Is(open, "(") {
		if inside := w.inside(open); w.find(inside, ",") == inside.end && w.Language != syntax.Go || len(w.split(inside, ",")) == 1 {
			return w.expression(inside)
		}
	}
	parts := w.elements(open)
	w.copiedInto(start, open, parts)
	f := fact{flag: path.flag, copied: path.copied, chooser: path.chooser, subject: path.subject}
	if w.Is(open, "(") && w.is(open-1, roleTest) {
		return fact{ifTrue: proven}
	}
	for _, part := range parts {
		if w.Is(open, "(") && w.is(open-1, roleCall) {
			w.decides(part.fact)
		}
		if part.key < 0 && !w.Is(open, "{") {
			f.chooser = cmp.Or(f.chooser, w.inCondition(part.fact))
			f.subject |= part.subject
			if part.end == part.start+1 && w.IsLiteral(part.start) { // a look-up by key
				f.subject |= w.meaning(part.start).subject
			}
		}
	}
	switch callee := open - 1; {
	case len(parts) == 0:
	case open == start:
		if len(parts) == 1 && parts[0].key < 0 { // a comprehension
			f.chooser = cmp.Or(f.chooser, parts[0].chooser)
		}
	case w.Is(callee, "filter", "find"):
		f.chooser = parts[0].decider()
	case w.Is(callee, "bool", "Boolean"):
		return parts[0].fact
	case w.Is(callee, "any", "all", "some", "every"):
		f.flag = parts[0].decider()
	case w.Is(callee, "getattr") && len(parts) > 1 && w.isKey(parts[1].start, roleFlag):
		if f.flag = at(parts[1].start); w.is(w.lastName(parts[0].span), roleFrom) {
			f.copied = f.flag
		}
	}
	return f
}

// An element is one argument, item or field between brackets.
type element struct {
	span     // its value
	key  int // the token that names it, or -1
	fact
}

func (w *walker) elements(open int) []element {
	var elements []element
	for _, part := range w.split(w.inside(open), ",", ";") {
		for w.Kind(part.start) == syntax.Newline && part.start < part.end {
			part.start++
		}
		e := element{span: part, key: -1}
		if next := part.start + 1; next < part.end && (w.Is(next, ":") && w.Is(open, "{") || w.Is(next, "=") && w.Language == syntax.Python) {
			e.key, e.start = part.start, next+1
		}
		e.fact = w.named(e.key, e.span)
		elements = append(elements, e)
	}
	return elements
}

// lastName returns the name that a path ends in, but for its calls and subscripts, or -1.
func (w *walker) lastName(s span) int {
	i := s.end - 1
	for i > s.start && (w.Is(i, "!") || w.Is(i, ")", "]") && w.Pair(i) > s.start) {
		if !w.Is(i, "!") {
			i = w.Pair(i)
		}
		i--
	}
	if i < s.start || w.Kind(i) != syntax.Name {
		return -1
	}
	return i
}
