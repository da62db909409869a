package fix

import (
	"fmt"
	"os"

	"github.com/driftvet/driftvet/internal/memory"
)

// checkRoom returns an error unless a preview, and so many bytes more, fit in a limited address
// space. It then empties the plan for good, since a part of a rename is worse than none.
func (p *Plan) checkRoom(bytes int64) error {
	if memory.Room() == memory.Unlimited || p.refusal != nil {
		return p.refusal
	}
	// A preview keeps each file as a round finds it and as it leaves it. A patch makes two more copies of one.
	const bytesPerEdit = 300
	var largest int64
	for _, r := range p.rounds {
		for _, f := range r.files {
			size := r.sizeOf(f)
			bytes += 2*size + bytesPerEdit*int64(len(f.edits))
			largest = max(largest, size)
		}
	}
	if err := memory.Check("the files that change", bytes+2*largest); err != nil {
		p.rounds = nil
		p.refusal = fmt.Errorf("nothing was changed, as %w; fix fewer paths at a time", err)
	}
	return p.refusal
}

func (r *round) sizeOf(f *file) int64 {
	if content, ok := r.pending.Written[f.path]; ok {
		return int64(len(content))
	}
	info, err := os.Lstat(r.abs(r.pathOnDisk(f.path)))
	if err != nil || len(f.edits) == 0 {
		return 0
	}
	return info.Size()
}
