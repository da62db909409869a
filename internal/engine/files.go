package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"

	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
)

// checkFiles runs the rules that look at one file, on each that the cache does not know to give nothing.
func (r *rootRun) checkFiles(ctx context.Context) ([]collection, error) {
	if r.Cache != nil {
		r.cleanKeys = make([]uint64, len(r.files))
	}
	parts, err := r.forEachBatch(ctx, r.plan, len(r.files), func(w *worker, b parallel.Batch, into *collection) {
		cached := r.lookUpInCache(w, b, into)
		w.expected = w.expected[:0]
		for i := b.Start; i < b.End; i++ {
			if !cached[i-b.Start] && !r.irregular[i] {
				w.expected = append(w.expected, r.files[i])
			}
		}
		w.cursor.Expect(w.expected)
		for i := b.Start; i < b.End; i++ {
			if !cached[i-b.Start] {
				w.path = r.files[i]
				r.checkAndKeepKey(w, i, into)
			}
		}
	})
	return parts, cmp.Or(err, r.checkRoomForFindings())
}

// checkAndKeepKey checks the file in hand, given its index. Its entry in cleanKeys, which is
// the key that it would have as a clean one, becomes the key to store.
func (r *rootRun) checkAndKeepKey(w *worker, i int, into *collection) {
	keyFor := noKey
	if r.irregular[i] {
		r.passOverIrregular(w.path, into)
	} else {
		keyFor = r.checkOrReport(w, into)
	}
	if r.Cache == nil {
		return
	}
	r.cleanKeys[i] = keyFor(r.cleanKeys[i])
	// A store each time would slow the other workers.
	if r.cleanKeys[i] != 0 && !r.cacheIsBehind.Load() {
		r.cacheIsBehind.Store(true)
	}
}

// Each of these takes the key of a file, and returns the one under which the cache holds a file
// that gave nothing, was passed over as binary, was put off, or must be read again. They differ
// because those files count differently. Applied twice, putOffKey gives the file's own key again.
func cleanKey(key uint64) uint64  { return key }
func binaryKey(key uint64) uint64 { return bits.Reverse64(key) }
func putOffKey(key uint64) uint64 { return bits.ReverseBytes64(key) }
func noKey(uint64) uint64         { return 0 }

// lookUpInCache works out the cache keys of a batch, and says which the cache holds.
// Asking for them all in one loop lets the processor wait for their memory at once.
func (r *rootRun) lookUpInCache(w *worker, b parallel.Batch, into *collection) (cached [largestBatch]bool) {
	if r.Cache == nil {
		return cached
	}
	keys := r.cleanKeys[b.Start:b.End]
	for i, path := range r.files[b.Start:b.End] {
		if stamp, ok := w.cursor.Stamp(path); ok {
			keys[i] = r.Cache.Key(path, stamp, r.config.Digest)
		}
	}
	for i, key := range keys {
		cached[i] = r.Cache.Clean.Has(key)
	}
	for i, key := range keys {
		switch {
		case cached[i]:
		case r.Cache.Clean.Has(binaryKey(key)):
			keys[i] = binaryKey(key)
			cached[i] = true
			into.passedOver++
		case r.Cache.Clean.Has(putOffKey(key)) && r.plan.hasWaitingRule():
			keys[i] = putOffKey(key)
			cached[i] = true
			into.putOff = append(into.putOff, r.files[b.Start+i])
		}
	}
	return cached
}

// checkOrReport checks the file in hand, or else reports it as unreadable. It returns
// the function that makes the key to store.
func (r *rootRun) checkOrReport(w *worker, into *collection) (keyFor func(uint64) uint64) {
	size := into.size()
	passedOver := into.passedOver
	putOff := len(into.putOff)
	err := r.Memo.check(w, into, r.checkFile)
	switch {
	case errors.Is(err, fs.ErrNotExist): // It was deleted after it was listed, or never was there.
		into.passedOver++
		return noKey
	case err != nil:
		into.passedOver++
		into.addUnreadable(w.path, err)
		return noKey
	case into.size() > size:
		return noKey
	case into.passedOver > passedOver:
		return binaryKey
	case len(into.putOff) > putOff:
		return putOffKey
	}
	return cleanKey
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
		// A rule that demands something of a document must not let it pass unread.
		if w.binary && syntax.ByPath(path) != syntax.Unknown {
			return fmt.Errorf("%s must read it as text, but it holds a NUL byte", rule.ID)
		}
		w.hit[rule.index] = true
		wanted = true
	}
	if r.passOverIfNoText(w, into) || !wanted || r.config.Owns(path) {
		return nil
	}
	if w.onlyWaitingRulesHit() {
		into.putOff = append(into.putOff, w.path)
		return nil
	}
	return r.showToRules(w, path, into)
}

// showToRules runs the rules whose cues the file in hand holds, and reads its directives.
func (r *rootRun) showToRules(w *worker, path string, into *collection) error {
	var readers, groupReaders []*plannedRule
	for _, rule := range r.plan.rules {
		if !w.hit[rule.index] {
			continue
		}
		if rule.readsTogether(path) {
			groupReaders = append(groupReaders, rule)
		}
		if rule.reads(path) && rule.Applies(path) {
			readers = append(readers, rule)
		}
	}
	hasDirective := w.hit[r.plan.directiveIndex()]
	if len(readers)+len(groupReaders) == 0 && !hasDirective {
		return nil
	}

	if err := r.checkRoomForFindings(); err != nil {
		return err
	}
	file, err := w.load(path)
	if err != nil {
		return err
	}
	for _, rule := range groupReaders {
		if rule.Checker.OpensFolder == nil || rule.Checker.OpensFolder(file) {
			into.addCued(rule, path)
		}
	}
	defer syntax.Release(file)
	file.Terse = r.isTerse
	if !hasDirective {
		suppress.NoteNone(file)
	}
	for _, rule := range readers {
		if rule.conditionsHoldIn(file) {
			syntax.NoteCues(file, w.cueStartsFor(rule))
			r.found.Add(int64(into.show(rule, r.root, file, &w.packer)))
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
