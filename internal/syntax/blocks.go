package syntax

import "bytes"

// yamlDocuments parses a range of YAML, whose block mappings and sequences get the forms of their flow twins.
func (p *parser) yamlDocuments() *Node {
	first := p.at
	documents := p.repeat(func() *Node { return p.upTo(p.find("---", "..."), p.yamlValue) })
	return p.joined(first, Sequence, documents)
}

// yamlValue parses the whole range as one value.
func (p *parser) yamlValue() *Node {
	for p.kind() == Newline || p.sees("!!str") || p.seesAnchor() {
		p.at++
	}
	first := p.at
	switch {
	case p.sees("-"):
		return p.deferred(List, p.end, (*parser).yamlItems)
	case p.kind() == String && p.seesAhead(1, ":"):
		return p.deferred(Mapping, p.end, (*parser).yamlItems)
	}
	return p.joined(first, Sequence, p.repeat(p.operand))
}

func (p *parser) seesAnchor() bool {
	return p.Language == YAML && p.kind() == Name && bytes.HasPrefix(p.Text(p.at), []byte("&"))
}

// yamlItems parses the entries of a block mapping, or the elements of a block sequence.
func (p *parser) yamlItems(block *Node) []*Node {
	column := block.Start - (bytes.LastIndexAny(p.text[:block.Start], "\r\n") + 1)
	if bytes.HasPrefix(p.text, []byte("\uFEFF")) && column == block.Start {
		column = max(0, column-len("\uFEFF"))
	}
	return p.repeat(func() *Node {
		end := p.Skip(p.at)
		for ; end < p.end; end = p.Skip(end) {
			// A sequence may stand in the column of the key that it belongs to.
			isValue := block.Form == Mapping && p.Is(end, "-")
			if p.Kind(end-1) == Newline && p.indent(end) <= column && !isValue {
				break
			}
		}
		return p.upTo(end, p.yamlItem)
	})
}

func (p *parser) yamlItem() *Node {
	first := p.at
	if p.accept("-") {
		return p.yamlValue()
	}
	for p.kind() == Name { // the anchor or the tag of a key
		p.at++
	}
	if p.kind() != String || !p.seesAhead(1, ":") {
		p.at = first
		return p.joined(first, Sequence, p.repeat(p.operand))
	}
	key := p.leaf()
	p.at++
	return p.node(first, Node{Form: Entry, Left: key, Right: p.yamlValue()})
}
