package tree

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/textfile"
)

// WithAttribute returns those of some paths for which one of git's attributes is set or true in the
// work tree. Outside git, no path has any. It may start git, so ask once for all paths.
func WithAttribute(snapshot Snapshot, paths []string, name string) ([]string, error) {
	repo := repoOf(snapshot)
	if repo == nil {
		return nil, nil
	}
	a := &attribute{mention: name, repo: *repo, files: snapshot}
	if !slices.ContainsFunc(paths, a.mayBeSetFor) {
		return nil, nil
	}
	top, err := repo.FromTop()
	if err != nil {
		return nil, err
	}
	values, err := top.Attributes(paths, name)
	isUnset := func(path string) bool { return values[path][name] != "set" && values[path][name] != "true" }
	return slices.DeleteFunc(slices.Clone(paths), isUnset), err
}

// repoOf returns the repository that a snapshot comes from, or nil.
func repoOf(snapshot Snapshot) *git.Repo {
	switch s := snapshot.(type) {
	case *derived:
		return repoOf(s.base)
	case *Disk:
		return s.repo
	case *Commit:
		return &s.store.repo
	}
	return nil
}

// An attribute gives the value that one of git's attributes has for each file. Few
// repositories set it at all, so git is asked only once a file of attributes names it.
type attribute struct {
	name    string
	mention string // what a file of attributes must hold to give it a value
	repo    git.Repo
	files   Snapshot // has the .gitattributes files, and reads them without this attribute
	values  func() (map[string]map[string]string, error)
	named   sync.Map // by folder: whether a file of attributes there or above holds the name
}

// newAttribute covers the files of the work tree, and those of a commit unless that is "".
func newAttribute(name string, repo git.Repo, files Snapshot, commit string) *attribute {
	a := &attribute{name: name, mention: name + "=", repo: repo, files: files}
	a.values = sync.OnceValues(func() (map[string]map[string]string, error) {
		top, err := repo.FromTop()
		if err != nil {
			return nil, err
		}
		paths, err := top.AllFiles(commit)
		if err != nil {
			return nil, err
		}
		return top.Attributes(paths, name)
	})
	return a
}

// of returns the value for a file, or "" if it has none.
func (a *attribute) of(path string) (string, error) {
	if !a.mayBeSetFor(path) {
		return "", nil
	}
	values, err := a.values()
	value := values[path][a.name]
	if value == "set" || value == "unset" {
		return "", err
	}
	return value, err
}

func (a *attribute) mayBeSetFor(path string) bool {
	folder, _ := Split(path)
	return a.mayBeSetIn(folder)
}

// mayBeSetBy reports whether a file of attributes among some files, or at the top, names the attribute.
func (a *attribute) mayBeSetBy(files []string) bool {
	for _, path := range files {
		if folder, ok := strings.CutSuffix(path, "/.gitattributes"); ok && a.mayBeSetIn(folder) {
			return true
		}
	}
	return a.mayBeSetIn(".")
}

// mayBeSetIn reports whether a file of attributes in a folder, or above it, names the attribute.
func (a *attribute) mayBeSetIn(folder string) bool {
	if named, ok := a.named.Load(folder); ok {
		return named.(bool)
	}
	// git too passes over a file of attributes that it cannot read.
	text, _ := ReadFile(a.files, Prefix(folder)+".gitattributes", textfile.TextLimit)
	setting := []byte(a.mention)
	named := bytes.Contains(text, setting)
	if folder == "." {
		named = named || bytes.Contains(a.repo.OwnAttributes(), setting)
	} else {
		parent, _ := Split(folder)
		named = named || a.mayBeSetIn(parent)
	}
	a.named.Store(folder, named)
	return named
}
