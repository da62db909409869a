package parallel

import (
	"iter"
	"sync/atomic"
	"testing"
)

func TestEveryItemIsVisitedOnce(t *testing.T) {
	for items := range 40 {
		for size := 1; size <= 9; size++ {
			job := Job{Items: items, BatchSize: size}
			visits := make([]atomic.Int32, items)
			job.Each(func(batch Batch) {
				if batch.Start != batch.Number*size || batch.Number >= job.Batches() {
					t.Errorf("%+v gave %+v", job, batch)
				}
				for i := batch.Start; i < batch.End; i++ {
					visits[i].Add(1)
				}
			})
			for i := range visits {
				if got := visits[i].Load(); got != 1 {
					t.Errorf("%+v: item %d had %d visits", job, i, got)
				}
			}
		}
	}
}

func TestWorkersAreLimited(t *testing.T) {
	for _, job := range []Job{{Items: 100, BatchSize: 1, MostWorkers: 1}, {Items: 5, BatchSize: 5}} {
		var workers atomic.Int32
		job.Run(func(int, iter.Seq[Batch]) { workers.Add(1) })
		if got := workers.Load(); got != 1 {
			t.Errorf("%+v had %d workers", job, got)
		}
	}
}
