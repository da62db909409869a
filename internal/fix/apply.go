package fix

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/tree"
)

// Apply makes the changes and returns how many findings they mend.
//
// Every new file is written beside its original before any is put in place. Until
// then, a signal or the end of the context stops it with nothing changed.
//
// A file that has changed or cannot be written stops each change that touches it,
// in all files, and what such a change has already done is taken back. The other
// changes of that round are made, and the error names the files at fault.
func (p *Plan) Apply(ctx context.Context) (fixed int, err error) {
	if p.refusal != nil {
		return 0, p.refusal
	}
	err = atomicfile.Guard(func(untilSignal context.Context) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(untilSignal, cancel)()
		return p.applyRounds(ctx)
	})
	return len(p.Findings()), err
}

func (p *Plan) applyRounds(ctx context.Context) error {
	for i, r := range p.rounds {
		if i > 0 {
			// Some files have changed, so it is better to finish than to stop.
			ctx = context.WithoutCancel(ctx)
			r.startFromDisk()
		}
		if err := r.apply(ctx); err != nil {
			p.dropAfter(i)
			return err
		}
	}
	return nil
}

// startFromDisk is for a round whose earlier ones have been applied.
func (r *round) startFromDisk() {
	r.startFrom(tree.Edits{})
	for _, f := range r.files {
		f.previewed = nil // the file that it was to replace has been replaced
	}
}

func (r *round) apply(ctx context.Context) error {
	defer r.clearUp()
	if err := r.stageAll(ctx); err != nil {
		return err
	}
	return r.commitAll()
}

// stageAll writes every new file beside its original. It drops every change if the context ends first.
func (r *round) stageAll(ctx context.Context) error {
	r.untilNoneFails(func(f *file) error {
		if ctx.Err() != nil {
			return nil
		}
		return r.stage(f)
	})
	if ctx.Err() != nil {
		r.dropAll()
		return atomicfile.ErrInterrupted
	}
	return nil
}

// commitAll puts the staged files in place. After a failure it stages and commits
// again, which takes back what the dropped changes had done.
func (r *round) commitAll() error {
	// A disk may say that it is full only when a file is flushed, which is known before any is replaced.
	if r.forEachFile(func(f *file) error { return f.staged.Wait() }) {
		r.untilNoneFails(r.stage)
	}
	for r.forEachFile(r.commit) {
		r.untilNoneFails(r.stage)
	}
	r.takeAlongTheRest()
	if err := r.tellGit(); err != nil {
		r.failures = append(r.failures, fmt.Errorf("the files have moved, but git has their old paths; run `git add`: %w", err))
	}
	return atomicfile.Join(r.failures)
}

// untilNoneFails repeats a step, since a failure changes what is wanted of other files.
func (r *round) untilNoneFails(step func(*file) error) {
	for failed := true; failed; {
		failed = r.forEachFile(step)
	}
}

// forEachFile does a step for all files at once. Then it drops the changes that
// touch a file for which the step failed, and reports whether there was one.
func (r *round) forEachFile(step func(*file) error) (anyFailed bool) {
	errs := atomicfile.Each(r.files, func(f *file) error {
		if f.stuck {
			return nil
		}
		return step(f)
	})
	var failed []*file
	for i, err := range errs {
		if err != nil {
			r.noteFailure(r.files[i], oserr.Cause(err))
			failed = append(failed, r.files[i])
		}
	}
	for _, f := range failed {
		for _, c := range f.changes {
			c.drop()
		}
	}
	return len(failed) > 0
}

func (r *round) noteFailure(f *file, cause error) {
	nothingWanted := f.movers == 0 && len(f.wanted()) == 0
	changed := f.onDisk.edits != nil || f.at != f.path
	f.stuck = nothingWanted && changed
	format := "cannot fix %s: %w; the fixes that touch it were not made, in any file"
	if f.stuck {
		format = "cannot take back the fix of %s: %w; it holds part of a change that failed elsewhere"
	}
	r.failures = append(r.failures, fmt.Errorf(format, f.path, cause))
}

// stage makes sure that the file's wanted content is on the disk, in its place or beside it.
func (r *round) stage(f *file) error {
	wanted := f.wanted()
	if f.staged != nil && len(wanted) != len(f.next.edits) {
		f.staged.Discard()
		f.staged = nil
	}
	if err := r.checkMove(f); err != nil {
		return err
	}
	if f.staged != nil || len(wanted) == len(f.onDisk.edits) {
		return nil
	}
	// A preview saves reading the file again. If the file has changed since, Commit sees that.
	next := f.previewed
	f.previewed = nil
	var err error
	if next == nil || len(next.edits) != len(wanted) {
		next, err = r.rewrite(f, wanted)
		if err != nil {
			return err
		}
	}
	f.next = next.version
	f.staged, err = next.original.Stage(next.raw)
	return err
}

// commit puts the file's staged content in place, and moves the file.
func (r *round) commit(f *file) error {
	if f.staged != nil {
		err := f.staged.Commit()
		f.staged = nil
		if err != nil {
			return err
		}
		f.onDisk = f.next
	}
	to := f.destination()
	if to == f.at {
		return nil
	}
	if err := r.move(f.at, to); err != nil {
		return err
	}
	f.at = to
	return nil
}

// clearUp removes unused staged files and, as git does, the folders that a move has emptied.
func (r *round) clearUp() {
	for _, f := range r.files {
		f.staged.Discard()
		if f.at == f.path {
			continue
		}
		folder := path.Dir(f.path)
		for folder != "." && removeEmptyFolder(r.abs(folder)) == nil {
			folder = path.Dir(folder)
		}
	}
}

// removeEmptyFolder removes an empty folder, unless the user is in it.
func removeEmptyFolder(folder string) error {
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	current, err := os.Stat(".")
	isCurrent := err == nil && os.SameFile(current, info)
	if !info.IsDir() || isCurrent {
		return errors.ErrUnsupported
	}
	return os.Remove(folder)
}
