package agree

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/rules"
)

// A sourceForm is a source as YAML gives it.
type sourceForm struct {
	Node  rules.Node `yaml:",self"`
	Paths rules.Node `yaml:"paths,required"`
	pick.Form
	MatchPath *rules.Word `yaml:"match-path"`
	Optional  bool        `yaml:"optional"`
}

// A source is some files, and the way to take values from them.
type source struct {
	paths    glob.List
	patterns []string     // the same, as they were written
	picker   *pick.Picker // nil if the values are in the paths
	inPath   *expr.Expr   // nil for the files' stems
	optional bool         // the key may be absent
}

func (f sourceForm) load() (*source, error) {
	s := &source{optional: f.Optional}
	var paths rules.Scope
	if err := f.Paths.Decode(&paths); err != nil {
		return nil, err
	}
	s.paths = paths.List
	if err := f.Paths.Decode(&s.patterns); err != nil {
		return nil, err
	}
	picker, err := f.Picker(f.Node)
	readsContent := f.Match != nil || f.Key != nil
	switch {
	case err != nil:
	case f.Optional && f.Key == nil:
		err = f.Node.Errorf(`"optional" needs "key" to go with it`)
	case readsContent && f.MatchPath != nil:
		err = f.MatchPath.Errorf(`"match-path" does not go with "match" or "key"; make it a list of two`)
	case readsContent:
		s.picker = picker
	case f.MatchPath != nil:
		s.inPath, err = pick.Compile(*f.MatchPath)
	}
	return s, err
}

// String names the source's files.
func (s *source) String() string {
	isExclusion := func(pattern string) bool { return strings.HasPrefix(pattern, "!") }
	return strings.Join(slices.DeleteFunc(slices.Clone(s.patterns), isExclusion), ", ")
}

// isTouched reports whether the run is about a file of the source.
func (s *source) isTouched(tree rules.Tree) bool {
	return slices.ContainsFunc(tree.Changed(), s.paths.Match) || slices.ContainsFunc(tree.Focus(), s.paths.Match)
}

// names reports whether one of the patterns is the path of a file, with no wildcard.
func (s *source) names(file string) bool {
	return slices.ContainsFunc(s.patterns, func(pattern string) bool { return path.Join("/", pattern) == "/"+file })
}

const wildcards = `*?[{\!`

// allFiles returns the source's files, sorted. It lists only the folders that can hold one.
func (s *source) allFiles(tree rules.Tree) []string {
	var files []string
	for _, pattern := range s.patterns {
		if strings.HasPrefix(pattern, "!") {
			continue
		}
		base := strings.TrimPrefix(pattern, "/")
		wildcard := strings.IndexAny(base, wildcards)
		if wildcard >= 0 {
			base, _ = path.Split(base[:wildcard])
		}
		base = path.Clean(base)
		candidates := []string{base}
		if !tree.Has(base) {
			candidates = tree.Under(base)
			if len(candidates) == 0 && wildcard < 0 {
				candidates = tree.Under(path.Dir(base)) // Its extension may be in another letter case.
			}
		}
		files = append(files, s.filter(tree, candidates)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// filter returns those of the paths that belong to the source.
func (s *source) filter(tree rules.Tree, paths []string) []string {
	var files []string
	for _, file := range paths {
		if s.paths.Match(file) && (!tree.Excluded(file) || s.names(file)) {
			files = append(files, file)
		}
	}
	return files
}

// A side is the sources whose values are taken together.
type side []*source

func loadSide(forms []sourceForm) (side, error) {
	var sources side
	for _, form := range forms {
		s, err := form.load()
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

func (s side) isTouched(tree rules.Tree) bool {
	return slices.ContainsFunc(s, func(one *source) bool { return one.isTouched(tree) })
}

// read returns the values of all the side's files, or only of those that the run is about.
func (s side) read(tree rules.Tree, all bool) reading {
	var found reading
	for _, one := range s {
		if all {
			found.add(one.read(tree, one.allFiles(tree)))
		} else {
			found.add(one.read(tree, one.filter(tree, tree.Focus())))
		}
	}
	return found
}

// String names the side for a message about a value that it lacks.
func (s side) String() string {
	var names []string
	for _, one := range s {
		switch {
		case one.picker == nil:
			names = append(names, "among the names of "+one.String())
		case one.picker.Key != "":
			names = append(names, "in "+one.picker.Key+" of "+one.String())
		default:
			names = append(names, "in "+one.String())
		}
	}
	return strings.Join(names, " or ")
}
