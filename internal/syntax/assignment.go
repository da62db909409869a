package syntax

import (
	"math"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// An Assignment gives one target its value. "a, b = x, y" is two of them. So
// is "a = b = x", where both have the value x.
type Assignment struct {
	// Target is a path or a key, without the type that it may be declared with.
	Target *Node
	Value  *Node
	// Op is what combines the value with the old one, as Or does in "a ||= x".
	Op Op
	// Unpacked says that the target gets only a part of the value, as in "a, b = f()" or "for a in b".
	Unpacked bool
	// Key is the member of the value that is unpacked, as a is in "{a: b} = x". It may be nil.
	Key *Node
	// IsEntry says that the target is a key, a field in a literal, or the name of an argument.
	IsEntry bool
	// IsDefault says that the target is a parameter.
	IsDefault bool
}

// Assignments returns those of an Assign, an Entry or an Iteration. Of a chain it returns the first link.
func (n *Node) Assignments() []Assignment {
	if !n.Is(Assign, Entry, Iteration) {
		return nil
	}
	return n.Left.appendAssignments(nil, math.MaxInt)
}

// appendAssignments adds one for each target within a node, until it has looked at so many items of a list.
func (n *Node) appendAssignments(all []Assignment, most int) []Assignment {
	target := n.bareTarget()
	if !target.Is(List, Mapping) || n.isLeftOf(Entry) {
		if assignment, ok := assignmentAt(n, target); ok {
			return append(all, assignment)
		}
		return all
	}
	for i, item := range target.Items() {
		if max(i, len(all)) >= most {
			break
		}
		all = item.appendAssignments(all, most)
	}
	return all
}

// bareTarget returns what is assigned to, without all that a declaration or a pattern puts around it.
func (n *Node) bareTarget() *Node {
	for inner := n.innerTarget(); inner != nil; inner = n.innerTarget() {
		n = inner
	}
	return n
}

// innerTarget takes off one layer for bareTarget, or returns nil if there is none.
func (n *Node) innerTarget() *Node {
	switch n.Form {
	case Typed, Group:
		return n.Left
	case Assign: // a default, as in "[a = 1] = x"
		return n.Left
	case Composite: // C#'s "Name { get; } = x"
		return n.Left
	case Index: // C's "char name[] = x"
		if n.from == n.to || (n.Left.Is(Identifier) && n.window().Is(int(n.Left.from)-1, "char", "wchar_t")) {
			return n.Left
		}
	case Entry, Unary: // "{key: name} = x" and "*rest = x"
		return n.Right
	case Binary: // no operator after all, as in C's "char *name = x" and Ruby's "do |a| name = x"
		return n.Right
	}
	return nil
}

// Declarations returns the assignments to what is declared with the type that a name ends, as T is in "a: T = x".
func (n *Node) Declarations() []Assignment {
	declared := n.path().Parent
	endsType := declared.Is(Type) && declared.End == n.End
	if !endsType || !declared.isRightOf(Typed) || !declared.Parent.isLeftOf(Assign) {
		return nil
	}
	return declared.Parent.Parent.Assignments()
}

// Values returns the expressions that the target may get as a whole. They are
// the [Node.Outcomes] of its value, or the elements that a loop goes through.
func (a Assignment) Values() []*Node {
	switch {
	case a.Target.isLeftOf(Iteration):
		elements, _ := a.Value.Elements()
		return elements
	case a.Unpacked, a.Op == Other:
		return nil
	}
	return a.Value.Outcomes()
}

// Assignment returns the assignment whose target ends in a name or a key.
func (n *Node) Assignment() (assignment Assignment, ok bool) {
	if !n.Is(Identifier, Literal, Symbol) {
		return Assignment{}, false
	}
	target := n.path()
	return assignmentAt(target, target)
}

// assignmentAt climbs from a place among the targets up to the operator, and pairs the place with its value.
func assignmentAt(place, target *Node) (Assignment, bool) {
	parent := place.Parent
	switch {
	case place.isLeftOf(Entry):
		return Assignment{Target: target, Value: parent.Right, IsEntry: true}, parent.namesItsKey()
	case place.isLeftOf(Iteration):
		return Assignment{Target: target, Value: parent.Right, Unpacked: true}, true
	case place.isLeftOf(Assign):
		value := parent.Right
		for value.Is(Assign) && value.Op == NoOp {
			value = value.Right
		}
		return Assignment{Target: target, Value: value, Op: parent.Op, IsDefault: parent.inSignature}, true
	case parent.Is(List, Mapping):
		whole, ok := assignmentAt(parent, target)
		if !ok || whole.IsEntry {
			return Assignment{}, false
		}
		return whole.partAt(place), true
	case parent != nil && parent.innerTarget() == place:
		whole, ok := assignmentAt(parent, target)
		return whole, ok && !whole.IsEntry
	}
	return Assignment{}, false
}

// partAt narrows the assignment to a list of targets down to one of them.
func (a Assignment) partAt(place *Node) Assignment {
	targets := place.Parent
	values := a.Value.Unwrap()
	pairs := !a.Unpacked && targets.Is(List) && values.Is(List) && len(values.Items()) == len(targets.Items())
	if pairs && place.Op != Spread && place.position() >= 0 {
		a.Value = values.Items()[place.position()]
		a.Unpacked = a.Value.Is(Comprehension) || a.Value.Op == Spread
		return a
	}
	a.Key = nil
	if targets.Is(Mapping) && !a.Unpacked {
		a.Key = place
		if place.Is(Entry, Assign) {
			a.Key = place.Left
		}
	}
	a.Unpacked = true
	return a
}

// namesItsKey reports whether the key of an Entry is the word that is written.
// Otherwise it is a variable, and the entry says nothing of what that holds.
func (n *Node) namesItsKey() bool {
	holder := n.Parent
	switch {
	case holder.Is(Switch), holder == nil && n.Statement.Keyword == "case":
		return false
	case n.Left.Is(Literal, Symbol), n.language().IsData():
		return true
	case !n.Left.Is(Identifier), n.window().Is(int(n.Left.from)+1, "to"):
		return false
	case holder.Is(Composite):
		return !holder.Left.Is(Type)
	}
	return !holder.Is(Mapping, Comprehension) || !n.window().forms().variableKeys
}

// IsAssigned reports whether code gives a value to a name or a key: by an
// assignment other than a parameter's default, or through a setter.
func (n *Node) IsAssigned() bool {
	if n == nil || n.inSignature {
		return false
	}
	if n.Is(Literal, Fragment) {
		inSetter := n.Parent.Callee().IsNamed("setattr", "set", "Set", "insert")
		return (inSetter && n.position() < len(n.Parent.Items())-1) || n.KeyUse() == WrittenKey
	}
	if n.Is(Identifier) && n.path().isLeftOf(Call) {
		return lexicon.StartsWith(n.Text(), "set", "Set")
	}
	_, ok := n.Assignment()
	return ok
}

// IsLocal reports whether a node is a variable that is being assigned to: no member, key, argument or parameter.
func (n *Node) IsLocal() bool {
	assignment, ok := n.Assignment()
	return ok && n.IsVariable() && !assignment.IsEntry && !assignment.IsDefault
}

// Receivers returns the names and keys that get the innermost value that a node
// is part of. That is the value of an assignment, an argument or an entry, or
// what a function returns, which the function's name is said to get.
func (n *Node) Receivers() []*Node {
	for value := n; value.Parent != nil; value = value.Parent {
		if value.isRightOf(Assign, Entry, Iteration) && !value.Parent.Parent.Is(Switch) {
			return value.Parent.receiversOf(n)
		}
	}
	name := n.Statement.Function().FunctionName()
	if n.Statement.Keyword == "return" && name != nil {
		return []*Node{name}
	}
	return nil
}

// maxReceivers bounds the targets that one value is followed to, which keeps "a, b, … = x, y, …" linear.
const maxReceivers = 200

// receiversOf returns those targets of an assignment, and of the chain that it ends, whose value holds a node.
func (n *Node) receiversOf(source *Node) []*Node {
	var names []*Node
	for link := n; ; link = link.Parent {
		for _, assignment := range link.Left.appendAssignments(nil, maxReceivers) {
			name := assignment.Target.Name()
			if name != nil && assignment.Value.Start <= source.Start && source.End <= assignment.Value.End {
				names = append(names, name)
			}
		}
		if !link.isRightOf(Assign) {
			return names
		}
	}
}
