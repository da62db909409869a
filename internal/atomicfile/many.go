package atomicfile

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does a step for many files at once, and returns the error of each.
func Each[F any](files []F, step func(F) error) []error {
	errs := make([]error, len(files))
	workers := runtime.GOMAXPROCS(0)
	// Neighbours tend to share a folder, whose lock two writers would fight
	// over, so each worker takes a run of them.
	run := max(1, len(files)/(8*workers))
	var taken atomic.Int64
	var wg sync.WaitGroup
	for range min(workers, len(files)) {
		wg.Go(func() {
			for {
				end := int(taken.Add(int64(run)))
				if end-run >= len(files) {
					return
				}
				for i := end - run; i < min(end, len(files)); i++ {
					errs[i] = step(files[i])
				}
			}
		})
	}
	wg.Wait()
	return errs
}

// Join is [errors.Join] for the failures of many files: a full disk fails them
// all alike, so it keeps the first few and counts the rest.
func Join(errs []error) error {
	const shown = 10
	var kept []error
	count := 0
	for _, err := range errs {
		if err != nil {
			if count++; count <= shown {
				kept = append(kept, err)
			}
		}
	}
	if count > shown {
		kept = append(kept, fmt.Errorf("and %d more files", count-shown))
	}
	return errors.Join(kept...)
}
