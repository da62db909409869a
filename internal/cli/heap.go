package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/memory"
)

const (
	// firstHeap is how much a check may allocate before the collector starts. Most never get there.
	firstHeap = 40 << 20
	// leastGrowth is how much it may allocate between two collections, whatever it keeps.
	leastGrowth = 12 << 20
)

// A pacer says when the garbage collector runs. Go's own pace lets the heap double, though
// much of ours may be the text of large files, which costs a collection nothing. Here the heap
// grows only by as much as a collection has to scan.
type pacer struct {
	usualPercent int          // GOGC, which scales the growth
	reserved     atomic.Int64 // further growth, for what will never be garbage
}

// prepareHeap puts off the first garbage collection until the heap reaches firstHeap, and paces the others.
func prepareHeap() *pacer {
	// Go first collects at this size, scaled by the GC percentage.
	const usualFirstHeap = 4 << 20
	p := &pacer{usualPercent: debug.SetGCPercent(100 * firstHeap / usualFirstHeap)}
	p.awaitCollection()
	room := memory.Room()
	if room != memory.Unlimited {
		// Freed memory keeps its addresses, so the heap has to stay well within the room.
		debug.SetMemoryLimit(min(room/2, debug.SetMemoryLimit(-1)))
	}
	return p
}

func (p *pacer) awaitCollection() {
	// Nothing refers to this object, so its cleanup runs right after the next collection.
	runtime.AddCleanup(new([32]byte), func(p *pacer) {
		p.setPace()
		p.awaitCollection()
	}, p)
}

func (p *pacer) setPace() {
	if p.usualPercent < 0 { // GOGC=off
		debug.SetGCPercent(p.usualPercent)
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	live := max(int64(samples[0].Value.Uint64()), leastGrowth)
	scanned := min(int64(samples[1].Value.Uint64()), live)
	growth := max(scanned, leastGrowth, firstHeap-live) + p.reserved.Load()
	debug.SetGCPercent(max(1, int(int64(p.usualPercent)*growth/live)))
}

// makeRoom gives the system back the garbage of the search, before many findings take their full size.
func (p *pacer) makeRoom(findings int) {
	const many, bytesEach = 100_000, 400
	if findings >= many {
		p.reserved.Store(int64(findings) * bytesEach)
		debug.FreeOSMemory()
		p.setPace()
	}
}
