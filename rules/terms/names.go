package terms

import (
	"slices"
	"sort"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A nameList is every file and folder name of a run in one text, so that one
// search a rule covers them all.
type nameList struct {
	file  rules.File
	names []name
}

type name struct {
	start int32 // in the text
	file  int32 // the first in the run that has it in its path
	end   int32 // in that path
}

func listNames(files []string) *nameList {
	list := &nameList{names: make([]name, 0, len(files)+len(files)/8)}
	text := make([]byte, 0, 20*len(files))
	folder := "" // of the file before, with its slash
	for i, file := range files {
		for !strings.HasPrefix(file, folder) {
			folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
		}
		for start := len(folder); start < len(file); {
			end := len(file)
			if slash := strings.IndexByte(file[start:], '/'); slash >= 0 {
				end = start + slash
				folder = file[:end+1]
			}
			list.names = append(list.names, name{int32(len(text)), int32(i), int32(end)})
			text = append(append(text, file[start:end]...), 0)
			start = end + 1
		}
	}
	list.file.Text = text
	return list
}

// CheckTree returns a finding for each name of a file or folder that holds a term.
func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	files := tree.Focus()
	list := rules.Derive(tree.Memo(), func() *nameList { return listNames(files) })
	text := list.file.Text
	hits, _ := c.find(&list.file)
	var findings []rules.Finding
	for _, h := range hits {
		n := list.names[sort.Search(len(list.names), func(i int) bool { return int(list.names[i].start) > h.start })-1]
		file := files[n.file]
		place, what := file[:n.end], "file"
		if place != file {
			what = "folder " + quote.Text(place+"/")
			file = c.firstFile(tree, place)
		}
		old := string(text[h.start:h.end])
		change, ok := c.respell(text, h, false)
		if file == "" || !c.Reads(file) || !tree.Has(file) || ok && change.text == old {
			continue
		}
		f := rules.OnPlace(file, "in the name of the "+what+", "+c.message(h, old, change.text))
		f.Place, f.Text, f.Replacement, f.Rename = place, old, change.text, &rules.Rename{Old: old}
		f.Term = c.terms[h.matches[0].Term].Old
		findings = append(findings, f)
	}
	return findings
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
