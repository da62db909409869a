package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// Name returns the name or the key that a path ends in, or nil. It is c for each of c, a.b.c and a["c"].
func (n *Node) Name() *Node {
	switch {
	case n.Is(Identifier, Literal, Symbol):
		return n
	case n.Is(Member):
		return n.Right
	case n.Is(Index) && len(n.Items()) == 1 && n.Items()[0].Is(Literal, Symbol):
		return n.Items()[0]
	}
	return nil
}

// LastIdentifier returns the identifier that a path ends in, but for its calls
// and subscripts, or nil. It is b for a.b[key], and for the type []a.b.
func (n *Node) LastIdentifier() *Node {
	for {
		switch {
		case n.Is(Identifier):
			return n
		case n.Is(Member, Unary):
			n = n.Right
		case n.Is(Call, Index, Group):
			n = n.Left
		case n.Is(Type) && len(n.Items()) > 0:
			n = n.Items()[len(n.Items())-1]
		default:
			return nil
		}
	}
}

// Callee returns the name of the function that a Call calls, or nil.
func (n *Node) Callee() *Node {
	if !n.Is(Call) {
		return nil
	}
	function := n.Left
	if function.Is(Index) && function.bracket == '<' {
		function = function.Left
	}
	if !function.Is(Identifier, Member) {
		return nil
	}
	return function.Name()
}

// path is the reverse of [Node.Name]: it returns the whole path that ends in a name or a key.
func (n *Node) path() *Node {
	isSubscript := n.Parent.Is(Index) && n.Parent.Left != n && n.Parent.Name() == n
	if isSubscript || n.isRightOf(Member) {
		return n.Parent
	}
	return n
}

// IsVariable reports whether a node is an identifier that stands alone: no member, owner of one or callee.
func (n *Node) IsVariable() bool {
	return n.Is(Identifier) && !n.Parent.Is(Member) && !n.isLeftOf(Call)
}

// LooksLikeType reports whether a name starts with a capital, in a language where that marks a class.
// In Go it says only that the name is exported.
func (n *Node) LooksLikeType() bool {
	return lexicon.StartsUpper(bytes.TrimLeft(n.Text(), "_")) && n.language() != Go
}

// Reading returns the expression that gives the value of a name or a key: a
// path that ends in it, a call of that, or a look-up such as m.get("key"). It
// returns nil for any other string.
func (n *Node) Reading() *Node {
	path := n.path()
	switch {
	case n.Is(Identifier) && path.isLeftOf(Call):
		return path.Parent
	case n.Is(Identifier), path != n:
		return path
	case n.isArgument(0, "get", "Get", "pop", "fetch", "getenv", "Getenv", "getString", "GetString"),
		n.isArgument(1, "getattr"):
		return n.Parent
	}
	return nil
}

// isArgument reports whether a node stands at a position in a call of one of the functions.
func (n *Node) isArgument(position int, functions ...string) bool {
	return n.Parent.Callee().IsNamed(functions...) && n.position() == position
}

// conversions are the methods that change only the type of a string.
var conversions = []string{"to_string", "to_owned", "into", "as_str", "as_ref", "c_str", "freeze", "to_s"}

// wrapped returns the expression whose value a node hands on unchanged, or nil.
// Such a node is a pair of parentheses, a cast, or a conversion like "x".to_string().
func (n *Node) wrapped() *Node {
	switch {
	case n.Is(Group, Cast):
		return n.Left
	case n.Is(Unary) && n.Op == Pass:
		return n.Right
	case n.Is(Sequence) && n.Parent.Is(Group) && len(n.Items()) == 1:
		return n.Items()[0]
	case n.Is(Call) && n.Left.Is(Member):
		return n.Left.wrapped()
	case n.Is(Member) && n.Right.IsNamed(conversions...):
		return n.Left
	}
	return nil
}

// Unwrap returns an expression without the parentheses, casts and conversions around it.
func (n *Node) Unwrap() *Node {
	for inner := n.wrapped(); inner != nil; inner = n.wrapped() {
		n = inner
	}
	return n
}

// Outcomes returns what an expression may come to as a whole: itself, the
// branches of a conditional, or both sides of a fallback such as "a or b".
func (n *Node) Outcomes() []*Node {
	n = n.Unwrap()
	switch {
	case n.Is(Conditional), n.Is(Binary) && n.Op == Or:
		return append(n.Left.Outcomes(), n.Right.Outcomes()...)
	case n.Is(Assign) && n.Op != Other:
		return n.Right.Outcomes()
	}
	return []*Node{n}
}
