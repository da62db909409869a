package compare

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// inherited reports, for each finding of each outcome, whether a parent of the
// change has it too. It takes all roots at once, since a file may move from one
// to another. An outcome's list is nil if there is nothing to compare.
func (c *comparison) inherited(ctx context.Context, outcomes []*engine.Outcome) ([][]bool, error) {
	byOutcome := make([][]bool, len(outcomes))
	if c.Change == nil {
		return byOutcome, nil
	}
	findings := joinFindings(outcomes)
	if len(findings) == 0 {
		return byOutcome, nil
	}
	parents, err := c.Change.Parents()
	if err != nil || len(parents) == 0 {
		return byOutcome, err
	}
	var inherited []bool
	for _, parent := range parents {
		inParent, err := c.foundIn(ctx, parent, c.rootsIn(parent, outcomes), findings, inherited)
		if err != nil {
			return nil, err
		}
		for i := range inherited {
			inParent[i] = inParent[i] || inherited[i]
		}
		inherited = inParent
	}
	for i, outcome := range outcomes {
		byOutcome[i] = inherited[:len(outcome.Findings)]
		inherited = inherited[len(outcome.Findings):]
	}
	return byOutcome, nil
}

// rootsIn returns today's configs, with the rules that the change remakes as the parent's files made them.
// Where those made none, the rule is as new as any that the config has gained.
func (c *comparison) rootsIn(parent tree.Parent, outcomes []*engine.Outcome) *config.Roots {
	if !slices.ContainsFunc(outcomes, func(outcome *engine.Outcome) bool { return outcome.Remade() != nil }) {
		return c.Roots
	}
	roots := c.Roots.WithSourcesOf(parent.Tree)
	for _, outcome := range outcomes {
		if _, err := roots.Of(outcome.Root.Folder).Config(); err != nil {
			return c.Roots
		}
	}
	return roots
}

// foundIn reports, for each finding, whether a parent has it under today's configs.
// Of several equal findings, it prefers those that an earlier parent has.
func (c *comparison) foundIn(
	ctx context.Context, parent tree.Parent, roots *config.Roots, findings []rules.Finding, inEarlier []bool,
) ([]bool, error) {
	request := c.wholeChange(parent)
	request.Roots = roots
	request.Spare = c.cleanNow(findings)
	before, err := findingsOf(ctx, request)
	if err != nil {
		return nil, err
	}
	old := baseline.Of(before)
	renames, err := c.renamesSince(ctx, parent, old, findings)
	if err != nil {
		return nil, err
	}
	old = old.Rename(renames)
	matched := old.Match(findings, false, inEarlier)
	if inEarlier != nil {
		return matched, nil
	}
	return old.Match(findings, false, c.onOldLines(parent.Tree, renames, findings, matched)), nil
}

// wholeChange returns the request to check, in a parent, all that the change
// touches. It is wider than the run, since a file may have come from anywhere.
func (c *comparison) wholeChange(parent tree.Parent) engine.Request {
	stillThere := func(path string) bool { return c.Tree.Kind(path).IsFile() }
	deleted := slices.DeleteFunc(slices.Clone(parent.Paths), stillThere)
	parent.Paths = tree.Merge(c.Change.Paths, deleted)
	return engine.Request{
		Tree:     parent.Tree,
		Roots:    c.Roots,
		Scope:    engine.Scope{Paths: append(slices.Clip(c.Paths), "."), Change: parent.AsChange(), Only: c.Only},
		Observer: engine.Observer{Progress: c.Observer.Progress},
	}
}

// cleanNow returns a test for the files that are there and have none of the
// findings. What such a file had before cannot matter.
func (c *comparison) cleanNow(findings []rules.Finding) func(path string) bool {
	flagged := map[string]bool{}
	for i := range findings {
		flagged[findings[i].Path] = true
	}
	return func(path string) bool { return !flagged[path] && c.Tree.Kind(path).IsFile() }
}

// renamesSince maps the old path of each renamed file with findings to its new path.
func (c *comparison) renamesSince(
	ctx context.Context, parent tree.Parent, old baseline.Baseline, findings []rules.Finding,
) (map[string]string, error) {
	isNew := func(path string) bool { return !parent.Tree.Kind(path).IsFile() }
	renames := old.Renames(baseline.Of(findings), c.isDeleted, isNew)
	if len(renames) > 0 && !c.Covers(".") {
		// A file outside the run may be the renamed one, and the one inside only its copy.
		now := tree.Parent{Tree: c.Tree, Paths: parent.Paths}
		all, err := findingsOf(ctx, c.wholeChange(now))
		if err != nil {
			return nil, err
		}
		renames = old.Renames(baseline.Of(all), c.isDeleted, isNew)
	}
	dropUnlike(renames, parent.Tree, c.Tree)
	return renames, nil
}

// dropUnlike takes out the renames whose two files share findings and little
// else: one file was deleted, and another written. Each file is held against all
// those of the other side, since files with equal findings pair up by chance.
func dropUnlike(renames map[string]string, before, after tree.Snapshot) {
	ofOld, allOld := hashLines(before, maps.Keys(renames))
	ofNew, allNew := hashLines(after, maps.Values(renames))
	maps.DeleteFunc(renames, func(from, to string) bool {
		return !baseline.HasHalf(allNew, ofOld[from]) && !baseline.HasHalf(allOld, ofNew[to])
	})
}

// hashLines returns the lines of each of some files, and those of them all.
func hashLines(snapshot tree.Snapshot, paths iter.Seq[string]) (byPath map[string][]uint64, all map[uint64]bool) {
	byPath = map[string][]uint64{}
	all = map[uint64]bool{}
	for path := range paths {
		byPath[path] = baseline.LineHashes(readText(snapshot, path))
		for _, hash := range byPath[path] {
			all[hash] = true
		}
	}
	return byPath, all
}

// onOldLines marks the findings that are not on an added line. When a change adds
// a copy of a line, the copy is the one to report, wherever it stands. That choice
// comes up only in a file with both matched and unmatched findings.
func (c *comparison) onOldLines(
	parent tree.Snapshot, renames map[string]string, findings []rules.Finding, matched []bool,
) []bool {
	oldPaths := map[string]string{}
	for from, to := range renames {
		oldPaths[to] = from
	}
	onOldLine := slices.Clone(matched)
	end := 0
	for start := 0; start < len(findings); start = end {
		path := findings[start].Path
		for end < len(findings) && findings[end].Path == path {
			end++
		}
		if !slices.Contains(matched[start:end], true) || !slices.Contains(matched[start:end], false) {
			continue
		}
		added := addedLines(hashedLines(parent, cmp.Or(oldPaths[path], path)), hashedLines(c.Tree, path))
		for i := start; i < end; i++ {
			onOldLine[i] = !added[findings[i].Start.Line]
		}
	}
	return onOldLine
}

// hashedLines returns a file's text with each line as its hash, so that a diff does not see spacing.
func hashedLines(snapshot tree.Snapshot, path string) string {
	var hashed []byte
	for line := range bytes.Lines(readText(snapshot, path)) {
		hashed = strconv.AppendUint(hashed, textfile.HashUnspaced(line), 36)
		hashed = append(hashed, '\n')
	}
	return string(hashed)
}

// addedLines returns the numbers of the lines that after has and before has not.
func addedLines(before, after string) map[int]bool {
	added := map[int]bool{}
	line := 1 // in after
	done := 0 // the bytes of before that have been passed
	for _, edit := range udiff.Lines(before, after) {
		line += strings.Count(before[done:edit.Start], "\n")
		for range strings.Count(edit.New, "\n") {
			added[line] = true
			line++
		}
		done = edit.End
	}
	return added
}
