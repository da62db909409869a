package check

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

type ruleInFile struct{ rule, path string }

// survey adds to the hidden findings what the rules that rename would find in
// every other source file under the root: those outside the run, those that are
// excluded, and those where the rule does not apply.
func (j *job) survey() error {
	var renaming []*rules.Rule
	judged := map[ruleInFile]bool{}
	for _, findings := range [][]rules.Finding{j.result.Findings, j.hidden} {
		for i := range findings {
			f := &findings[i]
			if f.Start.Line > 0 {
				judged[ruleInFile{f.Rule, f.Path}] = true
			}
			if rule := j.config.Rule(f.Rule); f.Rename != nil && f.Fix != nil && !slices.Contains(renaming, rule) {
				renaming = append(renaming, rule)
			}
		}
	}
	if renaming == nil {
		return nil
	}
	var files []string
	for _, path := range j.view.Under(".") {
		// One of an unknown language may be a script, or a language that the lexer lacks.
		if !syntax.ByPath(path).IsProse() && !j.config.Owns(path) && slices.ContainsFunc(renaming, func(r *rules.Rule) bool {
			return !judged[ruleInFile{r.ID, j.root.Outside(path)}]
		}) {
			files = append(files, j.root.Outside(path))
		}
	}
	j.Progress.Total.Add(int64(len(files)))
	for i, rule := range renaming {
		renaming[i] = &rules.Rule{ID: rule.ID, Checker: rule.Checker} // without its conditions
	}
	p := newPlan(renaming)
	var names harvest // a name in an import may be that of any file
	whole := &wholeTree{Tree: j.view}
	for _, r := range p.rules {
		if r.tree != nil {
			names.add(r, j.root, r.tree.CheckTree(whole))
		}
	}
	for _, f := range names.findings() {
		j.leave(f, j.whyElsewhere(f.Path))
	}
	parts, err := j.each(p, files, func(s *scanner, into *harvest) {
		if j.Tree.Kind(s.path) != tree.File {
			return
		}
		if err := j.surveyFile(s, judged, into); err != nil && !errors.Is(err, fs.ErrNotExist) &&
			syntax.ByPath(s.path).IsCode() {
			into.unreadable(s.path, err)
		}
	})
	for _, part := range parts {
		for _, f := range part.findings() {
			if f.Start.Line == 0 {
				return fmt.Errorf("nothing was renamed, as a source file that may use the names cannot be read: %s %s", f.Path, f.Message)
			}
			j.leave(f, j.whyElsewhere(f.Path))
		}
	}
	return errors.Join(err, j.view.err)
}

func (j *job) whyElsewhere(path string) string {
	_, checked := slices.BinarySearch(j.files, path)
	switch {
	case checked:
		return "where the rule does not apply"
	case j.view.Excluded(j.root.Inside(path)):
		return "excluded"
	}
	return "outside this run"
}

// goFiles returns the Go files of a folder, with paths from the top.
func (j *job) goFiles(folder string) (files []*rules.File) {
	for _, path := range j.view.directlyIn(j.root.Inside(folder)) {
		if syntax.ByPath(path) != syntax.Go {
			continue
		}
		if file := j.view.read(path); file != nil {
			file.Path, files = j.root.Outside(path), append(files, file)
		}
	}
	return files
}

// A wholeTree is a view whose focus is every file under the root.
type wholeTree struct {
	rules.Tree
	memo rules.Memo
}

func (t *wholeTree) Focus() []string { return t.Under(".") }

func (t *wholeTree) Memo() *rules.Memo { return &t.memo }

func (j *job) surveyFile(s *scanner, judged map[ruleInFile]bool, into *harvest) error {
	if hit, err := s.open(); !hit || err != nil {
		return err
	}
	file, err := s.load(j.root.Inside(s.path))
	if err != nil {
		return err
	}
	for i, r := range s.plan.rules {
		if s.hit[i] && r.reads(file.Path) && !judged[ruleInFile{r.ID, s.path}] {
			into.add(r, j.root, r.file.CheckFile(file))
		}
	}
	return file.Refusal
}
