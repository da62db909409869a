package engine

import (
	"context"
	"errors"
	"io"

	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// headSize is one page, which holds the first few dozen lines of most files.
const headSize = 4 << 10

// needsWholeFiles reports whether every file must be searched. If not, the rules look only at
// names, at the files that they choose to read, or at the first lines of files.
func (p *plan) needsWholeFiles() bool {
	hasWork := false
	for _, rule := range p.rules {
		checker := rule.Checker
		if checker.Folder != nil || (checker.File != nil && (checker.HeadLines == 0 || rule.isConditional())) {
			return true
		}
		hasWork = hasWork || !checker.IsZero()
	}
	return !hasWork // Directives are then all that there is to check.
}

// checkSparingly stands for checkFiles where no rule needs whole files. It reads a file whole, for
// its directives, only if a tree rule has read or reported it, or if its head is not plainly right.
// The cache is not used, as a file that passes here may have directives that nobody has seen.
func (r *rootRun) checkSparingly(ctx context.Context, ofTree []rules.Finding) ([]collection, error) {
	involved := map[string]bool{}
	for i := range ofTree {
		involved[ofTree[i].Path] = true
	}
	for path := range r.view.files {
		involved[r.root.ToTop(path)] = true
	}
	for _, path := range r.streamed {
		involved[r.root.ToTop(path)] = true
	}
	return r.forEachBatch(ctx, r.plan, len(r.files), func(w *worker, b parallel.Batch, into *collection) {
		var readers []*plannedRule
		for i := b.Start; i < b.End; i++ {
			w.path = r.files[i]
			path := r.root.ToRoot(w.path)
			readers = readers[:0]
			for _, rule := range r.plan.rules {
				if rule.reads(path) && rule.Applies(path) {
					readers = append(readers, rule)
				}
			}
			switch {
			case len(readers) == 0 && !involved[w.path]:
			case r.irregular[i]:
				r.passOverIrregular(w.path, into)
			case involved[w.path] || r.config.Owns(path) || !w.headPasses(path, readers, into):
				r.checkOrReport(w, into)
			}
		}
	})
}

// headPasses reports whether the start of the file in hand is enough to show that rules find nothing in it.
func (w *worker) headPasses(path string, readers []*plannedRule, into *collection) bool {
	content, err := w.cursor.Open(w.path)
	if err != nil {
		return false
	}
	n, err := content.ReadAt(w.chunk[:headSize], 0)
	isWhole := errors.Is(err, io.EOF)
	head := w.chunk[:n]
	if (err != nil && !isWhole) || textfile.Binary(head) || textfile.IsLFSPointer(head) {
		return false
	}
	head = textfile.Decode(head)
	if suppress.MayHave(head) {
		return false
	}
	file := &rules.File{Path: path, Text: head}
	suppress.NoteNone(file)
	var seen collection
	for _, rule := range readers {
		_, hasLines := textfile.EndOfLines(head, rule.Checker.HeadLines)
		if (!hasLines && !isWhole) || len(rule.Checker.File.CheckFile(file)) > 0 {
			return false
		}
		seen.takeJudged(rule, file)
	}
	into.merge(seen)
	return true
}
