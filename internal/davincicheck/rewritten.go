package davincicheck

import (
	"fmt"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// rewritten names the one check that judges a change to a tree, and not its projects.
const rewritten = "gate-rewritten"

type rewriteChecker struct{}

// CheckTree reports each document that has lost or altered a committed gate record.
// It starts from the changed paths, since a whole project may have been deleted.
func (rewriteChecker) CheckTree(root rules.Tree) []rules.Finding {
	var findings []rules.Finding
	for _, name := range root.Changed() {
		if changeFolderOf(name) == "" || !isDocument(name) {
			continue
		}
		parents := root.Before()
		// What a merge takes from one side as it stands was judged when it was committed there.
		hasItAsItIs := func(parent rules.Tree) bool { return !tree.Contains(parent.Changed(), name) }
		if slices.ContainsFunc(parents, hasItAsItIs) {
			continue
		}
		for _, parent := range parents {
			finding, lost := lostRecord(root, parent, name)
			if lost {
				findings = append(findings, finding)
				break
			}
		}
	}
	return findings
}

// changeFolderOf returns the folder of the change that holds a path from the root, or "".
func changeFolderOf(name string) string {
	prefix, inProject := projectPrefix(name)
	id, inChange := changeOf(name[len(prefix):])
	if !inProject || !inChange {
		return ""
	}
	return prefix + davincipath.ChangeFolder(id)
}

func lostRecord(root, parent rules.Tree, name string) (finding rules.Finding, lost bool) {
	before := newDocument(parent.Read(name))
	if before == nil {
		return rules.Finding{}, false
	}
	old := before.records()
	i := gaterecord.FirstLost(old, recordsAt(root, name))
	if i < 0 || (!root.Has(name) && wasMoved(root, name, old)) {
		return rules.Finding{}, false
	}
	line := before.finding(old[i].Heading, "").Start.Line
	message := fmt.Sprintf("the gate record that was committed at line %d has been removed or altered; "+
		"restore it, and append a new one with `driftvet gate --record`", line)
	return rules.OnFile(name, message), true
}

func recordsAt(root rules.Tree, name string) []*gaterecord.Entry {
	doc := newDocument(root.Read(name))
	if doc == nil {
		return nil
	}
	return doc.records()
}

// wasMoved reports whether another file has taken in all the records of a deleted one.
// They may leave their change only if all of it has gone, as when it is renamed or archived.
func wasMoved(root rules.Tree, name string, old []*gaterecord.Entry) bool {
	folder := changeFolderOf(name)
	folderIsGone := !slices.ContainsFunc(root.Under(path.Clean(folder)), root.Has)
	return slices.ContainsFunc(root.Changed(), func(other string) bool {
		mayHold := changeFolderOf(other) == folder || (folderIsGone && path.Base(other) == path.Base(name))
		return mayHold && isDocument(other) && gaterecord.FirstLost(old, recordsAt(root, other)) < 0
	})
}
