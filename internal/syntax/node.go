package syntax

import (
	"iter"
	"slices"
	"sort"

	"github.com/driftvet/driftvet/rules"
)

// A Form is the shape of a [Node]. The same forms serve every language.
type Form uint8

// The forms, each with an example that shows where its parts are.
const (
	Missing    Form = iota // stands where half-written code lacks an operand
	Identifier             // also a keyword that the parser has no use for
	Literal                // a whole string, a key of a data file, a YAML scalar or a shell's bare word
	Fragment               // the text around the interpolations of a Template
	Symbol                 // :name
	Numeral                // 1
	Boolean                // true or false
	Null                   // None, nil, null or undefined

	Template  // f"Items{Items}"
	Member    // Left.Right
	Index     // Left[Items], or Left<Items>
	Call      // Left(Items)
	Composite // Left{Items}
	Group     // (Left)
	List      // [Items], (Items), Items with only commas between them, or a YAML sequence
	Mapping   // {Items}, or a YAML mapping

	Entry  // Left: Right in a mapping, or a named argument
	Assign // Left = Right; Op is what "||=" or "+=" combines them with
	Typed  // Left: Right, where Right is a Type
	Type   // Items
	Cast   // Left as Right

	Unary         // Op Right
	Binary        // Left Op Right
	Conditional   // Test ? Left : Right, or Left if Test else Right
	Comprehension // Left followed by Items, which are Iterations and conditions
	Iteration     // for Left in Right
	Function      // a function literal; Left is its signature, and then comes Right or Body
	Switch        // match Left {Items}, where each item is an Entry of labels and a result
	Element       // <Items>, in JSX
	Sequence      // Items that follow each other in no way that the parser knows
)

// A Node is an expression, or a part of one, from byte Start up to End. The
// parts that its form names are never nil, and the others always are.
type Node struct {
	Form       Form
	Op         Op
	Start, End int

	Left, Test, Right *Node
	Body              *Statement // of a Function that has braces

	Parent    *Node // nil for one of the [Statement.Parts]
	Statement *Statement

	// The items are parsed from the tokens in from..to by readItems when they are first asked for.
	// For a name or a string, from is its token.
	items     []*Node
	readItems func(*parser, *Node) []*Node
	from, to  int32

	height      uint8 // of the tree below it, not counting what is inside brackets
	bracket     byte  // the one that opens its items, if any
	inSignature bool  // it is part of a function's header
}

// NodeAt returns the innermost node at a byte offset, such as a name or a
// string. It returns nil between tokens, which includes comments and prose.
func NodeAt(file *rules.File, offset int) *Node {
	w := windowAt(file, offset)
	token := w.At(offset)
	if token < 0 {
		return nil
	}
	return w.nodeAt(token)
}

func (w *window) nodeAt(token int) *Node {
	statement := w.statementAt(token)
	if statement.isLiteral {
		statement = statement.Parent
	}
	offset := int(w.Tokens[token].Start)
	var found *Node
	for inner := nodeHolding(statement.Parts(), offset); inner != nil; inner = found.childAt(offset) {
		found = inner
	}
	isLeaf := found != nil && found.isLeaf()
	if isLeaf || (w.Kind(token) != nameToken && w.Kind(token) != stringToken) {
		return found
	}
	// The parser passes over keywords and modifiers, which have no node until one is asked for.
	word := statement.parser(token, token+1).leaf()
	word.Parent = found
	return word
}

func (n *Node) childAt(offset int) *Node {
	for _, child := range [...]*Node{n.Left, n.Test, n.Right} {
		if child != nil && child.Start <= offset && offset < child.End {
			return child
		}
	}
	return nodeHolding(n.Items(), offset)
}

func nodeHolding(nodes []*Node, offset int) *Node {
	i := firstEndingAfter(nodes, offset)
	if i < len(nodes) && nodes[i].Start <= offset {
		return nodes[i]
	}
	return nil
}

func firstEndingAfter(nodes []*Node, offset int) int {
	return sort.Search(len(nodes), func(i int) bool { return nodes[i].End > offset })
}

// Items returns the arguments, elements or entries of a node, in order.
func (n *Node) Items() []*Node {
	if n.readItems == nil {
		return n.items
	}
	read := n.readItems
	n.readItems = nil
	if n.depth() >= 2*maxDepth {
		read = (*parser).flatItems
	}
	p := n.Statement.parser(int(n.from), int(n.to))
	p.inSignature = n.inSignature
	n.setItems(read(p, n))
	return n.items
}

func (n *Node) setItems(items []*Node) {
	n.items = items
	for _, item := range items {
		item.Parent = n
	}
}

func (n *Node) depth() int {
	depth := 0
	for outer := n.Parent; outer != nil; outer = outer.Parent {
		depth++
	}
	return depth
}

// Children yields the parts of a node, but for the Body of a function.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, child := range [...]*Node{n.Left, n.Test, n.Right} {
			if child != nil && !yield(child) {
				return
			}
		}
		for _, item := range n.Items() {
			if !yield(item) {
				return
			}
		}
	}
}

// Is reports whether a node has one of the forms. A nil node has none.
func (n *Node) Is(forms ...Form) bool { return n != nil && slices.Contains(forms, n.Form) }

func (n *Node) isLeaf() bool { return n.Form != Missing && n.Form < Template }

// IsNamed reports whether a node is an identifier that is spelled as one of the names.
func (n *Node) IsNamed(names ...string) bool {
	return n.Is(Identifier) && n.window().Is(int(n.from), names...)
}

// Text returns the node's source.
func (n *Node) Text() []byte { return n.window().text[n.Start:n.End] }

// ContentSpan returns the node's bounds without the quotes of a string, or the marks of a shell's "${name}".
func (n *Node) ContentSpan() (start, end int) {
	if !n.isLeaf() {
		return n.Start, n.End
	}
	w := n.window()
	start, end = w.Token(int(n.from)).Content()
	if n.Form == Identifier && w.Language == Shell {
		return trimExpansion(w.text, start, end)
	}
	return start, end
}

// Content returns the bytes of [Node.ContentSpan]. Escapes stay as written.
func (n *Node) Content() []byte {
	start, end := n.ContentSpan()
	return n.window().text[start:end]
}

func (n *Node) window() *window { return n.Statement.window }

func (n *Node) language() Language { return n.window().Language }

// isLeftOf reports whether a node is the Left of a parent with one of the forms. A nil node is not.
func (n *Node) isLeftOf(forms ...Form) bool {
	return n != nil && n.Parent.Is(forms...) && n.Parent.Left == n
}

// isRightOf reports whether a node is the Right of a parent with one of the forms.
func (n *Node) isRightOf(forms ...Form) bool { return n.Parent.Is(forms...) && n.Parent.Right == n }

// position returns the index of a node among its parent's items, or -1.
func (n *Node) position() int {
	if n.Parent == nil {
		return -1
	}
	i := firstEndingAfter(n.Parent.items, n.Start)
	if i < len(n.Parent.items) && n.Parent.items[i] == n {
		return i
	}
	return -1
}
