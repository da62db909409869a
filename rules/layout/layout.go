// Package layout is the kind of rule that says what lives where: which files a
// folder may hold and which it must, what they are called, and how large they are.
package layout

import (
	"iter"
	"strings"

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
type entry struct {
	subject string // how the item starts, as in `files: "src/**"`
	note    string

	// namesDependencies says that the item is also about files in a folder such as node_modules.
	namesDependencies bool
}

// message joins what is wrong to the entry's note, or else to the usual advice.
func (e *entry) message(problem, advice string) string {
	if e.note != "" {
		advice = e.note
	}
	return problem + "; " + advice
}

// focus returns the sorted paths of the run. When a change is checked, the tree may lack some.
func (e *entry) focus(root rules.Tree) []string {
	if !e.namesDependencies {
		return root.Focus()
	}
	return tree.Merge(root.Focus(), root.Dependencies())
}

// leavesOut reports whether a file is excluded, as far as this entry is concerned.
func (e *entry) leavesOut(root rules.Tree, path string) bool {
	return !e.namesDependencies && root.Excluded(path)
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

// foldersAbove yields the root and every folder above one of the paths, once each.
// The paths are sorted, so a folder is new unless the previous path was in it too.
func foldersAbove(paths []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(".") {
			return
		}
		previous := ""
		for _, path := range paths {
			folder := path[:strings.LastIndexByte(path, '/')+1]
			if folder == previous {
				continue
			}
			for i := range len(folder) {
				isNew := folder[i] == '/' && !strings.HasPrefix(previous, folder[:i+1])
				if isNew && !yield(folder[:i]) {
					return
				}
			}
			previous = folder
		}
	}
}
