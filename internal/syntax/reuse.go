package syntax

import (
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// This file hands the memory of one file's parse on to the next. A short run never collects
// garbage, and each page of fresh memory costs more than the parsing that fills it.

var spareLexemes, spareTokens, spareNodes, spareStatements sync.Pool

// A scratch is memory that the questions about one file work in.
type scratch struct {
	matches phrase.Store
	passage passage // the latest that was read
}

var spareScratches = sync.Pool{New: func() any { return &scratch{} }}

func scratchOf(file *rules.File) *scratch {
	parsed := parseOf(file)
	if parsed.scratch == nil {
		parsed.scratch = spareScratches.Get().(*scratch)
	}
	return parsed.scratch
}

// Release lets other files have the memory of this one's parse. Nothing that was parsed from
// the file may be used afterwards.
func Release(file *rules.File) {
	parsed := parseOf(file)
	if parsed.scanner != nil {
		giveBack(&spareLexemes, parsed.scanner.lexemes.loose)
	}
	if parsed.scratch != nil {
		parsed.scratch.matches.Reset()
		parsed.scratch.passage.restart(Unknown, 0)
		spareScratches.Put(parsed.scratch)
	}
	for _, w := range parsed.windows {
		giveBack(&spareTokens, w.Tokens)
		w.nodes.release(&spareNodes)
		w.statements.release(&spareStatements)
	}
	*parsed = parse{}
}

func giveBack[T any](pool *sync.Pool, slice []T) {
	if cap(slice) > 0 {
		empty := slice[:0]
		pool.Put(&empty)
	}
}

// reuse returns an empty slice with room for at least so many elements.
func reuse[T any](pool *sync.Pool, room int) []T {
	if slice, ok := pool.Get().(*[]T); ok && cap(*slice) >= room {
		return *slice
	}
	return make([]T, 0, room)
}

const batchSize = 24

// A slab hands out values from batches, which costs less than allocating each by itself.
type slab[T any] struct {
	batches []*[batchSize]T
	spare   []T // of the last batch
}

func (s *slab[T]) take(pool *sync.Pool) *T {
	if len(s.spare) == 0 {
		batch, ok := pool.Get().(*[batchSize]T)
		if !ok {
			batch = new([batchSize]T)
		}
		s.batches = append(s.batches, batch)
		s.spare = batch[:]
	}
	taken := &s.spare[0]
	s.spare = s.spare[1:]
	return taken
}

func (s *slab[T]) release(pool *sync.Pool) {
	for _, batch := range s.batches {
		clear(batch[:]) // or its pointers would keep the file in memory
		pool.Put(batch)
	}
	*s = slab[T]{}
}
