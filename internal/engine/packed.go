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
	like       *rules.Finding // all but the path, the span and the use
	use        *rules.Rename
	start, end packedPosition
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

// A packer holds what one worker's findings may share, by their message.
type packer map[messageKey]*sharedParts

type messageKey struct {
	message string
	isSafe  bool
}

type sharedParts struct {
	like *rules.Finding
	uses [rules.AsFileName + 1]*rules.Rename // the latest in each role
}

// mostMessages bounds a packer, which is of use only for those that recur.
const mostMessages = 1 << 13

// pack returns false for findings that hold more than a packed one can, or that a premise may yet change.
func (p packer) pack(findings []rules.Finding) (packedList, bool) {
	list := packedList{path: findings[0].Path, findings: make([]packedFinding, len(findings))}
	for i := range findings {
		f := &findings[i]
		hasEdits := f.Fix != nil && len(f.Fix.Edits)+len(f.Fix.Moves) > 0
		if hasEdits || f.Path != list.path || f.Premise != "" {
			return packedList{}, false
		}
		shared := p.partsFor(*f)
		list.findings[i] = packedFinding{
			like:  shared.like,
			use:   shared.use(f.Rename),
			start: packPosition(f.Start),
			end:   packPosition(f.End),
		}
	}
	return list, true
}

func (p packer) partsFor(f rules.Finding) *sharedParts {
	key := messageKey{message: f.Message, isSafe: f.Fix != nil && f.Fix.Safe}
	shared := p[key]
	f.Path = ""
	f.Span = rules.Span{}
	f.Rename = nil
	if shared != nil && f.Fix != nil && shared.like.Fix != nil {
		f.Fix = shared.like.Fix
	}
	if shared == nil || *shared.like != f {
		if len(p) >= mostMessages {
			clear(p)
		}
		like := f // a copy, so that only those that are kept go to the heap
		shared = &sharedParts{like: &like}
		p[key] = shared
	}
	return shared
}

// use returns an earlier use that equals the given one, or else that one.
func (s *sharedParts) use(use *rules.Rename) *rules.Rename {
	if use == nil {
		return nil
	}
	if s.uses[use.Role] == nil || !isSameUse(s.uses[use.Role], use) {
		s.uses[use.Role] = use
	}
	return s.uses[use.Role]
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
		for i, packed := range list.findings {
			f := &findings[i]
			*f = *packed.like
			f.Path = list.path
			f.Span = rules.Span{Start: packed.start.unpack(), End: packed.end.unpack()}
			f.Rename = packed.use
		}
		findings = findings[len(list.findings):]
	}
}
