package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"

	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

func (v *view) Stream(paths []string, visit func(index int, file *rules.File)) {
	// Rules share the parse of a few files, and runs over a history share all that they read.
	if len(paths) <= few || v.run.Memo != nil {
		for i, path := range paths {
			file := v.Read(path)
			if file != nil && v.isTextToJudge(file) {
				visit(i, file)
			}
		}
		return
	}
	v.run.streamed = append(v.run.streamed, paths...)
	failures := make([]error, len(paths))
	v.eachWithCursor(v.run.Tree, len(paths), func(s *stream, i int) {
		failures[i] = s.show(paths[i], func(file *rules.File) { visit(i, file) })
	})
	v.reportUnreadable(paths, failures)
}

// reportUnreadable takes an error, or nil, for each of the paths.
func (v *view) reportUnreadable(paths []string, failures []error) {
	for i, err := range failures {
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !v.Excluded(paths[i]) {
			v.unreadable.addUnreadable(v.fromTop(paths[i]), err)
		}
	}
}

// few is how many files a goroutine takes at a time.
const few = 16

// eachWithCursor calls visit with each index below count, on all processors.
func (v *view) eachWithCursor(source tree.Snapshot, count int, visit func(*stream, int)) {
	job := parallel.Job{Items: count, BatchSize: few}
	faults := make([]error, job.Workers())
	job.Run(func(worker int, batches iter.Seq[parallel.Batch]) {
		defer catchFault(&faults[worker])
		stream := stream{view: v, cursor: source.Cursor()}
		defer stream.cursor.Close()
		for batch := range batches {
			for i := batch.Start; i < batch.End; i++ {
				visit(&stream, i)
			}
		}
	})
	v.fail(errors.Join(faults...))
}

// A stream is one goroutine's means to read files into the same memory.
type stream struct {
	view   *view
	cursor tree.Cursor
	buffer []byte
}

func (s *stream) show(path string, visit func(*rules.File)) error {
	content, err := s.cursor.Open(s.view.fromTop(path))
	if err == nil {
		s.buffer, err = tree.ReadAll(content, textfile.LimitToParse(path), s.buffer)
		err = cmp.Or(err, checkRoomToParse(path, s.buffer))
	}
	if err != nil {
		if s.view.run.Tree.Kind(s.view.fromTop(path)) != tree.File {
			return fs.ErrNotExist // It is a link, or it has been deleted.
		}
		return err
	}
	file := &rules.File{Path: path, Text: textfile.Decode(s.buffer)}
	defer syntax.Release(file)
	if s.view.isTextToJudge(file) {
		visit(file)
	}
	return nil
}

func (v *view) isTextToJudge(file *rules.File) bool {
	return !textfile.Binary(file.Text) && !v.run.config.Owns(file.Path)
}
