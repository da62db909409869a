package fix

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/oserr"
)

// Apply makes the changes and returns how many findings they mend.
//
// Every new file is written beside its original before any is put in place. A
// file that has changed or cannot be written stops each change that touches it,
// in all files, and what such a change has already done is taken back. The
// other changes are made, and the error names the files at fault.
func (p *Plan) Apply() (fixed int, err error) {
	err = atomicfile.Guard(p.apply)
	return len(p.Findings()), err
}

func (p *Plan) apply(ctx context.Context) error {
	if p.earlier != nil {
		if err := p.earlier.apply(ctx); err != nil {
			p.dropAll()
			return err
		}
		ctx, p.unwritten = context.WithoutCancel(ctx), nil
	}
	defer p.clearUp()
	if err := p.stageAll(ctx); err != nil {
		return err
	}
	// From here on it is better to finish than to stop.
	return p.commitAll()
}

func (p *Plan) commitAll() error {
	for p.each(p.commit) {
		p.untilNoneFails(p.stage)
	}
	return atomicfile.Join(p.failures)
}

// stageAll drops every change if the context ends first.
func (p *Plan) stageAll(ctx context.Context) error {
	p.untilNoneFails(func(f *file) error {
		if ctx.Err() != nil {
			return nil
		}
		return p.stage(f)
	})
	if ctx.Err() == nil {
		return nil
	}
	p.dropAll()
	return atomicfile.ErrInterrupted
}

func (p *Plan) dropAll() {
	for _, m := range p.mends {
		m.change.drop()
	}
}

// untilNoneFails repeats a step, since a failure changes what other files want.
func (p *Plan) untilNoneFails(step func(*file) error) {
	for failed := true; failed; {
		failed = p.each(step)
	}
}

// each does a step for all files at once, then drops the changes that touch a
// file for which it failed, and reports whether there was one.
func (p *Plan) each(step func(*file) error) (failed bool) {
	errs := atomicfile.Each(p.files, func(f *file) error {
		if f.stuck {
			return nil
		}
		return step(f)
	})
	for i, err := range errs {
		if err == nil {
			continue
		}
		failed = true
		f := p.files[i]
		format := "cannot fix %s: %w; the fixes that touch it were not made, in any file"
		if f.stuck = f.movers == 0 && len(f.wanted()) == 0 && (f.onDisk.edits != nil || f.at != f.path); f.stuck {
			format = "cannot take back the fix of %s: %w; it holds part of a change that failed elsewhere"
		}
		p.failures = append(p.failures, fmt.Errorf(format, f.path, oserr.Cause(err)))
	}
	for i, err := range errs {
		if err != nil {
			for _, c := range p.files[i].changes {
				c.drop()
			}
		}
	}
	return failed
}

// stage makes sure that the file's wanted content is on the disk, in its place or beside it.
func (p *Plan) stage(f *file) error {
	wanted := f.wanted()
	if f.staged != nil && len(wanted) != len(f.next.edits) {
		f.staged.Discard()
		f.staged = nil
	}
	if err := p.checkMove(f); err != nil || f.staged != nil || len(wanted) == len(f.onDisk.edits) {
		return err
	}
	// A preview saves reading again, if it was made from the disk: Commit sees a change since then.
	next, err := f.previewed, error(nil)
	if f.previewed = (rewrite{}); len(next.edits) != len(wanted) || next.edits == nil || p.earlier != nil {
		if next, err = p.rewrite(f, wanted); err != nil {
			return err
		}
	}
	f.next = next.version
	f.staged, err = next.Stage(next.raw)
	return err
}

func (p *Plan) commit(f *file) error {
	if staged := f.staged; staged != nil {
		f.staged = nil
		if err := staged.Commit(); err != nil {
			return err
		}
		f.onDisk = f.next
	}
	to := f.destination()
	if to == f.at {
		return nil
	}
	if err := os.MkdirAll(p.abs(path.Dir(to)), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Move(p.abs(f.at), p.abs(to)); err != nil {
		return err
	}
	f.at = to
	return nil
}

// clearUp removes unused staged files and, as git does, the folders that a move has emptied.
func (p *Plan) clearUp() {
	for _, f := range p.files {
		f.staged.Discard()
		if f.at == f.path {
			continue
		}
		folder := path.Dir(f.path)
		for folder != "." && removeFolder(p.abs(folder)) == nil {
			folder = path.Dir(folder)
		}
	}
}

// removeFolder removes an empty folder, unless the user is in it.
func removeFolder(folder string) error {
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	if here, err := os.Stat("."); !info.IsDir() || err == nil && os.SameFile(here, info) {
		return errors.ErrUnsupported
	}
	return os.Remove(folder)
}
