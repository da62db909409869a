// Package layout is the kind of rule that says what lives where: which files a
// folder may hold and which it must, what they are called, and how large they are.
package layout

import (
	"iter"
	"strings"

	"github.com/driftvet/driftvet/internal/subject"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the layout kind, whose checker is a [rules.TreeChecker]. Only a
// rule that counts lines is also a [rules.FileChecker], so no other has files read.
func Kind() rules.Kind { return rules.Kind{Key: "layout", Build: build} }

type checker struct {
	rule *rules.Rule

	files       []*fileEntry
	folders     []*folderEntry
	eachFolders []*eachFolderEntry
	eachFiles   []*eachFileEntry
}

// An entry holds what every item of a layout has.
type entry struct{ subject.Entry }

// leavesOut reports whether a file is excluded, as far as this entry is concerned.
func (e *entry) leavesOut(root rules.Tree, path string) bool {
	return !e.NamesDependencies && root.Excluded(path)
}

// firstFileIn returns a file on which to report a folder, or "" if the rule may report none there.
func (e *entry) firstFileIn(root rules.Tree, rule *rules.Rule, folder string) string {
	for _, path := range root.Under(folder) {
		if rule.Applies(path) && !e.leavesOut(root, path) {
			return path
		}
	}
	return ""
}

func (c *checker) CheckTree(root rules.Tree) []rules.Finding {
	findings := c.checkFiles(root)
	for _, entry := range c.folders {
		findings = append(findings, entry.check(root, c.rule)...)
	}
	for _, entry := range c.eachFolders {
		findings = append(findings, entry.check(root, c.rule)...)
	}
	for _, entry := range c.eachFiles {
		findings = append(findings, entry.check(root, c.rule)...)
	}
	return findings
}

// foldersAbove yields the root and every folder above one of the sorted paths, once each.
func foldersAbove(paths []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(".") {
			return
		}
		for entry := range tree.Entries(paths) {
			folder, ok := strings.CutSuffix(entry, "/")
			if ok && !yield(folder) {
				return
			}
		}
	}
}
