package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// UnitAt returns the bytes that a comment is about, given a byte of the code next
// to it. They are the same code however a formatter has wrapped it.
//
// Between the brackets of a call or a literal, that is the argument, element or
// field. Otherwise it is the statement, without any body: of an if, its condition,
// and of a call, all but the bodies of the functions that it is given.
func UnitAt(file *rules.File, code, comment int) []markdown.Range {
	w := windowAt(file, code)
	token := w.At(code)
	if token < 0 {
		return nil
	}
	if w.Language == YAML {
		return yamlFieldAt(w.nodeAt(token))
	}
	st := w.statementAt(token)
	if st.isLiteral && token < st.head {
		st = st.Parent
	}
	if st.Parent == nil || token >= st.head {
		return nil // such as the brace that closes a block
	}
	first, end := w.itemAround(token, comment, st)
	return w.withoutBodies(first, end, st)
}

// itemAround returns the tokens between two commas that hold a token, in the
// innermost brackets that hold a comment too. With no such brackets it returns
// the statement's own tokens.
func (w *Window) itemAround(token, comment int, st *Statement) (first, end int) {
	if w.Is(token, ",", ";") && token > st.first {
		token-- // it belongs to the item before it
	}
	open := w.Enclosing(token)
	for open >= st.first && !w.holds(open, comment) {
		token = open
		open = w.Enclosing(open)
	}
	if open < st.first {
		return st.first, st.head
	}
	divides := func(i int) bool { return w.Is(i, ",") || w.separates(i) }
	closing := w.Pair(token)
	first = token
	if closing >= 0 {
		first = min(token, closing)
	}
	for first > open+1 && !divides(first-1) {
		first--
		if w.Pair(first) >= 0 {
			first = w.Pair(first)
		}
	}
	end = first
	for end < w.Pair(open) && !divides(end) {
		end = w.Skip(end)
	}
	return first, end
}

// holds reports whether a byte lies between an opening bracket and its closing one.
func (w *Window) holds(open, offset int) bool {
	return int(w.Token(open).Start) < offset && offset < int(w.Token(w.Pair(open)).Start)
}

// withoutBodies returns the bytes of some of a statement's tokens, without the blocks among them.
func (w *Window) withoutBodies(first, end int, st *Statement) []markdown.Range {
	if first >= end {
		return nil
	}
	var ranges []markdown.Range
	start := int(w.Token(first).Start)
	for i := first; i < end; i++ {
		if w.Pair(i) > i && w.opensInnerBlock(i, st) {
			ranges = append(ranges, markdown.Range{Start: start, End: int(w.Token(i).End)})
			i = w.Pair(i)
			start = int(w.Token(i).Start)
		}
	}
	return append(ranges, markdown.Range{Start: start, End: max(start, int(w.Token(end-1).End))})
}

// opensInnerBlock reports whether a bracket starts the body of a function literal, or a
// block with a declaration on each line, such as Go's "const (".
func (w *Window) opensInnerBlock(open int, st *Statement) bool {
	_, isClosure := slices.BinarySearchFunc(st.closures, open, func(closure *Statement, open int) int {
		return closure.head - open
	})
	if isClosure {
		return true
	}
	last := w.Pair(open) - 1
	for i := open + 1; i < last; i = w.Skip(i) {
		if w.Kind(i) == Newline {
			return true
		}
	}
	return false
}

// yamlFieldAt returns the entry or the item that a node is part of. Of an entry
// whose value is a block of further entries or items, it returns nothing.
func yamlFieldAt(node *Node) []markdown.Range {
	for node != nil && !node.Is(Entry) && !node.Parent.Is(List) {
		node = node.Parent
	}
	if node == nil {
		return nil
	}
	value := node
	if node.Is(Entry) {
		value = node.Right
	}
	inBrackets := len(value.Text()) > 0 && (value.Text()[0] == '[' || value.Text()[0] == '{')
	if value.Is(Mapping, List) && !inBrackets {
		return nil
	}
	return []markdown.Range{{Start: node.Start, End: node.End}}
}
