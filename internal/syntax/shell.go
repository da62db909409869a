package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// shellCommand parses a range of a shell script, which is made of words rather than of expressions.
func (p *parser) shellCommand() *Node {
	first := p.at
	return p.joined(first, p.shellItems(nil))
}

func (p *parser) shellItems(*Node) []*Node { return p.repeat(p.shellItem) }

// shellItem parses "NAME=word", the "word = word" of a test, or else one word.
func (p *parser) shellItem() *Node {
	first := p.at
	if p.kind() == nameToken && p.seesAhead(1, "=", "+=") && p.touches(first) {
		name := p.word()
		op := p.operator(false).op
		p.at++
		value := p.missing()
		if p.touches(p.at - 1) {
			value = p.shellWord()
		}
		return p.node(first, Node{Form: Assign, Op: op, Left: name, Right: value})
	}
	left := p.shellWord()
	if left.Form == Missing || !p.sees("=", "==", "!=") || p.touches(p.at-1) != p.touches(p.at) {
		return left
	}
	op := Equal
	if p.sees("!=") {
		op = NotEqual
	}
	p.at++
	return p.node(first, Node{Form: Binary, Op: op, Left: left, Right: p.shellWord()})
}

// shellWord parses tokens that no space separates.
func (p *parser) shellWord() *Node {
	first := p.at
	var pieces []*Node
	for !p.done() && !p.separates(p.at) && !p.sees("&&", "||", "|", "&", ")", "==", "!=") {
		startsAssignment := p.at > first && p.kind() == nameToken && p.seesAhead(1, "=")
		if startsAssignment || (p.at > first && !p.touches(p.at-1)) {
			break
		}
		piece := p.shellPiece()
		if piece != nil {
			pieces = append(pieces, piece)
		}
	}
	if len(pieces) != 1 || !p.isWholeWord(first) {
		if p.at == first {
			return p.missing()
		}
		return p.node(first, Node{Form: Sequence, items: pieces})
	}
	return pieces[0]
}

// isWholeWord reports whether the tokens since first are one string, name or variable, with no mark around it.
func (p *parser) isWholeWord(first int) bool {
	if p.Is(first, "$") {
		first++
	}
	return p.Skip(first) == p.at
}

// shellPiece parses a part of a word. A variable is an Identifier and a bare word is a Literal. A mark gives nil.
func (p *parser) shellPiece() *Node {
	first := p.at
	isVariable := p.Is(first-1, "$") && p.touches(first-1)
	switch {
	case isVariable && p.opens("{") && p.Pair(first) == first+2 && p.kindAhead(1) == nameToken:
		p.at++
		name := p.word()
		p.at++
		return name
	case p.opens("(") || p.opens("[") || p.opens("{"):
		group := p.bracketed(first, Sequence, nil)
		group.readItems = (*parser).shellItems
		return group
	}
	piece := p.word()
	switch {
	case piece.Form == Missing:
		p.at++
		return nil
	case piece.Form == Identifier && !isVariable:
		piece.Form = Literal
	case piece.Form == Literal && quotedVariable().Match(piece.Text()):
		piece.Form = Identifier
	}
	return piece
}

var quotedVariable = lexicon.LazyRegexp(`^"\$(\w+|\{\w+\})"$`)

// trimExpansion returns the bounds of the name in "$name" or "${name}".
func trimExpansion(text []byte, start, end int) (nameStart, nameEnd int) {
	nameStart = end - len(bytes.TrimLeft(text[start:end], "${"))
	return nameStart, nameStart + len(bytes.TrimSuffix(text[nameStart:end], []byte("}")))
}
