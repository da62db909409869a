package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Files are handed out in batches, since neighbours share a folder that a cursor keeps open.
const (
	largestBatch = 128
	// batchesPerWorker is enough for the workers to finish at about the same time.
	batchesPerWorker = 16
)

// A worker is what one goroutine needs to read and search files.
type worker struct {
	searcher
	cursor tree.Cursor
	packer packer
	path   string // the file in hand
}

// rest frees what a worker needs only during a pass over the files.
func (w *worker) rest() {
	w.whole = nil
	w.text = nil
	w.packer = packer{}
}

// open searches the file in hand, and reports whether it holds any cue.
func (w *worker) open() (hit bool, err error) {
	content, err := w.cursor.Open(w.path)
	if err != nil {
		return false, err
	}
	return w.search(content)
}

// load returns the file that was opened, under the path by which rules know it.
func (w *worker) load(path string) (*rules.File, error) {
	text, err := w.wholeText()
	if err == nil && syntax.ByPath(path) == syntax.Markdown {
		err = cmp.Or(textfile.MarkdownLimit.Check(int64(len(text))), checkRoomToParse(path, text))
	}
	return &rules.File{Path: path, Text: text}, err
}

// A batch is a run of files, given by their indexes.
type batch struct{ start, end int }

// forEachFile calls visit for every file, on all processors, with the file in
// the worker's hand. It returns what the calls collected, in the order of the files.
func (r *run) forEachFile(
	ctx context.Context, p *plan, files []string, visit func(*worker, *collection),
) ([]collection, error) {
	return r.forEachBatch(ctx, p, len(files), func(w *worker, b batch, into *collection) {
		for _, path := range files[b.start:b.end] {
			w.path = path
			visit(w, into)
		}
	})
}

// forEachBatch is forEachFile for a caller that takes count files a batch at a time.
func (r *run) forEachBatch(
	ctx context.Context, p *plan, count int, visit func(*worker, batch, *collection),
) ([]collection, error) {
	if count == 0 {
		return nil, ctx.Err()
	}
	workers := min(runtime.GOMAXPROCS(0), count)
	for len(r.workers) < workers {
		r.workers = append(r.workers, &worker{})
	}
	size := min(largestBatch, 1+count/(batchesPerWorker*workers))
	collections := make([]collection, (count+size-1)/size)
	failures := make([]error, workers)

	var taken atomic.Int64 // how many batches
	var running sync.WaitGroup
	for i, w := range r.workers[:workers] {
		running.Go(func() {
			defer w.catchFault(&failures[i])
			w.use(p)
			w.cursor = r.Tree.Cursor()
			defer w.cursor.Close()
			defer w.rest()
			for ctx.Err() == nil {
				next := int(taken.Add(1) - 1)
				if next >= len(collections) {
					return
				}
				b := batch{start: next * size, end: min((next+1)*size, count)}
				visit(w, b, &collections[next])
				r.Observer.Progress.Done.Add(int64(b.end - b.start))
			}
		})
	}
	running.Wait()
	return collections, cmp.Or(append(failures, ctx.Err())...)
}

// catchFault, when deferred, turns a panic into an error.
func catchFault(into *error) {
	if fault := recover(); fault != nil {
		*into = fmt.Errorf("a fault in driftvet; please report it: %v\n%s", fault, debug.Stack())
	}
}

// catchFault, when deferred, turns a panic into an error that names the file in hand.
func (w *worker) catchFault(into *error) {
	if fault := recover(); fault != nil {
		*into = fmt.Errorf("%s: a fault in driftvet; please report it, and exclude the file meanwhile: %v\n%s",
			w.path, fault, debug.Stack())
	}
}
