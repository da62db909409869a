package check

import (
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// check runs every rule of the root, and fills in the result.
func (j *job) check() error {
	j.result.Files = len(j.files)
	j.result.Rules = slices.DeleteFunc(slices.Clone(j.config.Rules), func(r *rules.Rule) bool {
		return j.Only != nil && !r.Checker.IsZero() && !j.Only(r)
	})
	j.plan = newPlan(j.result.Rules)

	var wide harvest
	var beside sync.WaitGroup
	beside.Go(func() { j.checkTree(&wide) })
	parts, err := j.scanFiles()
	beside.Wait()
	if err != nil {
		return err
	}
	j.found.merge(parts...)
	if err := j.checkFolders(&wide); err != nil {
		return err
	}
	j.takeExtra(&wide)
	j.found.merge(wide)
	j.readOtherDirectives(wide.findings())
	j.found.merge(j.view.faults)
	j.suppress()
	return j.view.err
}

func (j *job) checkTree(into *harvest) {
	for _, r := range j.plan.rules {
		if r.tree != nil {
			j.keep(r, r.tree.CheckTree(j.view), into)
		}
	}
}

// keep takes those findings of a rule that looked beyond one file that belong in this run.
func (j *job) keep(r *planned, findings []rules.Finding, into *harvest) {
	into.add(r, j.root, slices.DeleteFunc(findings, func(f rules.Finding) bool {
		if !r.Applies(f.Path) || !j.covers(j.root.Outside(f.Path)) || j.view.Excluded(f.Path) || r.file != nil && j.config.Owns(f.Path) {
			return true
		}
		if !r.conditional() {
			return false
		}
		file := j.view.Read(f.Path)
		return file == nil || !r.holdsIn(file)
	}))
}

// covers reports whether a path is, or is under, one of the request.
func (r *run) covers(path string) bool { return withinAny(path, r.Paths) }

// withinAny reports whether a path is, or is under, one of the sorted paths.
func withinAny(path string, paths []string) bool {
	for {
		if _, found := slices.BinarySearch(paths, path); found || path == "." {
			return found
		}
		path, _ = tree.Split(path)
	}
}

func (j *job) takeExtra(into *harvest) {
	for _, finding := range j.Extra {
		i := slices.IndexFunc(j.plan.rules, func(r *planned) bool { return r.ID == finding.Rule })
		if _, ours := slices.BinarySearch(j.files, finding.Path); ours && i >= 0 {
			finding.Relocate(j.root.Inside)
			j.keep(j.plan.rules[i], []rules.Finding{finding}, into)
		}
	}
}

// checkFolders runs the rules that judge a folder's files together.
func (j *job) checkFolders(into *harvest) error {
	for _, r := range j.plan.rules {
		if r.folder == nil {
			continue
		}
		folders, err := j.cuedFolders(r)
		if err != nil {
			return err
		}
		for _, folder := range folders {
			var files []*rules.File
			for _, path := range j.group(r, folder) {
				if file := j.view.read(path); file != nil {
					files = append(files, file)
				}
			}
			j.keep(r, r.folder.CheckFolder(files), into)
			for _, file := range files {
				if file.Refusal != nil && !j.view.Excluded(file.Path) {
					into.unreadable(j.root.Outside(file.Path), file.Refusal)
				}
			}
		}
	}
	return nil
}

func (j *job) group(r *planned, folder string) []string {
	return slices.DeleteFunc(slices.Clone(j.view.directlyIn(folder)), func(path string) bool { return !r.readsTogether(path) })
}

// cuedFolders returns the folders in which some file holds a cue of the rule.
// Where the run covers only part of a folder, it searches the rest too.
func (j *job) cuedFolders(r *planned) ([]string, error) {
	var folders, rest []string
	for _, cued := range j.found.cued {
		if cued.rule.Rule == r.Rule { // a memo holds those of earlier plans
			folders = append(folders, cued.folder)
		}
	}
	if j.Changed != nil || len(j.listings) < len(j.Paths) {
		seen := map[string]bool{}
		for _, path := range j.view.Focus() {
			folder, _ := tree.Split(path)
			if !seen[folder] && r.readsTogether(path) && j.listingOf(j.root.Outside(path)) == nil {
				seen[folder] = true
				for _, path := range j.group(r, folder) {
					if _, done := slices.BinarySearch(j.files, j.root.Outside(path)); !done {
						rest = append(rest, j.root.Outside(path))
					}
				}
			}
		}
	}
	i := slices.Index(j.plan.rules, r)
	parts, err := j.each(j.plan, rest, func(s *scanner, into *harvest) {
		if j.Tree.Kind(s.path) != tree.File {
			return
		}
		if _, err := s.open(); err == nil && (s.hit[i] || slices.Contains(j.plan.cueless, i)) {
			folder, _ := tree.Split(j.root.Inside(s.path))
			into.cued = append(into.cued, cuedFolder{r, folder})
		}
	})
	for _, part := range parts {
		for _, cued := range part.cued {
			folders = append(folders, cued.folder)
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders), err
}
