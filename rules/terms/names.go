package terms

import (
	"iter"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// names yields each file, and before it each folder that no earlier file is in,
// as its path and the offset of its own name in that path.
func names(files []string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		folder := "" // of the file before, with its slash
		for _, file := range files {
			for !strings.HasPrefix(file, folder) {
				folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
			}
			for start := len(folder); ; start = len(folder) {
				slash := strings.IndexByte(file[start:], '/')
				if slash < 0 {
					break
				}
				if folder = file[:start+slash+1]; !yield(folder, start) {
					return
				}
			}
			if !yield(file, len(folder)) {
				return
			}
		}
	}
}

// A nameList is every name of a run in one text, so that one search a rule covers them all.
type nameList struct{ rules.File }

func listNames(files []string) *nameList {
	const usualName = 18
	text := make([]byte, 0, usualName*len(files))
	for path, start := range names(files) {
		text = append(append(text, path[start:]...), 0)
	}
	return &nameList{rules.File{Text: text}}
}

// CheckTree returns a finding for each name of a file or folder that holds a term.
func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	list := rules.Derive(tree.Memo(), func() *nameList { return listNames(tree.Focus()) })
	hits, _ := c.find(&list.File)
	var findings []rules.Finding
	end := 0
	for path, start := range names(tree.Focus()) {
		if len(hits) == 0 {
			break
		}
		for end += len(path) - start + 1; len(hits) > 0 && hits[0].start < end; hits = hits[1:] {
			if f, ok := c.nameFinding(tree, path, list.Text, hits[0]); ok {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func (c *checker) nameFinding(tree rules.Tree, path string, text []byte, h hit) (rules.Finding, bool) {
	file, what := path, "file"
	place, isFolder := strings.CutSuffix(path, "/")
	if isFolder {
		file, what = c.firstFile(tree, place), "folder "+quote.Text(path)
	}
	old := string(text[h.start:h.end])
	change, _ := c.respell(text, h, false)
	f := rules.OnPlace(file, "in the name of the "+what+", "+c.message(h, old, change.text))
	f.Place, f.Text, f.Replacement, f.Rename = place, old, change.text, &rules.Rename{Old: old, New: change.text, Role: rules.AsFileName}
	return f, file != "" && c.Reads(file) && tree.Has(file) && change.text != old
}

// firstFile returns the file that carries the finding about a folder's name,
// which must be the same whichever files the run is about.
func (c *checker) firstFile(tree rules.Tree, folder string) string {
	files := tree.Under(folder)
	i := slices.IndexFunc(files, func(file string) bool { return c.Reads(file) && c.applies(file) && !tree.Excluded(file) })
	if i < 0 {
		return ""
	}
	return files[i]
}
