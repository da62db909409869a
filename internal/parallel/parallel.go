// Package parallel shares the items of a list among goroutines, a batch at a time.
package parallel

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// A Batch is a run of neighbouring items, from Start up to End.
type Batch struct {
	Number     int // counted from 0, in the order of the items
	Start, End int
}

// A Job says how a list is cut up, and among how many.
type Job struct {
	Items     int
	BatchSize int
	// MostWorkers, if not 0, limits the workers. There are never more than processors or batches.
	MostWorkers int
}

// Batches returns how many batches the job has.
func (j Job) Batches() int { return (j.Items + j.BatchSize - 1) / j.BatchSize }

// Workers returns how many goroutines share the job.
func (j Job) Workers() int {
	workers := min(runtime.GOMAXPROCS(0), j.Batches())
	if j.MostWorkers > 0 {
		return min(workers, j.MostWorkers)
	}
	return workers
}

// Run calls work once on each worker, and waits for them all. Each batch goes to the
// worker that first asks for another, so one that meets slow items takes fewer.
func (j Job) Run(work func(worker int, batches iter.Seq[Batch])) {
	var taken atomic.Int64
	batches := func(yield func(Batch) bool) {
		for {
			number := int(taken.Add(1) - 1)
			start := number * j.BatchSize
			if start >= j.Items || !yield(Batch{Number: number, Start: start, End: min(start+j.BatchSize, j.Items)}) {
				return
			}
		}
	}
	var running sync.WaitGroup
	for worker := range j.Workers() {
		running.Go(func() { work(worker, batches) })
	}
	running.Wait()
}

// Each is [Job.Run] for workers that keep nothing from one batch to the next.
func (j Job) Each(visit func(Batch)) {
	j.Run(func(_ int, batches iter.Seq[Batch]) {
		for batch := range batches {
			visit(batch)
		}
	})
}
