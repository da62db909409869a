package compare

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Baselines reads the baseline of each root.
type Baselines struct {
	roots *config.Roots
	top   func() (baseline.Baseline, error) // that of the outermost root
}

// OpenBaselines starts to read the outermost root's baseline, which most runs
// need, so that it is parsed while the engine searches. Call Close afterwards.
func OpenBaselines(roots *config.Roots) *Baselines {
	top := sync.OnceValues(func() (baseline.Baseline, error) { return readBaseline(roots, roots.Of(".")) })
	go top() //nolint:errcheck // Its result is taken later.
	return &Baselines{roots: roots, top: top}
}

// Close waits until nothing is being read.
func (b *Baselines) Close() { _, _ = b.top() }

func (b *Baselines) of(root *config.Root) (baseline.Baseline, error) {
	if root.Folder == "." {
		return b.top()
	}
	return readBaseline(b.roots, root)
}

// readBaseline returns a root's baseline, with paths from the top of the tree. With no file it is empty.
func readBaseline(roots *config.Roots, root *config.Root) (baseline.Baseline, error) {
	path := root.ToTop(config.BaselineName)
	switch roots.Snapshot.Kind(path) {
	case tree.Missing:
		return baseline.Baseline{}, nil
	case tree.Folder, tree.Link, tree.Special:
		return baseline.Baseline{}, fmt.Errorf("%s: the baseline must be a regular file", roots.Shown(path))
	}
	raw, err := tree.ReadFile(roots.Snapshot, path, textfile.TextLimit)
	if err != nil {
		return baseline.Baseline{}, fmt.Errorf("%s: %w", roots.Shown(path), oserr.Cause(err))
	}
	recorded, err := baseline.Parse(roots.Shown(path), textfile.Decode(raw))
	return recorded.Relocate(root.ToTop), err
}

func mayBaseline(outcome *engine.Outcome, finding *rules.Finding) bool {
	return !outcome.Config.Rule(finding.Rule).NoBaseline
}

// baselined reports, for each finding, whether the root's baseline holds it. It
// returns nil if none is held. Of equal findings, it prefers the inherited ones.
func (c *comparison) baselined(ctx context.Context, outcome *engine.Outcome, inherited []bool) ([]bool, error) {
	if c.baselines == nil {
		return nil, nil
	}
	recorded, err := c.baselines.of(outcome.Root)
	if err != nil || len(outcome.Findings) == 0 || recorded.Count() == 0 {
		return nil, err
	}
	recorded = recorded.Upgrade(outcome.Findings)
	withTypes := len(c.Extra) > 0
	matched := recorded.Match(outcome.Findings, withTypes, inherited)
	if c.Change != nil {
		// What a renamed file brought along is inherited, and a parent shows a rename better.
		return matched, nil
	}
	// Looking for renames may take another run, so first see whether one could help.
	if len(recorded.Renames(baseline.Of(unmatched(outcome.Findings, matched)), c.isDeleted, nil)) == 0 {
		return matched, nil
	}
	all, err := c.wholeRoot(ctx, outcome)
	if err != nil {
		return nil, err
	}
	recorded = recorded.Upgrade(all)
	renames := recorded.LikelyRenames(baseline.Of(all), c.isDeleted, c.textOf)
	return recorded.Rename(renames).Match(outcome.Findings, withTypes, nil), nil
}

// wholeRoot returns the findings of every rule in all of an outcome's root. A file
// outside the run may be the renamed one, and the one inside only its copy.
func (c *comparison) wholeRoot(ctx context.Context, outcome *engine.Outcome) ([]rules.Finding, error) {
	if c.Only == nil && c.Covers(outcome.Root.Folder) {
		return outcome.Findings, nil
	}
	outcomes, err := engine.Run(ctx, engine.Request{
		Tree:  c.Tree,
		Roots: c.Roots,
		Scope: engine.Scope{Paths: append(slices.Clip(c.Paths), outcome.Root.Folder)},
		Extra: c.Extra,
	})
	otherRoot := func(other *engine.Outcome) bool { return other.Root != outcome.Root }
	return joinFindings(slices.DeleteFunc(outcomes, otherRoot)), err
}

// textOf returns the text of a file, or nil if it cannot be read.
func (c *comparison) textOf(path string) []byte { return readText(c.Tree, path) }

func readText(snapshot tree.Snapshot, path string) []byte {
	raw, _ := tree.ReadFile(snapshot, path, textfile.TextLimit)
	return textfile.Decode(raw)
}

// unmatched returns a new slice of the findings that are not marked as matched.
func unmatched(findings []rules.Finding, matched []bool) []rules.Finding {
	var rest []rules.Finding
	for i := range findings {
		if !matched[i] {
			rest = append(rest, findings[i])
		}
	}
	return rest
}
