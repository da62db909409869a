package check

import (
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// hideKnown takes from each job's result what a parent tree or the baseline has.
func (r *run) hideKnown() error {
	if err := r.markInherited(); err != nil {
		return err
	}
	for _, j := range r.jobs {
		baselined, err := j.baselined()
		if err != nil {
			return err
		}
		if baselined == nil && j.inherited == nil {
			continue
		}
		kept := j.result.Findings[:0]
		for i, f := range j.result.Findings {
			why := "older than this change"
			switch {
			case baselined != nil && baselined[i] && j.mayBaseline(&f):
				j.result.Baselined++
				why = "baselined"
			case j.inherited == nil || !j.inherited[i] || f.Rule == config.Unreadable:
				kept = append(kept, f)
				continue
			}
			if f.Rename != nil {
				j.leave(f, why)
			}
		}
		j.result.Findings = kept
	}
	return nil
}

func (j *job) mayBaseline(f *rules.Finding) bool { return !j.config.Rule(f.Rule).NoBaseline }

// baselined reports, for each finding, whether the root's baseline holds it; nil is none.
func (j *job) baselined() ([]bool, error) {
	if j.NoBaseline {
		return nil, nil
	}
	known, err := j.baseline()
	if err != nil || len(j.result.Findings) == 0 || known.Count() == 0 {
		return nil, err
	}
	findings, typed := j.result.Findings, len(j.Extra) > 0
	held := known.Match(findings, typed, j.inherited)
	if j.Parents != nil {
		return held, nil // the parent has what a renamed file brought along, and knows a rename better
	}
	// Only a finding that nothing hides yet is worth looking for a rename.
	renames := known.Renames(baseline.Of(unmarked(findings, held)), j.gone, nil)
	if len(renames) == 0 {
		return held, nil
	}
	all := findings
	if j.Only != nil || !j.covers(j.root.Folder) {
		// A file outside the run may be the renamed one, and this one its copy.
		whole, err := Run(Request{Tree: j.Tree, Roots: j.Roots, Paths: append(slices.Clip(j.Paths), j.root.Folder), Extra: j.Extra, NoBaseline: true})
		if err != nil {
			return nil, err
		}
		all = slices.DeleteFunc(whole.Findings, func(f rules.Finding) bool { return j.rootOf(f.Path) != j.root })
	}
	return known.Rename(known.Renames(baseline.Of(all), j.gone, nil)).Match(findings, typed, nil), nil
}

func (r *run) rootOf(path string) *config.Root {
	folder, _ := tree.Split(path)
	return r.Roots.Of(folder)
}

// unmarked returns a new slice of the findings that are not marked.
func unmarked(findings []rules.Finding, marked []bool) []rules.Finding {
	var rest []rules.Finding
	for i := range findings {
		if !marked[i] {
			rest = append(rest, findings[i])
		}
	}
	return rest
}

// readBaseline returns a root's baseline, with paths from the top of the tree. With no file it is empty.
func readBaseline(roots *config.Roots, root *config.Root) (baseline.Baseline, error) {
	path := root.Outside(config.BaselineName)
	switch roots.Source.Kind(path) {
	case tree.Missing:
		return baseline.Baseline{}, nil
	case tree.Folder, tree.Link, tree.Special:
		return baseline.Baseline{}, fmt.Errorf("%s: the baseline must be a regular file", roots.Shown(path))
	}
	raw, err := tree.ReadFile(roots.Source, path, textfile.TextLimit)
	if err != nil {
		return baseline.Baseline{}, fmt.Errorf("%s: %w", roots.Shown(path), oserr.Cause(err))
	}
	known, err := baseline.Parse(roots.Shown(path), textfile.Decode(raw))
	return known.Relocate(root.Outside), err
}
