package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Tree returns all that is under the outcome's root, as its rules saw it.
func (o *Outcome) Tree() rules.Tree { return o.run.view }

// ReadOnce returns the file at a path from the top, or nil. Unlike [Outcome.Tree], it does not keep it.
func (o *Outcome) ReadOnce(path string) *rules.File {
	file := o.run.view.readListed(o.Root.ToRoot(path))
	if file == nil {
		return nil
	}
	return &rules.File{Path: path, Text: file.Text}
}

// Checked reports whether the run took in the file at a path.
func (o *Outcome) Checked(path string) bool { return tree.Contains(o.run.files, path) }

// Saw reports whether the run showed a rule the file at a path, or would have if it held a cue.
func (o *Outcome) Saw(rule *rules.Rule, path string) bool {
	return rule.When == nil && rule.AutoWhen == nil && o.Checked(path) && rule.Applies(o.Root.ToRoot(path))
}

// Survey returns what some rules would find anywhere under the outcome's root,
// if nothing limited them: no scope, exclude, `paths`, condition or directive.
// It reads a file for a rule only if wanted says so. A file that cannot be read
// gives a finding of driftvet/unreadable.
func (o *Outcome) Survey(
	ctx context.Context, some []*rules.Rule, wanted func(rule *rules.Rule, path string) bool,
) ([]rules.Finding, error) {
	r := o.run
	var unlimited []*rules.Rule
	for _, rule := range some {
		unlimited = append(unlimited, &rules.Rule{ID: rule.ID, Checker: rule.Checker})
	}
	p := newPlan(unlimited)

	var found collection
	whole := &wholeTree{Tree: r.view}
	for _, rule := range p.rules {
		if rule.Checker.Tree != nil {
			found.add(rule, r.root, rule.Checker.Tree.CheckTree(whole))
		}
	}

	var files []string
	for _, path := range r.view.Under(".") {
		fromTop := r.root.ToTop(path)
		wantedBy := func(rule *rules.Rule) bool { return wanted(rule, fromTop) }
		if !r.config.Owns(path) && slices.ContainsFunc(some, wantedBy) {
			files = append(files, fromTop)
		}
	}
	r.Observer.Progress.Total.Add(int64(len(files)))
	parts, err := r.forEachFile(ctx, p, files, func(w *worker, into *collection) {
		err := r.surveyFile(w, func(id, path string) bool { return wanted(r.config.Rule(id), path) }, into)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			into.addUnreadable(w.path, err)
		}
	})
	found.merge(parts...)
	return found.findings(), cmp.Or(err, r.view.err)
}

func (r *rootRun) surveyFile(w *worker, wanted func(rule, path string) bool, into *collection) error {
	if r.Tree.Kind(w.path) != tree.File {
		return nil
	}
	hit, err := w.open()
	// A source file is no less a program for a NUL in one of its strings, or for being UTF-16 with no mark.
	hasNUL := err == nil && w.binary && syntax.ByPath(w.path) != syntax.Unknown
	if (!hit && !hasNUL) || err != nil {
		return err
	}
	file, err := w.load(r.root.ToRoot(w.path))
	if err != nil {
		return err
	}
	defer syntax.Release(file)
	if hasNUL {
		file.Text = bytes.ReplaceAll(file.Text, []byte{0}, nil)
	}
	for _, rule := range w.plan.rules {
		if (w.hit[rule.index] || hasNUL) && rule.reads(file.Path) && wanted(rule.ID, w.path) {
			into.show(rule, r.root, file, &w.packer)
		}
	}
	return file.Refusal
}

// A wholeTree is a view whose focus is every file under the root.
type wholeTree struct {
	rules.Tree
	memo rules.Memo // of its own, since what rules derive depends on the focus
}

func (t *wholeTree) Focus() []string { return t.Under(".") }

func (t *wholeTree) Memo() *rules.Memo { return &t.memo }
