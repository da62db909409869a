package engine

import "github.com/driftvet/driftvet/rules"

// Most terse findings differ from many others only in where they start. Until all files have been
// read, they are therefore kept packed, in a tenth of the memory.

// A packedList is what one rule found in one file.
type packedList struct {
	path     string
	findings []packedFinding
}

type packedFinding struct {
	said  *saying
	start packedPosition
}

// A saying is what a finding says, wherever it starts.
type saying struct {
	sayingKey
	rule, term, message, replacement string
	length                           packedPosition // from the start to the end
}

// A sayingKey is the part of a saying by which it is looked up.
type sayingKey struct {
	text string
	fix  *rules.Fix
	use  *rules.Rename
}

type packedPosition struct{ offset, line, column, byteColumn int32 }

// distance returns what must be added to one position to reach another.
func distance(from, to rules.Position) packedPosition {
	return packedPosition{
		offset:     int32(to.Offset - from.Offset),
		line:       int32(to.Line - from.Line),
		column:     int32(to.Column - from.Column),
		byteColumn: int32(to.ByteColumn - from.ByteColumn),
	}
}

func (p packedPosition) addTo(from rules.Position) rules.Position {
	return rules.Position{
		Offset:     from.Offset + int(p.offset),
		Line:       from.Line + int(p.line),
		Column:     from.Column + int(p.column),
		ByteColumn: from.ByteColumn + int(p.byteColumn),
	}
}

func sayingOf(f *rules.Finding) saying {
	return saying{
		sayingKey:   sayingKey{text: f.Text, fix: f.Fix, use: f.Rename},
		rule:        f.Rule,
		term:        f.Term,
		message:     f.Message,
		replacement: f.Replacement,
		length:      distance(f.Start, f.End),
	}
}

// unpack fills in a zero finding.
func (p *packedFinding) unpack(path string, f *rules.Finding) {
	f.Path = path
	f.Start = p.start.addTo(rules.Position{})
	f.End = p.said.length.addTo(f.Start)
	f.Rule = p.said.rule
	f.Text = p.said.text
	f.Term = p.said.term
	f.Message = p.said.message
	f.Replacement = p.said.replacement
	f.Fix = p.said.fix
	f.Rename = p.said.use
}

// A packer holds what one worker's findings may share.
type packer struct {
	known    map[sayingKey]*saying
	findings slab[packedFinding]
	sayings  slab[saying]
	spare    []rules.Finding
}

// A slab hands out values that lie side by side. Each one that stayed among the garbage would keep its page.
type slab[T any] []T

func (s *slab[T]) take(count int) []T {
	const atOnce = 512
	if count > atOnce/2 {
		return make([]T, count)
	}
	if len(*s) < count {
		*s = make([]T, atOnce)
	}
	taken := (*s)[:count:count]
	*s = (*s)[count:]
	return taken
}

// spareFindings returns memory for findings that are about to be packed.
func (p *packer) spareFindings() []rules.Finding {
	const enoughForMostFiles = 1 << 9
	if p.spare == nil {
		p.spare = make([]rules.Finding, 0, enoughForMostFiles)
	}
	return p.spare
}

// pack returns false for findings that hold more than a packed one can.
func (p *packer) pack(findings []rules.Finding) (packedList, bool) {
	list := packedList{path: findings[0].Path, findings: p.findings.take(len(findings))}
	for i := range findings {
		f := &findings[i]
		list.findings[i] = packedFinding{said: p.share(sayingOf(f)), start: distance(rules.Position{}, f.Start)}
		var again rules.Finding
		list.findings[i].unpack(list.path, &again)
		if again != *f {
			return packedList{}, false
		}
	}
	return list, true
}

// share returns a copy of a saying, and the same copy for one that has come lately.
func (p *packer) share(said saying) *saying {
	const mostKnown = 1 << 14 // Those that recur are soon known again.
	kept := p.known[said.sayingKey]
	if kept != nil && *kept == said {
		return kept
	}
	if p.known == nil {
		p.known = map[sayingKey]*saying{}
	} else if len(p.known) >= mostKnown {
		clear(p.known)
	}
	kept = &p.sayings.take(1)[0]
	*kept = said
	p.known[said.sayingKey] = kept
	return kept
}
