package cli

import (
	"runtime"
	"runtime/debug"
)

// firstHeap is how much a check may allocate before the collector starts. Most never get there.
const firstHeap = 40 << 20

// prepareHeap fits the heap to a short run. After the first collection it has its usual pace.
func prepareHeap() {
	const usualFirstHeap = 4 << 20 // at 100 percent
	usual := debug.SetGCPercent(100 * firstHeap / usualFirstHeap)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
