package layout

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// belowPlainFolders returns the part of a folder that lies below the plain folders
// with which one of the globs starts: "a/b" for "src/a/b" and "src/**/*.py".
func belowPlainFolders(folder string, globs []string) string {
	below := folder
	for _, pattern := range globs {
		plain, _ := tree.Split(plainStart(strings.TrimPrefix(path.Clean("/"+pattern), "/")))
		rest, ok := strings.CutPrefix(folder+"/", tree.Prefix(plain))
		if ok && len(rest) <= len(below) {
			below = strings.TrimSuffix(rest, "/")
		}
	}
	return below
}

// An eachFolderEntry says what each of some folders must hold.
type eachFolderEntry struct {
	entry
	each    folderGlobs
	require []requirement
}

// check reports what is required and absent, in the folders that the run takes in whole.
func (e *eachFolderEntry) check(root rules.Tree, rule *rules.Rule) []rules.Finding {
	var findings []rules.Finding
	for folder := range foldersAbove(e.ownersAmong(root, e.require)) {
		// A change may have removed the folder.
		if !e.each.match(folder) || !root.Covers(folder) || len(root.Under(folder)) == 0 {
			continue
		}
		_, name := tree.Split(folder)
		o := owner{folder: folder, name: name, stem: name, dir: belowPlainFolders(folder, e.Globs.Written)}
		for _, required := range e.require {
			if required.isMet(root, o) {
				continue
			}
			missing := required.of(o, asWritten)
			problem := fmt.Sprintf("the folder %q needs %s", folder, missing)
			if tree.Within(missing, folder) {
				problem = fmt.Sprintf("the folder %q must hold %s", folder, missing[len(tree.Prefix(folder)):])
			}
			finding := rules.OnPlace(missing, e.Message(problem, "add it"))
			// A finding outside the run or the rule's paths would be dropped.
			if !root.Covers(missing) || (!rule.Applies(missing) && !rule.Excludes(missing)) {
				finding.Path = e.firstFileIn(root, rule, folder)
			}
			if finding.Path != "" {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// ownersAmong returns the files among which, or above which, owners are sought. A change
// may delete what an untouched owner requires, so those that might have are sought everywhere.
func (e *entry) ownersAmong(root rules.Tree, requirements []requirement) []string {
	focus := e.Focus(root)
	changed := root.Changed()
	mayBeRequired := func(r requirement) bool { return slices.ContainsFunc(changed, r.anyOwners().Match) }
	if changed == nil || !slices.ContainsFunc(requirements, mayBeRequired) {
		return focus
	}
	leftOut := func(file string) bool { return e.leavesOut(root, file) }
	return slices.DeleteFunc(slices.Clone(root.Under(".")), leftOut)
}

// An eachFileEntry says which companions each of some files must have.
type eachFileEntry struct {
	entry
	require []requirement
}

func (e *eachFileEntry) check(root rules.Tree, rule *rules.Rule) []rules.Finding {
	var findings []rules.Finding
	reported := map[string]bool{}
	for _, file := range e.ownersAmong(root, e.require) {
		if !e.Globs.Match(file) || !rule.Applies(file) {
			continue
		}
		for _, required := range e.require {
			missing := e.missingFor(root, file, required)
			if missing == "" || reported[missing] || !root.Has(file) {
				continue
			}
			reported[missing] = true
			problem := fmt.Sprintf("%s needs %s", quote.Text(file), missing)
			finding := rules.OnPlace(missing, e.Message(problem, "add it"))
			finding.NeededBy = file
			// A finding outside the run, or where the rule does not apply, would be dropped.
			if !root.Covers(missing) || !rule.Applies(missing) || root.Excluded(missing) {
				finding.Path = file
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// missingFor returns the companion that a file lacks, or "". A stem may end at any dot of the name.
// A file that has the form of a companion needs none, so cart_test.go asks for no cart_test_test.go.
func (e *eachFileEntry) missingFor(root rules.Tree, file string, required requirement) string {
	folder, name := tree.Split(file)
	o := owner{folder: folder, name: name, dir: belowPlainFolders(folder, e.Globs.Written)}
	stems := stemsOf(name)
	o.stem = stems[0]
	if required.of(o, asWritten) != file && required.isForm(o, file) {
		return ""
	}
	missing := ""
	for i, stem := range stems {
		o.stem = stem
		companion := required.of(o, asWritten)
		// "$stem.ts" asks cart.test.ts for cart.ts, and not for itself.
		if companion == file && i == 0 && len(stems) > 1 {
			continue
		}
		if required.isMet(root, o) {
			return ""
		}
		if missing == "" {
			missing = companion
		}
	}
	return missing
}

// stemsOf returns a name without one, two or more of its extensions, longest first.
func stemsOf(name string) []string {
	var stems []string
	for i := len(name) - 1; i > 0; i-- {
		if name[i] == '.' {
			stems = append(stems, name[:i])
		}
	}
	if stems == nil {
		return []string{name}
	}
	return stems
}
