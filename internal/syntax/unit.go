package syntax

import (
	"bytes"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// UnitAt returns the bytes that a comment is about, given a byte of the code next
// to it. They are the same code however a formatter has wrapped it.
//
// Between the brackets of a call or a literal, that is the argument, element or
// field. Otherwise it is the statement, without any body: of an if, its condition,
// and of a call, all but the bodies of the functions that it is given. In markup it is the tag.
func UnitAt(file *rules.File, code, comment int) []markdown.Range {
	w := windowAt(file, code)
	token := w.At(code)
	if token < 0 {
		return nil
	}
	if w.startsTag(token) {
		return []markdown.Range{tagAt(file.Text, code)}
	}
	if w.Language == YAML {
		return yamlFieldAt(w.nodeAt(token))
	}
	if w.Is(token, ";") && token > 0 {
		token-- // It ends a statement, and is part of none.
	}
	st := w.statementAt(token)
	if w.Is(st.head, "{") && st.head > st.first && (token == st.head || token == w.Pair(st.head)) {
		token = st.head - 1 // The braces of a block stand for its header.
	}
	if st.isLiteral && token < st.head {
		st = st.Parent
	}
	if st.Parent == nil || token >= st.head {
		return nil
	}
	first, end := w.itemAround(token, comment, st)
	return w.withoutBodies(first, end, st)
}

// itemAround returns the tokens between two commas that hold a token, in the
// innermost brackets that hold a comment too. With no such brackets it returns
// the statement's own tokens.
func (w *window) itemAround(token, comment int, st *Statement) (first, end int) {
	if w.Is(token, ",", ";") && token > st.first {
		token-- // it belongs to the item before it
	}
	open := w.Enclosing(token)
	for open >= st.first && !w.holds(open, comment) {
		token = open
		open = w.Enclosing(open)
	}
	if w.isInElement(token, open, comment) {
		if w.Is(token+1, "=") {
			return token, w.Skip(token + 2) // an attribute
		}
		return token, token
	}
	if open < st.first {
		return st.first, st.head
	}
	inStyleRule := only(CSS, SCSS).has(w.Language) && w.Is(open, "{") // Its commas are within one value.
	divides := func(i int) bool { return (w.Is(i, ",") && !inStyleRule) || w.separates(i) }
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

// isInElement reports whether a token and a comment lie in a JSX element that starts after a bracket.
func (w *window) isInElement(token, open, comment int) bool {
	for node := w.nodeAt(token); node != nil; node = node.Parent {
		if node.Is(Element) && node.Start < comment && comment < node.End {
			return open < 0 || int(w.Token(open).Start) < node.Start
		}
	}
	return false
}

// startsTag reports whether a token is the "<" of a tag, in JSX or in a page, where it ends a statement.
func (w *window) startsTag(token int) bool {
	return string(w.Text(token)) == "<" && (w.Token(token).Is(Tag) || w.Kind(token) == newlineToken)
}

// tagAt returns the tag that starts at an offset. If its element holds text
// and no other tag, it returns all of that, since a formatter may put the text on a line of its own.
func tagAt(text []byte, start int) markdown.Range {
	const longest = 4096
	text = text[:min(len(text), start+longest)]
	end := start
	depth := 0
	for ; end < len(text) && (text[end] != '>' || depth > 0); end++ {
		switch b := text[end]; {
		case b == '{':
			depth++
		case b == '}':
			depth--
		case depth == 0 && (b == '"' || b == '\''):
			end += bytes.IndexByte(text[end+1:], b) + 1
		}
	}
	if end == len(text) {
		return markdown.Range{Start: start, End: start + 1}
	}
	end++
	content, rest, _ := bytes.Cut(text[end:], []byte("<"))
	holdsCode := lexicon.StartsWith(text[start:], "<script", "<style", "<pre")
	if text[end-2] != '/' && !holdsCode && bytes.HasPrefix(rest, []byte("/")) {
		end += len(bytes.TrimRight(content, " \t\r\n"))
	}
	return markdown.Range{Start: start, End: end}
}

// holds reports whether a byte lies between an opening bracket and its closing one.
func (w *window) holds(open, offset int) bool {
	return int(w.Token(open).Start) < offset && offset < int(w.Token(w.Pair(open)).Start)
}

// withoutBodies returns the bytes of some of a statement's tokens, without the blocks among them.
func (w *window) withoutBodies(first, end int, st *Statement) []markdown.Range {
	if first >= end {
		return nil
	}
	var ranges []markdown.Range
	start := int(w.Token(first).Start)
	for i := first; i < end; i++ {
		if (w.Language == Ruby && w.Is(i, "do")) || (w.Language == Lua && w.Is(i, "function")) {
			end = i + 1 // The body that follows has no brackets around it.
		}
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
func (w *window) opensInnerBlock(open int, st *Statement) bool {
	_, isClosure := slices.BinarySearchFunc(st.closures, open, func(closure *Statement, open int) int {
		return closure.head - open
	})
	if isClosure || (w.Is(open, "{") && w.followsHeader(open, st)) {
		return true
	}
	last := w.Pair(open) - 1
	for i := open + 1; i < last; i = w.Skip(i) {
		if w.separates(i) {
			return true
		}
	}
	return false
}

// followsHeader tells a brace such as that of "enum Size {" or "items.forEach {" from that of a literal.
func (w *window) followsHeader(brace int, st *Statement) bool {
	before := brace - 1
	switch {
	case w.Token(brace).Is(Part), w.Language == Python, brace == st.first:
		return false
	case only(CSS, SCSS, Kotlin).has(w.Language), w.Is(before, ")"), w.Language == Rust && w.Is(before, "|", "||"):
		return true
	case w.forms().composites:
		for i := before; i >= max(st.first, brace-maxSignature) && !w.Is(i, "{", "}", "="); i-- {
			if w.Is(i, "struct", "enum", "union", "interface") || w.isMatchKeyword(i) {
				return true
			}
		}
		return false
	}
	leadsToLiteral := w.Is(before, "return", "yield", "import", "export", "default", "type", "const", "let", "var")
	return (w.Kind(before) == nameToken || w.Kind(before) == stringToken) && !leadsToLiteral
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
