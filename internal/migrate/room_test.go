package migrate

import (
	"sync"
	"testing"
)

func TestASmallerFileNeverLowersTheLargestNeed(t *testing.T) {
	const files = 1000
	var r room
	var opening sync.WaitGroup
	for i := range files {
		opening.Go(func() { r.noteNeed(int64(files - i)) })
	}
	opening.Wait()
	if got := r.largest.Load(); got != files {
		t.Errorf("the largest need is %d, want %d", got, files)
	}
}
