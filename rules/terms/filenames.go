package terms

import (
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	snapshots "github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A nameList is the name of every file and folder of a run in one text, each followed
// by a zero byte, so that one search a rule covers them all.
type nameList struct{ rules.File }

func listNames(files []string) *nameList {
	const usualName = 18
	text := make([]byte, 0, usualName*len(files))
	for _, name := range snapshots.Entries(files) {
		text = append(text, name...)
		text = append(text, 0)
	}
	return &nameList{rules.File{Text: text}}
}

// CheckTree returns a finding for each name of a file or folder that holds a term.
func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	list := rules.Derive(tree.Memo(), func() *nameList { return listNames(tree.Focus()) })
	hits, _ := c.find(&list.File, nil)
	var findings []rules.Finding
	nameEnd := 0 // in the list
	for path, name := range snapshots.Entries(tree.Focus()) {
		if len(hits) == 0 {
			break
		}
		nameEnd += len(name) + 1
		for len(hits) > 0 && hits[0].start < nameEnd {
			if finding, ok := c.findingForName(tree, path, list.Text, hits[0]); ok {
				findings = append(findings, finding)
			}
			hits = hits[1:]
		}
	}
	return findings
}

// findingForName returns the finding for a hit in the list of names, which is in the
// last part of the path. It returns false if there is nothing to report, or no file to report it on.
func (c *checker) findingForName(tree rules.Tree, path string, names []byte, h hit) (rules.Finding, bool) {
	file := path
	subject := "file"
	entry, isFolder := strings.CutSuffix(path, "/")
	if isFolder {
		file = c.firstFile(tree, entry)
		subject = "folder " + quote.Text(path)
	}
	old := string(names[h.start:h.end])
	change, _ := c.respell(names, h, false)
	if file == "" || !c.Reads(file) || !tree.Has(file) || change.text == old {
		return rules.Finding{}, false
	}
	if !hasNameShape(names, h) && touchesHyphen(names[:h.start], names[h.end:]) {
		change.text = hyphenate(change.text)
	}
	finding := rules.OnPlace(file, "in the name of the "+subject+", "+c.message(h, old, change.text))
	finding.Place = entry
	finding.Text = old
	finding.Replacement = change.text
	finding.Rename = &rules.Rename{Old: old, New: change.text, Role: rules.AsFileName}
	if c.unknownEnding(h) != "" {
		finding.Rename.New = ""
	}
	return finding, true
}

// firstFile returns the file that carries the finding about a folder's name,
// which must be the same whichever files the run is about.
func (c *checker) firstFile(tree rules.Tree, folder string) string {
	for _, file := range tree.Under(folder) {
		if c.Reads(file) && c.applies(file) && !tree.Excluded(file) {
			return file
		}
	}
	return ""
}
