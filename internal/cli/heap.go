package cli

import (
	"runtime"
	"runtime/debug"
)

// firstHeap is how much a check may allocate before the collector starts. Most never get there.
const firstHeap = 40 << 20

// prepareHeap puts off the first garbage collection until the heap reaches firstHeap.
// A run that gets so far goes on at the collector's usual pace.
func prepareHeap() {
	// Go first collects at this size, scaled by the GC percentage.
	const usualFirstHeap = 4 << 20
	usualPercent := debug.SetGCPercent(100 * firstHeap / usualFirstHeap)

	// Nothing refers to this object, so its cleanup runs right after the first collection.
	garbage := new([32]byte)
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
