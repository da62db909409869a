package engine

import (
	"context"
	"slices"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// checkFolders runs the rules that look at a folder's files together.
func (r *rootRun) checkFolders(ctx context.Context, into *collection) error {
	for _, rule := range r.plan.rules {
		if rule.Checker.Folder == nil {
			continue
		}
		folders, err := r.cuedFolders(ctx, rule)
		if err != nil {
			return err
		}
		for _, folder := range folders {
			if err := ctx.Err(); err != nil {
				return err
			}
			r.checkFolder(rule, folder, into)
		}
	}
	return nil
}

func (r *rootRun) checkFolder(rule *plannedRule, folder string, into *collection) {
	var files []*rules.File
	for _, path := range r.groupIn(folder, rule) {
		file := r.view.readListed(path)
		if file != nil {
			files = append(files, file)
		}
	}
	r.collectInScope(rule, rule.Checker.Folder.CheckFolder(files), into)
	for _, file := range files {
		into.takeJudged(rule, file)
		if file.Refusal != nil && !r.view.Excluded(file.Path) {
			into.addUnreadable(r.root.ToTop(file.Path), file.Refusal)
		}
	}
}

// groupIn returns the files of a folder that a rule reads together. Its paths are below the root.
func (r *rootRun) groupIn(folder string, rule *plannedRule) []string {
	var group []string
	for _, path := range r.view.directlyIn(folder) {
		if rule.readsTogether(path) {
			group = append(group, path)
		}
	}
	return group
}

// cuedFolders returns the folders in which some file holds a cue of the rule.
func (r *rootRun) cuedFolders(ctx context.Context, rule *plannedRule) ([]string, error) {
	parts, err := r.forEachFile(ctx, r.plan, r.unsearchedSiblings(rule), func(w *worker, into *collection) {
		if r.Tree.Kind(w.path) != tree.File {
			return
		}
		_, err := w.open()
		if err == nil && (w.hit[rule.index] || rule.hasNoCues) {
			into.addCued(rule, r.root.ToRoot(w.path))
		}
	})
	var folders []string
	for _, part := range append(parts, r.collected) {
		for _, cued := range part.cued {
			if cued.rule == rule.Rule {
				folders = append(folders, cued.folder)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders), err
}

// unsearchedSiblings returns the files that a rule reads together with those of
// the run, and that the run itself has not searched for cues.
func (r *rootRun) unsearchedSiblings(rule *plannedRule) []string {
	if r.Change == nil && len(r.listings) == len(r.Paths) {
		return nil // the run is over whole folders
	}
	var siblings []string
	seen := map[string]bool{}
	for _, path := range r.view.Focus() {
		folder, _ := tree.Split(path)
		if seen[folder] || !rule.readsTogether(path) || r.listingOf(r.root.ToTop(path)) != nil {
			continue
		}
		seen[folder] = true
		for _, sibling := range r.groupIn(folder, rule) {
			sibling = r.root.ToTop(sibling)
			if !tree.Contains(r.files, sibling) {
				siblings = append(siblings, sibling)
			}
		}
	}
	return siblings
}
