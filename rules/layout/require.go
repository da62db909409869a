package layout

import (
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A requirement is a glob that some file must match, with variables such as $stem.
// It is relative to the owner's folder, or to the root if it starts with a slash.
type requirement string

// An owner is the file or folder that a requirement is applied to.
type owner struct {
	folder string // where its requirements start

	name, stem string
	dir        string // the part of folder that the entry's wildcards stood for
}

func loadRequirements(words []rules.Word) ([]requirement, error) {
	var requirements []requirement
	for _, word := range words {
		if strings.HasPrefix(word.Value, "!") {
			return nil, word.Errorf(`"require" takes no !; forbid files with "files"`)
		}
		variables := []string{"name", "stem", "dir"}
		var err error
		example := os.Expand(word.Value, func(variable string) string {
			if variable != "$" && !slices.Contains(variables, variable) {
				err = word.Errorf("%s; before a letter, a digit or _, write it as ${stem}, and a dollar sign as $$",
					suggest.Unknown("variable", variable, variables))
			}
			return "x"
		})
		if err != nil {
			return nil, err
		}
		for strings.HasPrefix(example, "../") {
			example = example[len("../"):]
		}
		if _, err := glob.Compile(example); err != nil {
			return nil, word.Errorf("%w", err)
		}
		requirements = append(requirements, requirement(word.Value))
	}
	return requirements, nil
}

// of returns the requirement of an owner as a path from the root. The owner's own names go through escape.
func (r requirement) of(o owner, escape func(string) string) string {
	values := map[string]string{"name": o.name, "stem": o.stem, "dir": o.dir, "$": "$"}
	expanded := os.Expand(string(r), func(variable string) string { return escape(values[variable]) })
	folder := escape(o.folder)
	if strings.HasPrefix(string(r), "/") {
		folder = "."
	}
	joined := path.Join(folder, expanded)
	if strings.HasSuffix(string(r), "/") {
		joined += "/**"
	}
	return joined
}

// isForm reports whether a file is what the requirement asks of an owner with some other name.
func (r requirement) isForm(o owner, file string) bool {
	const anyName = "\x00"
	o.name = anyName
	o.stem = anyName
	before, after, hasName := strings.Cut(r.of(o, asWritten), anyName)
	name, startsSo := strings.CutPrefix(file, before)
	name, endsSo := strings.CutSuffix(name, after)
	if !hasName || !startsSo || !endsSo || name == "" || strings.Contains(name, "/") {
		return false
	}
	// IOrder.cs has the form of "I$name", and Invoice.cs has not.
	return !areOneWord(before, name) && !areOneWord(name, after)
}

// areOneWord reports whether a word goes on from the end of one text into the next.
func areOneWord(first, second string) bool {
	last, _ := utf8.DecodeLastRuneInString(first)
	next, _ := utf8.DecodeRuneInString(second)
	return unicode.IsLetter(last) && unicode.IsLower(next)
}

func asWritten(name string) string { return name }

// asGlob returns a glob that matches a name such as "[id].tsx", whose marks a glob would misread or refuse.
func asGlob(name string) string {
	return strings.Map(func(r rune) rune {
		if lexicon.IsAlphanumeric(r) || unicode.IsMark(r) || strings.ContainsRune("/._-", r) {
			return r
		}
		return '?'
	}, name)
}

// masked returns a text of the name's length with no wildcard, which shows where a requirement's own ones stand.
func masked(name string) string {
	text := []byte(name)
	for i, c := range text {
		if strings.IndexByte(glob.Special, c) >= 0 {
			text[i] = '_'
		}
	}
	return string(text)
}

// isMet reports whether the tree has a file for an owner's requirement.
func (r requirement) isMet(root rules.Tree, o owner) bool {
	shape := r.of(o, masked)
	pattern := r.of(o, asGlob)
	wanted, err := glob.List(nil).Add(pattern)
	if err == nil && plainStart(shape) == shape {
		wanted, err = wanted.Add(pattern + "/**") // A plain name may be a folder, whatever marks it has.
	}
	if err != nil {
		return false // It leads out of the root.
	}
	return slices.ContainsFunc(candidatesFor(root, r.of(o, asWritten), shape), wanted.Match)
}

// candidatesFor narrows the tree to the files that may be the required one, so that a
// requirement for each of many files does not cost a search of them all. The shape is
// the same path, in which only true wildcards are left.
func candidatesFor(root rules.Tree, required, shape string) []string {
	start := required[:len(plainStart(shape))]
	folder, nameStart := tree.Split(start)
	// Extensions match in any letter case, so only what comes before them is sure.
	dot := strings.IndexByte(nameStart, '.')
	if dot >= 0 {
		start = strings.TrimSuffix(start, nameStart[dot:])
	}
	files := tree.WithPrefix(root.Under(folder), start)

	const fewEnough = 100
	lastSegment := strings.LastIndexByte(shape, '/') + 1
	name := required[lastSegment:]
	if len(files) <= fewEnough || strings.ContainsAny(shape[lastSegment:], glob.Special) || path.Ext(name) == "" {
		return files
	}
	index := rules.Derive(root.Memo(), func() filesByName { return indexByName(root.Under(".")) })
	return tree.WithPrefix(index[strings.ToLower(name)], start)
}

// plainStart returns what comes before the first wildcard of a glob.
func plainStart(pattern string) string {
	i := strings.IndexAny(pattern, glob.Special)
	if i < 0 {
		return pattern
	}
	return pattern[:i]
}

// filesByName gives, for a name in lower case, the files that have it or lie in a folder that has.
type filesByName map[string][]string

func indexByName(files []string) filesByName {
	index := filesByName{}
	for _, file := range files {
		for name := range strings.SplitSeq(strings.ToLower(file), "/") {
			if strings.Contains(name, ".") {
				index[name] = append(index[name], file)
			}
		}
	}
	return index
}

// anyOwners returns globs for the files that could meet the requirement of some owner.
func (r requirement) anyOwners() glob.List {
	_, name := tree.Split(strings.TrimSuffix(os.Expand(string(r), func(string) string { return "*" }), "/"))
	list, err := glob.List(nil).Add("**/" + name)
	if err == nil {
		list, err = list.Add("**/" + name + "/**")
	}
	if err != nil { // The last slash stood within braces.
		return glob.MustList("**")
	}
	return list
}
