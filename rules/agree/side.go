package agree

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/internal/textfile"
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

// isTouched reports whether the run is about a file of the source, or may be.
func (s *source) isTouched(tree rules.Tree) bool {
	// A file that the config excludes is in no focus, but one that is named outright is read all the same.
	isHidden := func(pattern string) bool { return s.names(pattern) && tree.Excluded(path.Clean(pattern)) }
	return slices.ContainsFunc(tree.Focus(), s.paths.Match) || slices.ContainsFunc(s.patterns, isHidden)
}

// names reports whether one of the patterns is the path of a file, with no wildcard.
func (s *source) names(file string) bool {
	isFile := func(pattern string) bool { return path.Clean(pattern) == path.Clean(file) }
	return !strings.ContainsAny(file, wildcards) && slices.ContainsFunc(s.patterns, isFile)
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
		files = append(files, s.among(tree, candidates)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// among returns those of the paths that are files of the source.
func (s *source) among(tree rules.Tree, paths []string) []string {
	var files []string
	for _, file := range paths {
		if s.paths.Match(file) && (!tree.Excluded(file) || s.names(file)) && tree.Has(file) {
			files = append(files, file)
		}
	}
	return files
}

// A value is what a source gave, with its place.
type value struct {
	text string
	path string
	file *rules.File // nil if the value is in the path
	span pick.Span
}

func (v value) finding(message string) rules.Finding {
	if v.file == nil {
		return rules.OnPlace(v.path, message)
	}
	return v.file.At(v.span.Start, v.span.End, message)
}

// A reading is what some files gave.
type reading struct {
	values []value
	absent []rules.Finding // for the keys that are missing
	faults []rules.Finding // for the files that do not parse
}

// read adds the values of some of the source's files.
func (s *source) read(tree rules.Tree, files []string, into *reading) {
	for _, name := range files {
		if s.picker == nil {
			for _, text := range s.valuesInPath(name) {
				into.values = append(into.values, value{text: text, path: name})
			}
			continue
		}
		if !s.picker.Reads(name) {
			continue
		}
		file := tree.Read(name)
		if file != nil && !textfile.Binary(file.Text) {
			s.readFile(file, into)
		}
	}
}

func (s *source) readFile(file *rules.File, into *reading) {
	picked := s.picker.Pick(file)
	if picked.Fault != nil {
		into.faults = append(into.faults, *picked.Fault)
	}
	for _, absence := range picked.Absent {
		if !s.optional {
			into.absent = append(into.absent, absence.Finding(file, ""))
		}
	}
	for _, group := range picked.Groups {
		for _, v := range group.Values {
			into.values = append(into.values, value{text: v.Compared(), path: file.Path, file: file, span: v.Span})
		}
	}
}

func (s *source) valuesInPath(file string) []string {
	if s.inPath == nil {
		name := path.Base(file)
		// The dot of a hidden file starts no extension.
		return []string{strings.TrimSuffix(name, path.Ext(name[1:]))}
	}
	var values []string
	for match := range s.inPath.All([]byte(file)) {
		group := pick.FirstGroup(match)
		if group.Start < group.End {
			values = append(values, file[group.Start:group.End])
		}
	}
	return values
}

// idleCause says why the source has no value, or returns "" if it has one.
func (s *source) idleCause(tree rules.Tree, files []string) string {
	if len(files) == 0 {
		return "no file matches " + s.String()
	}
	var found reading
	for i := range files {
		s.read(tree, files[i:i+1], &found)
		if len(found.values)+len(found.faults) > 0 {
			return ""
		}
	}
	if s.picker == nil {
		return "no path of " + s.String() + " matches " + pick.Show(s.inPath.String())
	}
	return "it met no " + s.picker.Sought() + " in " + s.String()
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
			one.read(tree, one.allFiles(tree), &found)
		} else {
			one.read(tree, one.among(tree, tree.Focus()), &found)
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
