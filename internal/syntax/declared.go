package syntax

import "slices"

// This file finds the values that a declaration gives a name, other than by assigning them.

// DeclaredValues returns the values that a name's declaration lists or defaults to. They
// stand in its type, in the enumeration that it names, or among the options of a field:
//
//	size: Literal["s", "m"]
//	enum Size { Small = "s" }
//	size = Column(String, default="s")
func (n *Node) DeclaredValues() []*Node {
	if n.path().isLeftOf(Typed) {
		values := n.path().Parent.Right.typeLiterals(false)
		if assignment, ok := n.Assignment(); ok {
			values = append(values, assignment.Value.fieldOptions()...)
		}
		return values
	}
	assignment, ok := n.Assignment()
	if !ok {
		return n.enumerated()
	}
	value := assignment.Value.Unwrap()
	if value.Is(Missing) { // TypeScript's "type A = | x | y"
		value = value.Parent.nextItem()
	}
	if assignment.Unpacked || value == nil {
		return nil
	}
	if value.Is(Binary, Index) {
		return value.typeLiterals(false)
	}
	return value.fieldOptions()
}

func (n *Node) nextItem() *Node {
	next := n.position() + 1
	if next == 0 || next == len(n.Parent.Items()) {
		return nil
	}
	return n.Parent.Items()[next]
}

// typeLiterals returns the strings that a type allows. In Python one that stands
// outside Literal[...] is the name of a type.
func (n *Node) typeLiterals(inUnion bool) []*Node {
	var parts []*Node
	switch {
	case n.Is(Literal) && inUnion && n.language() == JavaScript:
		return []*Node{n}
	case n.Is(Index) && n.Left.Name().IsNamed("Literal"):
		return n.Items()
	case n.Is(Type), n.Is(Index) && n.Left.Name().IsNamed("Optional", "Mapped", "Annotated", "Final", "Union"):
		parts = n.Items()
	case n.Is(Binary) && n.Op == Union:
		parts = []*Node{n.Left, n.Right}
	}
	var literals []*Node
	for _, part := range parts {
		literals = append(literals, part.typeLiterals(n.Is(Binary))...)
	}
	return literals
}

// fieldOptions returns the default and the choices in what defines a field: a call such as
// CharField(default="s") or z.enum(["s"]).default("s"), or a mapping such as {enum: ["s"]}.
func (n *Node) fieldOptions() []*Node {
	var values []*Node
	for ; n.Is(Call, Mapping, Member); n = n.Left {
		callee := n.Callee()
		isLookup := callee.IsNamed("get", "getenv", "getOrDefault") && len(n.Items()) == 2
		switch {
		case isLookup && n.Items()[0].Is(Literal) && !n.Parent.Is(Member):
			values = append(values, n.Items()[1])
		case callee.IsNamed("enum", "Enum", "oneOf", "valid", "default"):
			for _, item := range n.Items() {
				values = append(values, item.choices()...)
			}
		}
		for _, item := range n.Items() {
			switch {
			case item.Callee().IsNamed("Enum"):
				values = append(values, item.fieldOptions()...)
			case item.Is(Entry) && slices.Contains(optionsWithValues, string(item.Left.Content())):
				values = append(values, item.Right.choices()...)
			}
		}
	}
	return values
}

var optionsWithValues = []string{"default", "server_default", "defaultValue", "enum", "choices"}

// choices returns the elements of a list, or else the node alone. Of a pair
// such as ("s", "Small") it takes the first, since the second is a label.
func (n *Node) choices() []*Node {
	elements, ok := n.Elements()
	if !ok {
		return n.Outcomes()
	}
	var values []*Node
	for _, element := range elements {
		if element.Is(List) && len(element.Items()) == 2 {
			element = element.Items()[0]
		}
		values = append(values, element)
	}
	return values
}

// enumerated returns the values of the members of the enumeration that a name declares.
func (n *Node) enumerated() []*Node {
	var members []*Node
	switch {
	case n.Parent.Is(Sequence) && n.window().Is(int(n.from)-1, "enum") && n.nextItem().Is(Mapping):
		members = n.nextItem().Items()
	case n.Statement.Keyword == "class" && n.isLeftOf(Call) && slices.ContainsFunc(n.Parent.Items(), isEnumBase):
		for _, st := range n.Statement.Body {
			members = append(members, st.Expression())
		}
	}
	var values []*Node
	for _, member := range members {
		if member.Is(Assign) {
			values = append(values, member.Right.Listed()[0])
		}
	}
	return values
}

func isEnumBase(base *Node) bool { return base.Name().IsNamed("Enum", "StrEnum", "TextChoices") }
