package engine

import (
	"fmt"

	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/syntax"
)

// This file refuses what would not fit in a limited address space. The sizes are the greatest that were measured.

// checkRoomToParse returns an error for a document whose parse would not fit.
func checkRoomToParse(path string, text []byte) error {
	const bytesPerMark = 1000
	if memory.Room() == memory.Unlimited || syntax.ByPath(path) != syntax.Markdown {
		return nil
	}
	return memory.CheckToParse(text, "\n\r*~[<>|`", bytesPerMark)
}

// checkRoomForFindings returns an error once the run has more findings than would fit.
func (r *rootRun) checkRoomForFindings() error {
	bytesEach := int64(1100)
	if r.isTerse {
		bytesEach = 600
	}
	if err := memory.Check("the findings", r.found.Load()*bytesEach); err != nil {
		return fmt.Errorf("%w; check fewer paths at a time", err)
	}
	return nil
}
