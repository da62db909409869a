package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/driftvet/driftvet/internal/syntax"
)

// checkFiles runs the rules that look at one file, on each that the cache does not know to be clean.
func (r *rootRun) checkFiles(ctx context.Context) ([]collection, error) {
	r.cleanKeys = make([]uint64, len(r.files))
	return r.forEachBatch(ctx, r.plan, len(r.files), func(w *worker, b batch, into *collection) {
		cached := r.lookUpInCache(w, b)
		for i := b.start; i < b.end; i++ {
			if cached[i-b.start] {
				continue
			}
			w.path = r.files[i]
			switch {
			case r.irregular[i]:
				r.noteSkipped(w.path, "only its name is checked: it is a link, a FIFO, a socket or a device")
				r.cleanKeys[i] = 0
			case !r.checkOrReport(w, into):
				r.cleanKeys[i] = 0
			case r.cleanKeys[i] != 0 && !r.cacheIsBehind.Load(): // a store each time would slow the other workers
				r.cacheIsBehind.Store(true)
			}
		}
	})
}

// lookUpInCache works out the cache keys of a batch, and says which the cache holds.
// Asking for them all in one loop lets the processor wait for their memory at once.
func (r *rootRun) lookUpInCache(w *worker, b batch) (cached [largestBatch]bool) {
	if r.Cache == nil {
		return cached
	}
	keys := r.cleanKeys[b.start:b.end]
	for i, path := range r.files[b.start:b.end] {
		if stamp, ok := w.cursor.Stamp(path); ok {
			keys[i] = r.Cache.Key(path, stamp, r.config.Digest)
		}
	}
	for i, key := range keys {
		cached[i] = r.Cache.Clean.Has(key)
	}
	return cached
}

// checkOrReport checks the file in hand, or else reports it as unreadable. It
// returns whether the file gave nothing at all.
func (r *rootRun) checkOrReport(w *worker, into *collection) (clean bool) {
	before := into.size()
	err := r.Memo.check(w, into, r.checkFile)
	// A file that was deleted after it was listed has nothing left to find.
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		into.addUnreadable(w.path, err)
	}
	return err == nil && into.size() == before
}

// checkFile searches the file in hand for cues, and shows it to the rules that want it.
func (r *rootRun) checkFile(w *worker, into *collection) error {
	path := r.root.ToRoot(w.path)
	wanted, err := w.open()
	if err != nil {
		return err
	}
	for _, rule := range r.plan.withoutCues {
		if (!rule.reads(path) && !rule.readsTogether(path)) || !rule.Applies(path) {
			continue
		}
		if w.isBinary() {
			return fmt.Errorf("%s must read it as text, but it holds a NUL byte", rule.ID)
		}
		w.hit[rule.index] = true
		wanted = true
	}
	if r.Observer.Skipped != nil && w.isBinary() {
		r.noteSkipped(w.path, "only its name is checked: it is binary")
	}
	if !wanted || r.config.Owns(path) {
		return nil
	}
	return r.showToRules(w, path, into)
}

// showToRules runs the rules whose cues the file in hand holds, and reads its directives.
func (r *rootRun) showToRules(w *worker, path string, into *collection) error {
	var readers []*plannedRule
	for _, rule := range r.plan.rules {
		if !w.hit[rule.index] {
			continue
		}
		if rule.readsTogether(path) {
			into.addCued(rule, path)
		}
		if rule.reads(path) && rule.Applies(path) {
			readers = append(readers, rule)
		}
	}
	hasDirective := w.hit[r.plan.directiveIndex()]
	if len(readers) == 0 && !hasDirective {
		return nil
	}

	file, err := w.load(path)
	if err != nil {
		return err
	}
	defer syntax.Release(file)
	for _, rule := range readers {
		if rule.conditionsHoldIn(file) {
			into.add(rule, r.root, rule.Checker.File.CheckFile(file))
		}
		if file.Refusal != nil {
			return file.Refusal
		}
	}
	if hasDirective {
		into.directives = append(into.directives, r.directivesIn(file)...)
	}
	return file.Refusal
}
