// Package memory knows how much the heap may take when the address space of the process is
// limited, as by `ulimit -v`. Go cannot recover from running out, so what would not fit is refused beforehand.
package memory

import (
	"bytes"
	"fmt"
	"math"
	"sync"
)

// Unlimited is the [Room] of a process that has no limit.
const Unlimited = math.MaxInt64

// Room returns how many bytes the heap may take.
var Room = sync.OnceValue(func() int64 {
	const (
		runtimeReserves = 1400 << 20 // at the start, and for its threads
		least           = 200 << 20
	)
	limit := addressSpace()
	if limit >= Unlimited {
		return Unlimited
	}
	return max(int64(limit)-runtimeReserves, least)
})

// Check returns an error unless so many bytes fit in half of the room. The rest
// is for the other files that are being checked, and for garbage.
func Check(what string, size int64) error {
	if size > Room()/2 {
		return fmt.Errorf("%s would take more memory than `ulimit -v` allows", what)
	}
	return nil
}

// CheckToParse is [Check] for the parse of a text, which takes so many bytes for each of some marks in it.
func CheckToParse(text []byte, marks string, bytesPerMark int64) error {
	if Room() == Unlimited {
		return nil
	}
	count := 0
	for _, mark := range []byte(marks) {
		count += bytes.Count(text, []byte{mark})
	}
	return Check("to parse it", int64(count)*bytesPerMark)
}
