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

// A Place is one tree on disk, with the paths in it that the user gave.
type Place struct {
	// Top is absolute and free of links. It is the git top level; or else the
	// outermost folder with a config; or else the current folder, if the path is
	// under it; or else the path's own folder.
	Top   string
	Repo  *git.Repo // nil outside git
	Paths []string
}

// Source returns the place's files as they are on disk.
func (p *Place) Source() *Disk {
	if p.Repo != nil {
		return newWorkTree(*p.Repo)
	}
	return NewDisk(p.Top)
}

// Marks are the names that show where a tree starts outside git.
type Marks struct {
	Config string // a file at the top
	Inner  string // a folder that is never cut off from the one that holds it
}

// Locate sorts paths as the user typed them into places. One that is not on disk
// is an error, unless mayBeAbsent is set.
func Locate(paths []string, marks Marks, mayBeAbsent bool) ([]*Place, error) {
	cwd, err := Resolve(".")
	if err != nil {
		return nil, fmt.Errorf("the current folder: %w", err)
	}
	l := locator{cwd: cwd, marks: marks, repos: map[string]*git.Repo{}, folders: map[string]*Place{}, tops: map[string]*Place{}}
	resolved := map[string]string{}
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

// splitTyped returns a folder, or a link to one, whole; anything else as its folder and name.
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

// splitAbsent returns the innermost folder above a path that exists, and the way on from there.
func splitAbsent(path string) (folder, rest string, err error) {
	for folder = filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			break
		}
	}
	rest, err = filepath.Rel(folder, path)
	return folder, rest, err
}

type locator struct {
	cwd     string
	marks   Marks
	repos   map[string]*git.Repo // by the folder that holds .git
	folders map[string]*Place
	tops    map[string]*Place
	places  []*Place
}

func (l *locator) placeOf(folder string) (*Place, error) {
	if place := l.folders[folder]; place != nil {
		return place, nil
	}
	repo, err := l.repoOf(folder)
	if err != nil {
		return nil, err
	}
	top := folder
	if repo != nil {
		top = repo.Top
	} else if configs := holders(folder, l.marks.Config); configs != nil {
		top = configs[len(configs)-1]
	} else if _, inside := Relative(l.cwd, folder); inside {
		top = l.cwd
	}
	const sep = string(filepath.Separator)
	if project, _, ok := strings.Cut(top+sep, sep+l.marks.Inner+sep); ok && repo == nil {
		top = filepath.Clean(project + sep)
	}
	if l.tops[top] == nil {
		l.tops[top] = &Place{Top: top, Repo: repo}
		l.places = append(l.places, l.tops[top])
	}
	l.folders[folder] = l.tops[top]
	return l.tops[top], nil
}

// repoOf asks git only where there may be a repository, and once for each.
func (l *locator) repoOf(folder string) (*git.Repo, error) {
	holder, from := l.cwd, folder
	found := holders(folder, ".git")
	if found != nil {
		holder = found[0]
	}
	// With GIT_DIR set, as in a hook, git takes the folder it runs in for the top level.
	if os.Getenv("GIT_DIR") != "" {
		from = holder
	} else if found == nil {
		return nil, nil
	}
	// git cannot start in a folder that may not be entered, and finds no work tree in its own.
	_, closed := os.Lstat(folder + "/.")
	if inside, _ := Relative(holder, folder); closed != nil || Within(inside, ".git") {
		from = holder
	}
	repo, known := l.repos[holder]
	if !known {
		found, ok := git.Ordinary(holder)
		if !ok {
			var err error
			if found, ok, err = git.Find(from); err != nil {
				return nil, err
			}
		}
		if ok {
			repo = &found
		}
		l.repos[holder] = repo
	}
	if repo != nil {
		if _, inside := Relative(repo.Top, folder); !inside {
			return nil, nil
		}
	}
	return repo, nil
}

// holders returns the folders from folder upwards that hold something of that name.
func holders(folder, name string) []string {
	var found []string
	for previous := ""; folder != previous; previous, folder = folder, filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			found = append(found, folder)
		}
	}
	return found
}
