package rename

import (
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/rules"
)

// batchSize is how many findings are worth a goroutine.
const batchSize = 1 << 13

// Repeats are findings that share their Rename, and all else but their place, with an
// earlier one in their file, as terse findings may. They add nothing to a decision.
type Repeats struct {
	findings []rules.Finding
	firsts   []int32 // for each finding, the index of the one that it repeats, or its own
}

// DistinctUsesOf is [UsesOf] for sorted findings, and sets their repeats aside.
func DistinctUsesOf(findings []rules.Finding) ([]Use, Repeats) {
	firsts := make([]int32, len(findings))
	var count atomic.Int64
	parallel.Job{Items: len(findings), BatchSize: batchSize}.Each(func(batch parallel.Batch) {
		count.Add(int64(noteFirsts(findings, batch, firsts)))
	})
	uses := make([]Use, 0, count.Load())
	for i, first := range firsts {
		if int(first) == i && findings[i].Rename != nil {
			uses = append(uses, UseOf(&findings[i]))
		}
	}
	return uses, Repeats{findings: findings, firsts: firsts}
}

// noteFirsts fills in the firsts of a batch, and returns how many of its findings are uses that repeat no other.
func noteFirsts(findings []rules.Finding, batch parallel.Batch, firsts []int32) (count int) {
	latest := map[*rules.Rename]int32{} // in one file
	for i := batch.Start; i < batch.End; i++ {
		f := &findings[i]
		firsts[i] = int32(i)
		if i > 0 && f.Path != findings[i-1].Path {
			latest = emptied(latest)
		}
		if f.Rename == nil {
			continue
		}
		if first, ok := latest[f.Rename]; ok && isRepeat(f, &findings[first]) {
			firsts[i] = first
			continue
		}
		latest[f.Rename] = int32(i)
		count++
	}
	return count
}

func isRepeat(a, b *rules.Finding) bool {
	return a.Fix == b.Fix && a.Message == b.Message && a.Rule == b.Rule
}

// emptied returns an empty map. A large one is not used again, since it is slow to clear.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	const large = 200
	if len(m) > large {
		return map[K]V{}
	}
	clear(m)
	return m
}

// Attach gives each repeat what [Decisions.Attach] has given the finding that it repeats.
func (r Repeats) Attach() {
	for i, index := range r.firsts {
		repeat := &r.findings[i]
		first := &r.findings[index]
		repeat.Message = first.Message
		repeat.Fix = first.Fix
		repeat.Hold = first.Hold
		repeat.Rename = first.Rename
	}
}
