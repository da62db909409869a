package check

import (
	"iter"
	"slices"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// spareFrozen takes the fix from each finding whose fix would edit or move a file that a rule
// freezes, that git's attributes mark as generated, or that cannot be written. Where a
// program depends on the name there, it stays everywhere.
func (r *rootResult) spareFrozen(snapshot tree.Snapshot) error {
	var paths []string
	for i := range r.Findings {
		for path := range touchedBy(&r.Findings[i]) {
			if len(paths) == 0 || path != paths[len(paths)-1] {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)

	holds := map[string]*rules.Hold{}
	for _, path := range paths {
		hold := r.whyFrozen(snapshot, path)
		if hold != nil {
			holds[path] = hold
		}
	}
	generated, err := tree.WithAttribute(snapshot, paths, "linguist-generated")
	for _, path := range generated {
		holds[path] = &rules.Hold{Place: path, Reason: string(frozen.Generated), Release: frozen.Regenerate}
	}
	if len(holds) == 0 {
		return err
	}
	for i := range r.Findings {
		finding := &r.Findings[i]
		for path := range touchedBy(finding) {
			if holds[path] != nil {
				withhold(finding, holds[path])
				break
			}
		}
	}
	return err
}

func withhold(finding *rules.Finding, hold *rules.Hold) {
	finding.Fix = nil
	finding.Message += "; no fix, as " + hold.Reason
	finding.Hold = hold
	if finding.Rename != nil {
		use := *finding.Rename // Findings in other files may share it.
		use.Obstacle = hold.Reason
		use.Release = hold.Release
		finding.Rename = &use
	}
}

// touchedBy yields the files that the fix of a finding edits or moves, if it has one.
func touchedBy(finding *rules.Finding) iter.Seq[string] {
	return func(yield func(string) bool) {
		fix := finding.Fix
		if fix == nil {
			return
		}
		if len(fix.Edits)+len(fix.Moves) == 0 { // a terse finding's
			yield(finding.Path)
		}
		for _, edit := range fix.Edits {
			if !yield(edit.Path) {
				return
			}
		}
		for _, move := range fix.Moves {
			if !yield(move.From) {
				return
			}
		}
	}
}

// whyFrozen returns why the config or the checkout keeps a file as it is, or nil.
func (r *rootResult) whyFrozen(snapshot tree.Snapshot, path string) *rules.Hold {
	belowRoot := r.outcome.Root.ToRoot(path)
	rule := r.outcome.Config.FrozenBy(belowRoot)
	if rule != "" {
		return &rules.Hold{Place: path, Reason: rule + " freezes " + belowRoot, Release: "take the file out of that rule"}
	}
	state := tree.WhyUnwritable(snapshot, path)
	if state != "" {
		return &rules.Hold{Place: path, Reason: "its file is " + state, Release: "check that file out, as UTF-8"}
	}
	return nil
}
