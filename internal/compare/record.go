package compare

import (
	"context"
	"slices"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Recording says how baselines are recorded.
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
	Exists   bool              // whether that file does
	Old, New baseline.Baseline // with paths from the root
	Refused  int               // how many findings no baseline may hold
}

// Record returns a record for each root of a request that covers whole roots.
// An old entry stays if the run could not tell whether it was mended.
func (how Recording) Record(ctx context.Context, request engine.Request) ([]Record, error) {
	// An entry is marked if only types show its finding, which takes a run with them and one without.
	withoutTypes := request
	withoutTypes.Extra = nil
	plain, err := runAwake(ctx, withoutTypes)
	if err != nil {
		return nil, err
	}
	typed := plain
	if len(request.Extra) > 0 {
		typed, err = runAwake(ctx, request)
		if err != nil {
			return nil, err
		}
	}
	typedByRoot := map[*config.Root]*engine.Outcome{}
	for _, outcome := range typed {
		typedByRoot[outcome.Root] = outcome
	}

	c := &comparison{Request: request, isDeleted: tree.Deleted(request.Tree)}
	var records []Record
	for _, outcome := range plain {
		record, err := c.record(how, outcome, typedByRoot[outcome.Root])
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// runAwake runs the engine, and leaves out the findings of packs that have no sign.
func runAwake(ctx context.Context, request engine.Request) ([]*engine.Outcome, error) {
	outcomes, err := engine.Run(ctx, request)
	for _, outcome := range outcomes {
		outcome.Findings, _, err = outcome.DropDormant(ctx, outcome.Findings)
		if err != nil {
			return nil, err
		}
	}
	return outcomes, err
}

// record is given the outcome of one root without types, and with them.
func (c *comparison) record(how Recording, plain, typed *engine.Outcome) (Record, error) {
	root := plain.Root
	old, err := readBaseline(c.Roots, root)
	if err != nil {
		return Record{}, err
	}
	found := baseline.Of(recordable(plain))
	refused := len(plain.Findings) - found.Count()

	withTypes := recordable(typed)
	onlyWithTypes := unmatched(withTypes, found.Match(withTypes, false, nil))
	found = found.Union(baseline.Of(onlyWithTypes).AsTyped())

	old = old.Upgrade(typed.Findings)
	renamed := old.Rename(old.LikelyRenames(found, c.isDeleted, c.textOf))
	if how.Prune {
		found = found.Intersect(renamed)
	}
	unchecked := renamed.Filter(c.uncheckedBy(how, plain))

	file := root.ToTop(config.BaselineName)
	return Record{
		File:    file,
		Exists:  c.Tree.Kind(file) != tree.Missing,
		Old:     old.Relocate(root.ToRoot),
		New:     found.Union(unchecked).Sampled(c.textOf, old).Relocate(root.ToRoot),
		Refused: refused,
	}, nil
}

// recordable returns the findings that a baseline may hold.
func recordable(outcome *engine.Outcome) []rules.Finding {
	refused := func(finding rules.Finding) bool { return !mayBaseline(outcome, &finding) }
	return slices.DeleteFunc(slices.Clone(outcome.Findings), refused)
}

// uncheckedBy returns a test for the entries whose findings a run could not have made.
func (c *comparison) uncheckedBy(how Recording, outcome *engine.Outcome) func(path, rule string, typed bool) bool {
	unreadable := map[string]bool{} // files and folders
	for _, finding := range outcome.Findings {
		if finding.Rule == config.Unreadable {
			unreadable[finding.Path] = true
		}
	}
	return func(path, rule string, typed bool) bool {
		switch {
		case typed && !how.Typed:
			return true
		case how.SomeRules && outcome.Config.Rule(rule) == nil:
			return true
		case tree.OffDisk(c.Tree, path):
			return true
		}
		for path != "." && !unreadable[path] {
			path, _ = tree.Split(path)
		}
		return unreadable[path]
	}
}
