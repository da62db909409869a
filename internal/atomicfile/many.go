package atomicfile

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/internal/textfile"
)

// Each does a step for many files at once, and returns the error of each.
func Each[F any](files []F, step func(F) error) []error {
	errs := make([]error, len(files))
	// Neighbours tend to share a folder, whose lock two writers would fight
	// over, so each worker takes a batch of them.
	const batchesPerWorker = 8
	batchSize := max(1, len(files)/(batchesPerWorker*runtime.GOMAXPROCS(0)))
	// A step may hold a few copies of a file of the largest size, and all at work must fit under `ulimit -v`.
	const copies = 4
	mostWorkers := max(1, min(memory.Room()/2/(copies*textfile.TextLimit.Bytes), int64(len(files))))
	parallel.Job{Items: len(files), BatchSize: batchSize, MostWorkers: int(mostWorkers)}.Each(func(batch parallel.Batch) {
		for i := batch.Start; i < batch.End; i++ {
			errs[i] = step(files[i])
		}
	})
	return errs
}

// Join is [errors.Join] for the failures of many files: a full disk fails them
// all alike, so it keeps the first few and counts the rest.
func Join(errs []error) error {
	const maxShown = 10
	failures := slices.DeleteFunc(slices.Clone(errs), func(err error) bool { return err == nil })
	if len(failures) > maxShown {
		rest := fmt.Errorf("and %d more files", len(failures)-maxShown)
		failures = append(failures[:maxShown], rest)
	}
	return errors.Join(failures...)
}
