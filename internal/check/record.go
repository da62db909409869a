package check

import (
	"slices"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Recording says how [Record] makes a baseline.
type Recording struct {
	Prune bool // drop what was mended, and add nothing
	// Typed says that the request's Extra is all that a run with types finds.
	// Without it, the entries that need types stay as they are.
	Typed bool
	// SomeRules says that only some of the rules run, so the others' entries stay.
	SomeRules bool
}

// A Record is what one root's baseline holds, and what it is to hold.
type Record struct {
	File     string            // from the top of the tree
	Exists   bool              // the file does
	Old, New baseline.Baseline // with paths from the root
	Refused  int               // findings that no baseline may hold
}

// Record returns a record for each root of a request that covers whole roots.
// An entry stays if the run could not tell whether it was mended.
func (how Recording) Record(request Request) ([]Record, error) {
	extra := request.Extra
	request.NoBaseline, request.Extra = true, nil
	plain, err := start(request)
	if err != nil {
		return nil, err
	}
	typed := plain
	if request.Extra = extra; len(extra) > 0 {
		if typed, err = start(request); err != nil {
			return nil, err
		}
	}
	var records []Record
	for _, j := range plain.jobs {
		record, err := j.record(how, typed.byRoot[j.root].result.Findings)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// record is given the job's findings as a run with types has them.
func (j *job) record(how Recording, withTypes []rules.Finding) (Record, error) {
	old, err := readBaseline(j.Roots, j.root)
	if err != nil {
		return Record{}, err
	}
	allowed := func(findings []rules.Finding) []rules.Finding {
		return slices.DeleteFunc(slices.Clone(findings), func(f rules.Finding) bool { return !j.mayBaseline(&f) })
	}
	found := baseline.Of(allowed(j.result.Findings))
	refused := len(j.result.Findings) - found.Count()
	withTypes = allowed(withTypes)
	found = found.Union(baseline.Of(unmarked(withTypes, found.Match(withTypes, false, nil))).AsTyped())

	known := old.Rename(old.Renames(found, j.gone, nil))
	if how.Prune {
		found = found.Intersect(known)
	}
	unreadable := map[string]bool{}
	for _, f := range j.result.Findings {
		if f.Rule == config.Unreadable {
			unreadable[f.Path] = true
		}
	}
	unseen := known.Filter(func(path, rule string, typed bool) bool {
		if typed && !how.Typed || how.SomeRules && j.config.Rule(rule) == nil || j.Tree.Kind(path) == tree.Missing && !j.gone(path) {
			return true
		}
		for path != "." && !unreadable[path] {
			path, _ = tree.Split(path)
		}
		return unreadable[path]
	})
	file := j.root.Outside(config.BaselineName)
	return Record{
		File: file, Exists: j.Tree.Kind(file) != tree.Missing, Refused: refused,
		Old: old.Relocate(j.root.Inside), New: found.Union(unseen).Relocate(j.root.Inside),
	}, nil
}
