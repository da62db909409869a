package tree

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/git"
)

// Disk is a folder on disk. In a git work tree it lists what
// `git ls-files --cached --others --exclude-standard` lists and still exists;
// otherwise it lists every file.
type Disk struct {
	top     string
	repo    *git.Repo
	stamper stamper
	cache   *cache.Cache // may be nil

	tracked func() ([]string, error)
	index   atomic.Pointer[[]string] // what tracked gave, once it has

	cutOff map[string]bool // paths that lead to something only through a link

	mu     sync.RWMutex
	walked map[string]*folder // spares Kind a system call for each folder of a walk
}

// NewDisk returns the source of all files under an absolute folder, whatever git thinks of them.
func NewDisk(top string) *Disk {
	return &Disk{top: top, stamper: newStamper(top), walked: map[string]*folder{}}
}

// newWorkTree returns the source of a repository's tracked and unignored files.
func newWorkTree(repo git.Repo) *Disk {
	d := NewDisk(repo.Top)
	d.repo = &repo
	d.tracked = sync.OnceValues(func() ([]string, error) {
		listed, err := d.remembered(repo.Index, repo.Tracked)
		paths := slices.Compact(git.Fields(listed))
		d.index.Store(&paths)
		return paths, err
	})
	return d
}

// UseCache lets the source keep its listings from run to run.
func (d *Disk) UseCache(c *cache.Cache) { d.cache = c }

// remembered returns what read gives, which must depend only on the file or folder at an absolute path.
func (d *Disk) remembered(path string, read func() (string, error)) (string, error) {
	if d.cache == nil {
		return read()
	}
	stamp, ok := d.stamper.ofLocal(path)
	if !ok {
		return read()
	}
	key := d.cache.Key(path, stamp, 0)
	if note, ok := d.cache.Notes.Get(key); ok {
		return note, nil
	}
	note, err := read()
	if err == nil {
		d.cache.Notes.Put(key, note)
	}
	return note, err
}

func (d *Disk) abs(path string) string { return filepath.Join(d.top, filepath.FromSlash(path)) }

// Kind implements [Source].
func (d *Disk) Kind(path string) Kind {
	parent, name := Split(path)
	d.mu.RLock()
	f := d.walked[parent]
	d.mu.RUnlock()
	if f != nil && path != "." {
		return f.kindOf(name)
	}
	return d.lstat(path)
}

func (d *Disk) lstat(path string) Kind {
	info, err := os.Lstat(d.abs(path))
	if err != nil || d.cutOff[path] {
		return Missing
	}
	return kindOfMode(info.Mode())
}

func kindOfMode(mode fs.FileMode) Kind {
	switch {
	case mode.IsDir():
		return Folder
	case mode&fs.ModeSymlink != 0:
		return Link
	case mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return Special
	}
	return File
}

// Prefetch has git start on the index, for a listing that is to come.
func (d *Disk) Prefetch() {
	if d.repo != nil && d.index.Load() == nil {
		go d.tracked()    //nolint:errcheck // List takes its result.
		runtime.Gosched() // or git would start only once the caller let go of a processor
	}
}

// List implements [Source].
func (d *Disk) List(walk Walk) (*Listing, error) {
	if d.repo == nil {
		return d.listAll(walk), nil
	}
	// The walk runs while git reads the index, and from then on leaves
	// untracked folders, which are mostly ignored and often huge, to git.
	d.Prefetch()
	start := d.walk(walk, func(folder string) bool {
		tracked := d.index.Load()
		return tracked == nil || len(Under(*tracked, folder)) > 0
	})
	tracked, err := d.tracked()
	if err != nil {
		return nil, err
	}
	m := merger{listing: newListing(), tracked: Under(tracked, walk.Folder)}
	m.listing.Files = make([]string, 0, len(m.tracked))
	if len(m.tracked) == 0 && start.err == nil {
		m.untracked = []string{walk.Folder}
	} else {
		m.folder(start)
		m.unmet = append(m.unmet, m.tracked...)
	}
	if len(m.untracked) > 0 {
		if files := m.listing.Files; walk.Meanwhile != nil {
			go walk.Meanwhile(files)
		}
		ignored, err := d.repo.Ignored(append(m.untracked, walk.Folder))
		if err != nil {
			return nil, err
		}
		if ignored[len(m.untracked)] && walk.Named && walk.Folder != "." {
			return d.listAll(walk), nil
		}
		m.drop(ignored)
	}
	return m.listing, d.complete(&m, walk)
}

func (d *Disk) listAll(walk Walk) *Listing {
	listing := newListing()
	var add func(f *folder)
	add = func(f *folder) {
		if f.note(listing) {
			for _, e := range f.entries {
				if e.sub != nil {
					add(e.sub)
				} else {
					listing.add(f.prefix+e.name, e.kind)
				}
			}
		}
	}
	add(d.walk(walk, nil))
	return listing
}

// complete adds the files that the index and the walk alone cannot settle.
func (d *Disk) complete(m *merger, walk Walk) error {
	var more, unsure []string
	for _, path := range m.untracked {
		// A folder may be a repository, and a name may be a tracked one spelled otherwise.
		if kind := d.Kind(path); kind == Folder || len(m.unmet) > 0 {
			unsure = append(unsure, path)
		} else if kind != Special {
			more = append(more, path)
		}
	}
	if len(unsure) > 0 {
		// git tries each path that it meets against each that it is given.
		const mostPaths = 64
		list := d.repo.Untracked
		if len(unsure) > mostPaths {
			more, unsure = nil, []string{walk.Folder}
		} else if len(m.unmet) == 0 && len(m.listing.Files) > 0 {
			list = d.repo.Unignored
		}
		files, unreadable, err := list(unsure)
		if err != nil {
			return err
		}
		more = append(more, files...)
		maps.DeleteFunc(unreadable, func(folder string, _ error) bool { return !walk.reaches(folder+"/", newListing()) })
		maps.Copy(m.listing.Unreadable, unreadable)
	}
	// A file system that ignores letter case or normalises accents may spell a
	// tracked name otherwise, so one that the walk did not meet is looked up.
	absent := ""
	for _, path := range m.unmet {
		if absent == "" || !Within(path, absent) {
			if absent = d.firstNonFolder(path); absent == "" {
				more = append(more, path)
			}
		}
	}
	sorted := len(m.listing.Files)
	for _, path := range more {
		info, err := os.Lstat(d.abs(path))
		switch {
		case errors.Is(err, fs.ErrNotExist) || !walk.reaches(path, m.listing):
		case err != nil: // reading it will say why
			m.listing.add(path, File)
		case !info.IsDir():
			m.listing.add(path, kindOfMode(info.Mode()))
		}
	}
	m.listing.Files = Merge(m.listing.Files[:sorted], slices.Sorted(slices.Values(m.listing.Files[sorted:])))
	return nil
}

// firstNonFolder returns the outermost parent of path that is not a real folder, or "".
func (d *Disk) firstNonFolder(path string) string {
	for i := range len(path) {
		if path[i] == '/' && d.Kind(path[:i]) != Folder && d.lstat(path[:i]) != Folder {
			return path[:i]
		}
	}
	return ""
}
