package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
)

// constant returns the fact of a string, a boolean or null.
func (w *walker) constant(n *syntax.Node) fact {
	switch {
	case n.Is(syntax.Template):
		w.opaque(n)
		pieces := n.Items()
		if len(pieces) == 0 || len(pieces[0].Content()) == 0 {
			return fact{} // it may come out empty
		}
		return fact{ifFalse: impossible}
	case n.IsTrue():
		return fact{ifFalse: impossible, boolean: true}
	case n.Is(syntax.Boolean):
		return fact{ifTrue: impossible, boolean: true}
	case n.Is(syntax.Null), len(n.Content()) == 0:
		return fact{ifTrue: impossible}
	}
	return fact{ifFalse: impossible, value: w.rule.values[string(n.Content())]}
}

func (w *walker) variable(name *syntax.Node) fact {
	w.use(name)
	return w.withMeaning(w.locals[string(name.Text())].usedAt(name), name, nil)
}

// member returns the fact of "owner.name".
func (w *walker) member(n *syntax.Node) fact {
	owner := w.expression(n.Left)
	name := n.Right
	w.use(name)
	f := fact{chooser: owner.chooser}
	switch {
	case n.Parent.Callee() == name: // a method, as in kind.lower() or env_locked.get()
		f = fact{flag: owner.flag, copied: owner.copied, subject: owner.subject}
	case owner.flag != nil && w.is(n.Left.Name(), roleFlag): // as in env_locked.value
		f.flag = owner.flag
		f.copied = owner.copied
	}
	if owner.subject != 0 { // an enumeration's member, as in WorkspaceType.CLONED
		f.value |= w.rule.values[strings.ToLower(string(name.Text()))]
	}
	return w.withMeaning(f, name, n.Left)
}

// withMeaning adds to a fact what a name means to the rule. The owner is
// what the name is a member of, or nil.
func (w *walker) withMeaning(f fact, name, owner *syntax.Node) fact {
	meaning := w.meaning(name)
	f.subject |= meaning.subject
	f.value |= meaning.constant
	if f.value != 0 {
		f.subject = 0
	}
	if meaning.role&roleTest != 0 {
		f.ifTrue = proven
	}
	if meaning.role&roleFlag != 0 {
		f.flag = name
		if w.isSource(owner) {
			f.copied = name
		}
	}
	return f
}

// bracketed returns the fact of a call, a subscript, or a literal with items.
func (w *walker) bracketed(n *syntax.Node) fact {
	var f fact
	if n.Left != nil {
		left := w.expression(n.Left)
		f = fact{flag: left.flag, copied: left.copied, chooser: left.chooser, subject: left.subject}
	}
	items := n.Items()
	facts := w.items(n)
	callee := n.Callee()
	if w.is(callee, roleTest) {
		return fact{ifTrue: proven}
	}
	for i, item := range items {
		if w.is(callee, roleCall) {
			w.decides(facts[i])
		}
		if item.Is(syntax.Entry) || n.Is(syntax.Mapping, syntax.Composite) {
			continue
		}
		f.chooser = cmp.Or(f.chooser, w.deciderInCondition(facts[i]))
		f.subject |= facts[i].subject
		if item.Is(syntax.Literal) { // a look-up by key
			f.subject |= w.meaning(item).subject
		}
	}
	switch {
	case len(items) == 0:
	case n.Left == nil && len(items) == 1 && !items[0].Is(syntax.Entry): // as for a comprehension
		f.chooser = cmp.Or(f.chooser, facts[0].chooser)
	case callee.IsNamed("filter", "find"):
		f.chooser = facts[0].decider()
	case callee.IsNamed("bool", "Boolean"):
		return facts[0]
	case callee.IsNamed("any", "all", "some", "every"):
		f.flag = facts[0].decider()
	case callee.IsNamed("getattr") && len(items) > 1 && w.isKey(items[1], roleFlag):
		f.flag = items[1]
		if w.is(items[0].LastIdentifier(), roleFrom) {
			f.copied = f.flag
		}
	}
	return f
}

// items walks the items of a call or a literal, and reports those that copy the flag into it.
func (w *walker) items(n *syntax.Node) []fact {
	facts := make([]fact, len(n.Items()))
	for i, item := range n.Items() {
		facts[i] = w.expression(item)
	}
	if slices.ContainsFunc(facts, func(f fact) bool { return f.copied != nil }) {
		receiver := w.receiver(n)
		for _, f := range facts {
			w.reportCopy(f, receiver)
		}
	}
	return facts
}
