package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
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
	value := string(n.Content())
	isRival := w.rule.rival != "" && w.rule.rivals[squeezed(value)]
	return fact{ifFalse: impossible, value: w.rule.values[value], fixed: true, isRival: isRival}
}

func (w *walker) variable(name *syntax.Node) fact {
	w.use(name)
	local, ok := w.locals[string(name.Text())]
	if !ok && isConstantName(name) {
		value := w.definitions.constant(name)
		if value.Is(syntax.Literal) {
			local = w.constant(value)
		}
		if lexicon.StartsWith(name.Text(), "Err") { // Go's errors, which are never nil
			local.ifFalse = impossible
		}
	}
	return w.withMeaning(local.usedAt(name), name, nil)
}

// member returns the fact of "owner.name".
func (w *walker) member(n *syntax.Node) fact {
	owner := w.expression(n.Left)
	name := n.Right
	w.use(name)
	f := fact{chooser: owner.chooser}
	switch {
	case n.Parent.Callee() == name: // a method, as in kind.lower() or env_locked.get()
		f = fact{flag: owner.flag, copied: owner.copied, subject: owner.subject, value: owner.value}
		if name.IsNamed("map") { // what the flag has picked out stays so
			f.chooser = owner.chooser
		}
	case name.IsNamed("value", "name") && (owner.fixed || owner.subject != 0): // as in Status.PAID.value
		return owner
	case owner.flag != nil && w.is(n.Left.Name(), roleFlag): // as in env_locked.value
		f.flag = owner.flag
		f.copied = owner.copied
	}
	if owner.subject != 0 { // an enumeration's member, as in WorkspaceType.CLONED
		f.value |= w.rule.members[squeezed(string(name.Text()))]
	}
	if n.Left.IsNamed("self", "this") && n.Parent.Callee() != name { // perhaps a property
		f.ifTrue = w.helperNamed(name).result.ifTrue
	}
	f.filtered = owner.filtered
	return w.withMeaning(f, name, n.Left)
}

// withMeaning adds to a fact what a name means to the rule. The owner is
// what the name is a member of, or nil.
func (w *walker) withMeaning(f fact, name, owner *syntax.Node) fact {
	meaning := w.meaning(name)
	f.subject |= meaning.subject
	f.value |= meaning.constant
	if isConstantName(name) {
		f = w.asConstant(f, name)
	}
	if meaning.constant != 0 || meaning.role&roleRival != 0 {
		f.fixed = true
		f.isRival = meaning.role&roleRival != 0
	}
	if f.value != 0 {
		f.subject = 0
	}
	if meaning.role&roleTest != 0 {
		f.ifTrue = proven
		f.rival = theTest.rival
	}
	if meaning.role&roleFlag != 0 {
		f.flag = name
		if w.isSource(owner) {
			f.copied = name
		}
	}
	return f
}

// isConstantName reports whether a name starts with a capital, as those of constants do.
func isConstantName(name *syntax.Node) bool { return lexicon.StartsUpper(name.Text()) }

// asConstant adds to a fact that a name may stand for the value that it ends in, as
// StatusPaid, Status_PAID and PAID do, and as NotPaid does not.
func (w *walker) asConstant(f fact, name *syntax.Node) fact {
	words := phrase.Split(string(name.Text()))
	for i := range words {
		if i > 0 && lexicon.Among(strings.ToLower(words[i-1]), "not non un no is has partially partly half pre super") {
			continue
		}
		ending := squeezed(strings.Join(words[i:], ""))
		f.value |= w.rule.members[ending]
		f.isRival = f.isRival || w.rule.rivals[ending]
	}
	// In Go a field has a capital too, so a name that ends as the subject does is the subject.
	f.fixed = f.value != 0 || w.ending(name).subject == 0
	return f
}

// squeezed returns the words of a name or a value in small letters, with nothing between them.
func squeezed(text string) string { return strings.ToLower(strings.Join(phrase.Split(text), "")) }

// bracketed returns the fact of a call, a subscript, or a literal with items.
func (w *walker) bracketed(n *syntax.Node) fact {
	var left fact
	if n.Left != nil {
		left = w.callee(n)
	}
	f := fact{flag: left.flag, copied: left.copied, chooser: left.chooser, subject: left.subject}
	items := n.Items()
	facts := w.items(n, left.filtered)
	w.decidesCall(n, facts)
	if tested, ok := w.testingCall(n, left, facts); ok {
		return tested
	}
	f.filtered = left.filtered || w.filters(n, facts)
	f.isPattern = n.Statement.Keyword == "case" && slices.ContainsFunc(facts, isFiltered)
	for i, item := range items {
		if item.Is(syntax.Entry) || n.Is(syntax.Mapping, syntax.Composite) {
			continue
		}
		f.chooser = cmp.Or(f.chooser, w.deciderInCondition(facts[i]))
		f.subject |= facts[i].subject
		if item.Is(syntax.Literal) { // a look-up by key
			f.subject |= w.meaning(item).subject
		}
	}
	callee := n.Callee()
	collection, key, _ := n.Lookup()
	switch {
	case w.isKey(key, roleFlag):
		f.flag = key
		if w.isSource(collection) {
			f.copied = key
		}
	case len(items) == 0:
		f.value = left.value // as in Status.PAID.String()
	case n.Left == nil && len(items) == 1 && !items[0].Is(syntax.Entry): // as for a comprehension
		f.chooser = cmp.Or(f.chooser, facts[0].chooser)
	case callee.IsNamed("filter", "find", "set", "list", "Set"):
		f.chooser = facts[0].decider()
	case callee.IsNamed("bool", "Boolean"), callee.IsNamed("str", "string", "String") && facts[0].fixed:
		return facts[0]
	case callee.IsNamed("any", "all", "some", "every"):
		f.flag = facts[0].decider()
		f.ifTrue = facts[0].ifTrue
	}
	return f
}

// items walks the items of a call or a literal, and reports those that copy the flag into it.
// The test holds in what is passed to a method of a filtered collection, as in paid.forEach(ship).
func (w *walker) items(n *syntax.Node, ofFiltered bool) []fact {
	facts := make([]fact, len(n.Items()))
	given := unproven
	if ofFiltered {
		given = proven
	}
	for i, item := range n.Items() {
		facts[i] = w.given(given, item)
	}
	if slices.ContainsFunc(facts, func(f fact) bool { return f.copied != nil }) {
		receiver := w.receiver(n)
		for _, f := range facts {
			w.reportCopy(f, receiver)
		}
	}
	return facts
}
