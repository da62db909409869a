package tree

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/oserr"
)

// A Location is one tree on disk, with the paths in it that the user gave.
type Location struct {
	// Top is absolute and free of links. It is the git top level; or else the
	// outermost folder with a config; or else the current folder, if the path is
	// under it; or else the path's own folder.
	Top   string
	Repo  *git.Repo // nil outside git
	Paths []string  // relative to Top
}

// Disk returns a new view of the place's files as they are on disk.
func (p *Location) Disk() *Disk {
	if p.Repo != nil {
		return newWorkTree(*p.Repo)
	}
	return NewDisk(p.Top)
}

// Marks are the names that show where a tree starts outside git.
type Marks struct {
	Config string // a file at the top
	Inner  string // a folder that is never a top: the tree starts at the folder that holds it
}

// Locate sorts paths as the user typed them into places. One that is not on disk
// is an error, unless mayBeAbsent is set.
func Locate(paths []string, marks Marks, mayBeAbsent bool) ([]*Location, error) {
	cwd, err := Resolve(".")
	if err != nil {
		return nil, fmt.Errorf("the current folder: %w", err)
	}
	l := locator{
		cwd:      cwd,
		marks:    marks,
		repos:    map[string]*git.Repo{},
		byFolder: map[string]*Location{},
		byTop:    map[string]*Location{},
	}
	resolved := map[string]string{} // by the folder as it was typed
	for _, path := range paths {
		folder, name, err := splitTyped(path)
		if mayBeAbsent && path != "" && err != nil {
			folder, name, err = splitAbsent(path)
		}
		if err == nil && resolved[folder] == "" {
			resolved[folder], err = Resolve(folder)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(path, `""`), oserr.Cause(err))
		}
		place, err := l.placeOf(resolved[folder])
		if err != nil {
			return nil, err
		}
		inside, _ := Relative(place.Top, filepath.Join(resolved[folder], name))
		place.Paths = append(place.Paths, inside)
	}
	return l.places, nil
}

// splitTyped splits a path into its folder and its name. A folder, or a link to one, has no name.
func splitTyped(path string) (folder, name string, err error) {
	info, err := os.Lstat(path)
	if err != nil {
		return "", "", err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if target, err := os.Stat(path); err == nil {
			info = target
		}
	}
	if info.IsDir() {
		return path, "", nil
	}
	folder, name = filepath.Split(path)
	return cmp.Or(folder, "."), name, nil
}

// splitAbsent returns the innermost folder above a path that exists, and the rest of the path.
func splitAbsent(path string) (folder, rest string, err error) {
	for folder = filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			break
		}
	}
	rest, err = filepath.Rel(folder, path)
	return folder, rest, err
}

// A locator remembers its answers during one [Locate], which may be given thousands of paths.
type locator struct {
	cwd      string
	marks    Marks
	repos    map[string]*git.Repo // by the folder that holds .git; nil where git finds no work tree
	byFolder map[string]*Location
	byTop    map[string]*Location
	places   []*Location // in the order of their first paths
}

func (l *locator) placeOf(folder string) (*Location, error) {
	if place, ok := l.byFolder[folder]; ok {
		return place, nil
	}
	repo, err := l.repoOf(folder)
	if err != nil {
		return nil, err
	}
	var top string
	if repo != nil {
		top = repo.Top
	} else {
		top = l.topOutsideGit(folder)
	}
	place := l.byTop[top]
	if place == nil {
		place = &Location{Top: top, Repo: repo}
		l.byTop[top] = place
		l.places = append(l.places, place)
	}
	l.byFolder[folder] = place
	return place, nil
}

// topOutsideGit returns [Location.Top] for a folder that is in no work tree.
func (l *locator) topOutsideGit(folder string) string {
	top := folder
	withConfig := FoldersHolding(folder, l.marks.Config)
	if len(withConfig) > 0 {
		top = withConfig[len(withConfig)-1]
	} else if _, ok := Relative(l.cwd, folder); ok {
		top = l.cwd
	}
	const sep = string(filepath.Separator)
	if project, _, ok := strings.Cut(top+sep, sep+l.marks.Inner+sep); ok {
		return filepath.Clean(project + sep)
	}
	return top
}

// repoOf returns the work tree that holds a folder, or nil. It asks git only where
// there may be a repository, and once for each.
func (l *locator) repoOf(folder string) (*git.Repo, error) {
	withDotGit := FoldersHolding(folder, ".git")
	if len(withDotGit) == 0 && os.Getenv("GIT_DIR") == "" {
		return nil, nil
	}
	likelyTop := l.cwd
	if len(withDotGit) > 0 {
		likelyTop = withDotGit[0]
	}
	repo, ok := l.repos[likelyTop]
	if !ok {
		var err error
		repo, err = findRepo(likelyTop, folder)
		if err != nil {
			return nil, err
		}
		l.repos[likelyTop] = repo
	}
	if repo == nil {
		return nil, nil
	}
	if _, ok := Relative(repo.Top, folder); !ok {
		return nil, nil
	}
	return repo, nil
}

// findRepo returns the work tree that git sees from a folder, or nil.
func findRepo(likelyTop, folder string) (*git.Repo, error) {
	if repo, ok := git.AtTop(likelyTop); ok {
		return &repo, nil
	}
	// git must run at the top in three cases. With GIT_DIR set, as in a hook, it takes the
	// folder that it runs in for the top. It cannot start in a folder that may not be
	// entered. And it finds no work tree from inside .git.
	_, enterErr := os.Lstat(folder + "/.")
	belowTop, _ := Relative(likelyTop, folder)
	if os.Getenv("GIT_DIR") != "" || enterErr != nil || Within(belowTop, ".git") {
		folder = likelyTop
	}
	repo, ok, err := git.Find(folder)
	if !ok {
		return nil, err
	}
	return &repo, nil
}

// FoldersHolding returns the folders, from folder upwards, that hold something of that name.
func FoldersHolding(folder, name string) []string {
	var found []string
	for {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			found = append(found, folder)
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return found
		}
		folder = parent
	}
}
