package syntax

import "bytes"

// yamlDocuments parses a range of YAML, whose block mappings and sequences get the forms of their flow twins.
func (p *parser) yamlDocuments() *Node {
	first := p.at
	documents := p.repeat(func() *Node { return p.upTo(p.find("---", "..."), p.yamlValue) })
	return p.joined(first, documents)
}

// yamlValue parses the whole range as one value.
func (p *parser) yamlValue() *Node {
	for p.kind() == newlineToken || p.sees("!!str") || p.seesAnchor() {
		p.at++
	}
	first := p.at
	switch {
	case p.sees("-"):
		return p.deferred(List, p.end, (*parser).yamlItems)
	case p.kind() == stringToken && p.seesAhead(1, ":"):
		return p.deferred(Mapping, p.end, (*parser).yamlItems)
	}
	return p.joined(first, p.repeat(p.operand))
}

func (p *parser) seesAnchor() bool {
	return p.Language == YAML && p.kind() == nameToken && bytes.HasPrefix(p.Text(p.at), []byte("&"))
}

// yamlItems parses the entries of a block mapping, or the elements of a block sequence.
func (p *parser) yamlItems(*Node) []*Node {
	return p.repeat(func() *Node { return p.upTo(p.yamlItemEnd(), p.yamlItem) })
}

// yamlItemEnd returns the first token of the next line that is not indented past the parser's token.
func (p *parser) yamlItemEnd() int {
	start := int(p.Token(p.at).Start)
	before := p.text[bytes.LastIndexAny(p.text[:start], "\r\n")+1 : start]
	column := len(bytes.TrimPrefix(before, []byte("\uFEFF")))
	for i := p.Skip(p.at); i < p.end; i = p.Skip(i) {
		if p.Kind(i-1) != newlineToken {
			continue
		}
		// A sequence may stand in the column of the key that it belongs to.
		indent := p.indent(i)
		isValue := indent == column && p.Is(i, "-") && !p.sees("-")
		if indent <= column && !isValue {
			return i
		}
	}
	return p.end
}

func (p *parser) yamlItem() *Node {
	first := p.at
	if p.accept("-") {
		return p.yamlValue()
	}
	for p.kind() == nameToken { // the anchor or the tag of a key
		p.at++
	}
	if p.kind() != stringToken || !p.seesAhead(1, ":") {
		p.at = first
		return p.joined(first, p.repeat(p.operand))
	}
	key := p.leaf()
	p.at++
	return p.node(first, Node{Form: Entry, Left: key, Right: p.yamlValue()})
}
