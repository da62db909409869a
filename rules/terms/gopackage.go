package terms

import (
	"path"
	"strconv"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// NoteGoClashes gives an obstacle, for [Settle], to each rename that would
// collide with a name in another file of the same Go package. Read returns the
// Go files of a folder.
func NoteGoClashes(findings []rules.Finding, read func(folder string) []*rules.File) {
	var folders []string
	renames := map[string]map[string]*rules.Finding{} // by folder, the first use of each old name
	each(func(f *rules.Finding) {
		if f.Fix == nil || !f.Rename.InCode || syntax.ByPath(f.Path) != syntax.Go {
			return
		}
		folder := path.Dir(f.Path)
		if renames[folder] == nil {
			folders, renames[folder] = append(folders, folder), map[string]*rules.Finding{}
		}
		if renames[folder][f.Rename.Old] == nil {
			renames[folder][f.Rename.Old] = f
		}
	}, findings)
	for _, folder := range folders {
		if files := read(folder); len(files) > 1 {
			noteClashes(renames[folder], files)
		}
	}
}

// A goName is a name that all the files of a package share. A local is none: it
// can hide only what its own file uses.
type goName struct {
	pkg, name string
	member    bool // a field or a method, of whichever type
}

func noteClashes(renames map[string]*rules.Finding, files []*rules.File) {
	type place struct {
		file   *rules.File
		offset int
	}
	taken := map[goName]place{}
	var old []goName
	for _, file := range files {
		s := syntax.Of(&rules.File{Path: file.Path, Text: file.Text}) // so that its tokens need not be kept
		pkg := string(s.Text(1))
		for i, t := range s.Tokens {
			name, member := sharedName(s, i)
			if name == "" {
				continue
			}
			key := goName{pkg, name, member}
			if _, seen := taken[key]; seen {
				continue
			}
			if taken[key] = (place{file, int(t.Start)}); renames[name] != nil {
				old = append(old, key)
			}
		}
	}
	claimed := map[goName]*rules.Rename{}
	for _, key := range old {
		r := renames[key.name].Rename
		key.name = r.New
		if at, ok := taken[key]; ok {
			r.Obstacle = quote.Text(r.New) + " is already a name of its package, at " + at.file.Path + ":" + strconv.Itoa(at.file.Line(at.offset))
		} else if other := claimed[key]; other != nil {
			r.Obstacle, other.Obstacle = wouldMerge(other), wouldMerge(r)
		}
		claimed[key] = r
	}
}

const predeclared = "any append bool byte cap clear close comparable complex complex64 complex128 copy delete error false float32 float64" +
	" imag int int8 int16 int32 int64 iota len make max min new nil panic print println real recover rune string true" +
	" uint uint8 uint16 uint32 uint64 uintptr"

// sharedName returns the name that a token takes for the whole package, if any.
func sharedName(s *syntax.Source, i int) (name string, member bool) {
	if s.Kind(i) == syntax.String && importsPath(s, i) {
		return path.Base(string(s.Content(i))), false
	}
	if s.Kind(i) != syntax.Name || s.Is(i-1, ".", "package") {
		return "", false
	}
	switch open := s.Enclosing(i); {
	case s.Is(open-1, "struct", "interface") && (s.Kind(i-1) == syntax.Newline || s.Is(i-1, "{", ";", ",", "*")):
		return string(s.Text(i)), true
	case open < 0:
		return string(s.Text(i)), s.Is(i-1, ")") && s.Is(i+1, "(")
	case s.Is(open-1, "var", "const", "type", "import") && s.Enclosing(open) < 0, lexicon.Among(string(s.Text(i)), predeclared):
		return string(s.Text(i)), false
	}
	return "", false
}
