package engine

import (
	"runtime"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/rules"
)

// Most terse findings differ from many others only in where they are. Until all files have been
// read, they are therefore kept packed, in a fifth of the memory.

// A packedList is what one rule found in one file.
type packedList struct {
	path     string
	findings []packedFinding
}

type packedFinding struct {
	said       *saying
	use        *rules.Rename
	start, end packedPosition
}

// A saying is what a finding says, wherever it is.
type saying struct {
	rule, text, term, message, replacement string

	fix      *rules.Fix
	nearMiss bool
}

func sayingOf(f *rules.Finding) saying {
	return saying{
		rule:        f.Rule,
		text:        f.Text,
		term:        f.Term,
		message:     f.Message,
		replacement: f.Replacement,
		fix:         f.Fix,
		nearMiss:    f.NearMiss,
	}
}

// unpack fills in a zero finding.
func (p *packedFinding) unpack(path string, f *rules.Finding) {
	f.Path = path
	f.Span = rules.Span{Start: p.start.unpack(), End: p.end.unpack()}
	f.Rule = p.said.rule
	f.Text = p.said.text
	f.Term = p.said.term
	f.Message = p.said.message
	f.Replacement = p.said.replacement
	f.Fix = p.said.fix
	f.NearMiss = p.said.nearMiss
	f.Rename = p.use
}

type packedPosition struct{ offset, line, column, byteColumn int32 }

func packPosition(p rules.Position) packedPosition {
	return packedPosition{
		offset:     int32(p.Offset),
		line:       int32(p.Line),
		column:     int32(p.Column),
		byteColumn: int32(p.ByteColumn),
	}
}

func (p packedPosition) unpack() rules.Position {
	return rules.Position{Offset: int(p.offset), Line: int(p.line), Column: int(p.column), ByteColumn: int(p.byteColumn)}
}

// A packer holds what one worker's findings may share.
type packer struct {
	byText   map[textKey]*sharedParts
	findings slab[packedFinding]
	sayings  slab[saying]
	uses     slab[rules.Rename]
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

func (s *slab[T]) keep(value T) *T {
	kept := &s.take(1)[0]
	*kept = value
	return kept
}

type textKey struct {
	text string
	fix  *rules.Fix
}

type sharedParts struct {
	said *saying
	uses [rules.AsFileName + 1]*rules.Rename // the latest in each role
}

// mostTexts bounds a packer, which is of use only for those that recur.
const mostTexts = 1 << 14

// pack returns false for findings that hold more than a packed one can.
func (p *packer) pack(findings []rules.Finding) (packedList, bool) {
	list := packedList{path: findings[0].Path, findings: p.findings.take(len(findings))}
	for i := range findings {
		f := &findings[i]
		shared := p.partsFor(f)
		packed := &list.findings[i]
		*packed = packedFinding{said: shared.said, use: f.Rename, start: packPosition(f.Start), end: packPosition(f.End)}
		var again rules.Finding
		packed.unpack(list.path, &again)
		if again != *f {
			return packedList{}, false
		}
		if f.Rename == nil {
			continue
		}
		latest := &shared.uses[f.Rename.Role]
		if *latest == nil || !isSameUse(*latest, f.Rename) {
			*latest = p.uses.keep(*f.Rename)
		}
		packed.use = *latest
	}
	return list, true
}

func (p *packer) partsFor(f *rules.Finding) *sharedParts {
	key := textKey{text: f.Text, fix: f.Fix}
	shared := p.byText[key]
	if shared == nil {
		if p.byText == nil || len(p.byText) >= mostTexts {
			p.byText = map[textKey]*sharedParts{}
		}
		shared = &sharedParts{}
		p.byText[key] = shared
	}
	if shared.said == nil || *shared.said != sayingOf(f) {
		shared.said = p.sayings.keep(sayingOf(f))
	}
	return shared
}

func isSameUse(a, b *rules.Rename) bool {
	return a.Old == b.Old && a.New == b.New && a.Role == b.Role && a.OrFile == b.OrFile && a.Borrowed == b.Borrowed &&
		a.Obstacle == b.Obstacle && a.Release == b.Release && a.Key == b.Key && a.Within == b.Within &&
		slices.Equal(a.Ties, b.Ties) && a.Group == b.Group
}

func countOf(lists []packedList) (count int) {
	for _, list := range lists {
		count += len(list.findings)
	}
	return count
}

// unpack returns the findings of some lists, with room for so many more. Most of its time
// goes into touching new memory, so all processors take a share of a long result.
func unpack(lists []packedList, room int) []rules.Finding {
	const leastShare = 1 << 12
	count := countOf(lists)
	findings := make([]rules.Finding, count, count+room)
	share := max(leastShare, count/runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for rest := findings; len(lists) > 0; {
		taken, size := 0, 0
		for taken < len(lists) && size < share {
			size += len(lists[taken].findings)
			taken++
		}
		from, into := lists[:taken], rest[:size]
		running.Go(func() { unpackInto(into, from) })
		lists = lists[taken:]
		rest = rest[size:]
	}
	running.Wait()
	return findings
}

func unpackInto(findings []rules.Finding, lists []packedList) {
	for _, list := range lists {
		for i := range list.findings {
			list.findings[i].unpack(list.path, &findings[i])
		}
		findings = findings[len(list.findings):]
	}
}
