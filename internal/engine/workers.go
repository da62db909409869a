package engine

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"

	"github.com/driftvet/driftvet/internal/parallel"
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
	cursor   tree.Cursor
	packer   packer
	path     string   // the file in hand
	expected []string // the files of its batch that it is to open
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

// forEachFile calls visit for every file, on all processors, with the file in
// the worker's hand. It returns what the calls collected, in the order of the files.
func (r *run) forEachFile(
	ctx context.Context, p *plan, files []string, visit func(*worker, *collection),
) ([]collection, error) {
	return r.forEachBatch(ctx, p, len(files), func(w *worker, b parallel.Batch, into *collection) {
		for _, path := range files[b.Start:b.End] {
			w.path = path
			visit(w, into)
		}
	})
}

// forEachBatch is forEachFile for a caller that takes count files a batch at a time.
func (r *run) forEachBatch(
	ctx context.Context, p *plan, count int, visit func(*worker, parallel.Batch, *collection),
) ([]collection, error) {
	size := min(largestBatch, 1+count/(batchesPerWorker*runtime.GOMAXPROCS(0)))
	job := parallel.Job{Items: count, BatchSize: size}
	for len(r.workers) < job.Workers() {
		r.workers = append(r.workers, &worker{})
	}
	collections := make([]collection, job.Batches())
	failures := make([]error, job.Workers())
	job.Run(func(number int, batches iter.Seq[parallel.Batch]) {
		w := r.workers[number]
		debug.SetPanicOnFault(true) // for mapped files
		w.use(p)
		w.cursor = r.Tree.Cursor()
		defer w.cursor.Close()
		defer w.rest()
		defer w.catchFault(&failures[number])
		for b := range batches {
			if ctx.Err() != nil {
				return
			}
			visit(w, b, &collections[b.Number])
			r.Observer.Progress.Done.Add(int64(b.End - b.Start))
		}
	})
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
	fault := recover()
	switch {
	case fault == nil:
	case w.isCutShort():
		*into = fmt.Errorf("%s was cut short while it was being checked; try again", w.path)
	default:
		*into = fmt.Errorf("%s: a fault in driftvet; please report it, and exclude the file meanwhile: %v\n%s",
			w.path, fault, debug.Stack())
	}
}
