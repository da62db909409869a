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
	postponeCollection(100 * firstHeap / usualFirstHeap)
}

// makeRoomForFindings gives the system back the garbage of the search, before many findings take
// their full size. What is allocated from then on stays to the end, so it is not worth collecting.
func makeRoomForFindings(count int) {
	const many, growthPercent = 100_000, 1000
	if count >= many {
		debug.FreeOSMemory()
		postponeCollection(growthPercent)
	}
}

// postponeCollection lets the heap grow by a percentage before the next collection, and that one only.
func postponeCollection(percent int) {
	usualPercent := debug.SetGCPercent(percent)

	// Nothing refers to this object, so its cleanup runs right after the next collection.
	garbage := new([32]byte)
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
