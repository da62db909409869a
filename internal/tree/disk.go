package tree

import (
	"errors"
	"io/fs"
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
//
// A Disk serves one run. It reads git's index once, and [Disk.Kind] answers from the
// folders as they were last listed, so a later run needs a new Disk to see changes.
type Disk struct {
	top     string
	repo    *git.Repo // nil outside git
	stamper stamper
	cache   *cache.Cache // may be nil

	tracked func() ([]string, error) // returns the sorted paths in the index, and waits for git if it must
	index   atomic.Pointer[[]string] // the same without waiting: nil until git has answered

	offDisk  func() *offDisk // returns nil unless this is a sparse checkout
	encoding *attribute      // nil outside git
	// noEncoding is set once a listing of the whole tree has shown that no file is given
	// an encoding. Asking for each folder would be a twentieth of a repeat run.
	noEncoding atomic.Bool

	hidden map[string]bool // see [Disk.Hide]

	mu     sync.RWMutex
	walked map[string]*folder // by path; spares Kind a system call in these folders
}

// NewDisk returns the source of all files under an absolute folder, whatever git thinks of them.
func NewDisk(top string) *Disk {
	return &Disk{
		top:     top,
		stamper: newStamper(top),
		offDisk: func() *offDisk { return nil },
		hidden:  map[string]bool{},
		walked:  map[string]*folder{},
	}
}

// newWorkTree returns the source of a repository's tracked and unignored files.
func newWorkTree(repo git.Repo) *Disk {
	d := NewDisk(repo.Top)
	d.repo = &repo
	d.tracked = sync.OnceValues(func() ([]string, error) {
		listed, err := d.cached(repo.Index, repo.Tracked)
		paths := slices.Compact(git.Fields(listed))
		d.index.Store(&paths)
		return paths, err
	})
	d.offDisk = sync.OnceValue(func() *offDisk { return readOffDisk(repo) })
	d.encoding = newAttribute("working-tree-encoding", repo, rawDisk{d}, "")
	return d
}

// A rawDisk is a disk that reads its files as they are saved.
type rawDisk struct{ *Disk }

func (d rawDisk) Cursor() Cursor { return d.rawCursor() }

// Cursor implements [Snapshot].
func (d *Disk) Cursor() Cursor {
	if d.repo == nil {
		return d.rawCursor()
	}
	cursor := d.rawCursor()
	if !d.noEncoding.Load() {
		cursor = &decodingCursor{Cursor: cursor, declared: d.encoding}
	}
	off := d.offDisk()
	if off == nil {
		return cursor
	}
	return &sparseCursor{Cursor: cursor, off: off, blob: blobReader{store: NewStore(*d.repo)}}
}

// UseCache lets the source keep its listings from run to run.
func (d *Disk) UseCache(c *cache.Cache) { d.cache = c }

// cached returns what read returns, from the cache if the file or folder at an absolute
// path has not changed. The result of read must depend on nothing else.
func (d *Disk) cached(path string, read func() (string, error)) (string, error) {
	if d.cache == nil {
		return read()
	}
	stamp, ok := d.stamper.stampIfLocal(path)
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

// Kind implements [Snapshot].
func (d *Disk) Kind(path string) Kind {
	if d.hidden[path] {
		return Missing
	}
	kind := d.kindOnDisk(path)
	if kind == Missing {
		return d.offDisk().kind(path)
	}
	return kind
}

// kindOnDisk is Kind without regard to git.
func (d *Disk) kindOnDisk(path string) Kind {
	parent, name := Split(path)
	d.mu.RLock()
	f := d.walked[parent]
	d.mu.RUnlock()
	if f != nil && path != "." {
		return f.kindOf(name)
	}
	return d.lstat(path)
}

// lstat is kindOnDisk that always asks the system.
func (d *Disk) lstat(path string) Kind {
	info, err := os.Lstat(d.abs(path))
	if err != nil {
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

// Prefetch has git start on the index, for a listing that is to come. A caller that
// may end without that listing calls wait, so that git does not outlive its run.
func (d *Disk) Prefetch() (wait func()) {
	if d.repo == nil || d.index.Load() != nil {
		return func() {}
	}
	readIndex := func() { _, _ = d.tracked() } // List reports a failure.
	go readIndex()
	runtime.Gosched() // Otherwise git would start only once the caller let go of its processor.
	return readIndex
}

// Hide makes a file count as missing. Call it before the disk is read.
func (d *Disk) Hide(path string) {
	if d.lstat(path).IsFile() {
		d.hidden[path] = true
	}
}

// List implements [Snapshot].
func (d *Disk) List(walk Walk) (*Listing, error) {
	listing, err := d.list(walk)
	if err != nil {
		return nil, err
	}
	if d.repo != nil && walk.Named && walk.Folder == "." {
		d.noEncoding.Store(!d.encoding.mayBeSetBy(listing.Files))
	}
	if len(d.hidden) > 0 {
		listing.Files = slices.DeleteFunc(listing.Files, func(path string) bool { return d.hidden[path] })
	}
	return listing, nil
}

// list is List with the hidden files.
func (d *Disk) list(walk Walk) (*Listing, error) {
	if d.repo == nil {
		return d.listAll(walk), nil
	}
	m, err := d.mergeWithIndex(walk)
	if err != nil {
		return nil, err
	}
	if len(m.untracked) > 0 {
		if walk.Meanwhile != nil {
			files := m.listing.Files
			var meanwhile sync.WaitGroup
			meanwhile.Go(func() { walk.Meanwhile(files) })
			defer meanwhile.Wait()
		}
		ignored, err := d.repo.Ignored(append(m.untracked, walk.Folder))
		if err != nil {
			return nil, err
		}
		folderIsIgnored := ignored[len(m.untracked)]
		if folderIsIgnored && walk.Named {
			return d.listAll(walk), nil
		}
		m.dropIgnored(ignored)
	}
	untracked, err := d.untrackedFiles(m, walk)
	if err != nil {
		return nil, err
	}
	d.addExisting(m.listing, walk, withoutHistory(append(untracked, d.withRealParents(m.indexOnly)...)))
	off := d.offDisk()
	if off != nil {
		m.listing.OffDisk = Under(off.paths, walk.Folder)
		return m.listing, off.err
	}
	return m.listing, nil
}

// mergeWithIndex walks the disk while the index is read, and then merges the two.
func (d *Disk) mergeWithIndex(walk Walk) (*merger, error) {
	d.Prefetch()
	// Once the index is there, the walk leaves untracked folders to git. They are
	// mostly ignored, and often huge.
	start := d.walk(walk, func(folder string) bool {
		tracked := d.index.Load()
		return tracked == nil || len(Under(*tracked, folder)) > 0
	})
	tracked, err := d.tracked()
	if err != nil {
		return nil, err
	}
	m := &merger{listing: newListing(), tracked: Under(tracked, walk.Folder)}
	m.listing.Files = make([]string, 0, len(m.tracked))
	if len(m.tracked) == 0 && start.err == nil {
		m.untracked = []string{walk.Folder}
		return m, nil
	}
	m.mergeFolder(start)
	m.indexOnly = append(m.indexOnly, m.tracked...)
	return m, nil
}

// listAll lists every file of a walk, whatever git thinks of it.
func (d *Disk) listAll(walk Walk) *Listing {
	listing := newListing()
	var add func(f *folder)
	add = func(f *folder) {
		if f.skipped() {
			f.noteSkipped(listing)
			return
		}
		for _, e := range f.entries {
			if e.sub != nil {
				add(e.sub)
			} else {
				listing.add(f.prefix+e.name, e.kind)
			}
		}
	}
	add(d.walk(walk, nil))
	return listing
}

// untrackedFiles returns the files at or under the merger's untracked paths. It asks
// git only where it must, and notes in the listing the folders that git cannot read.
func (d *Disk) untrackedFiles(m *merger, walk Walk) ([]string, error) {
	// A file that looks untracked may be a tracked one that the index spells otherwise.
	mayBeRespelled := len(m.indexOnly) > 0
	var files, askGit []string
	for _, path := range m.untracked {
		// A folder may be another repository, or hold ignored files.
		kind := d.Kind(path)
		if kind == Folder || mayBeRespelled {
			askGit = append(askGit, path)
		} else if kind != Special {
			files = append(files, path)
		}
	}
	if len(askGit) == 0 {
		return files, nil
	}
	// git tries each path that it meets against each that it is given, so past this
	// many it is quicker to ask about the whole folder.
	const maxPathspecs = 64
	list := d.repo.Untracked
	if len(askGit) > maxPathspecs {
		files = nil
		askGit = []string{walk.Folder}
	} else if !mayBeRespelled && len(m.listing.Files) > 0 && !slices.ContainsFunc(askGit, d.belowStrayGit) {
		list = d.repo.Unignored
	}
	listed, unreadable, err := list(askGit)
	if err != nil {
		return nil, err
	}
	for folder, cause := range unreadable {
		if walk.reaches(folder+"/", newListing()) {
			m.listing.Unreadable[folder] = cause
		}
	}
	return append(files, listed...), nil
}

// belowStrayGit reports whether a folder between the top and a path holds a .git. Only the
// index tells git that such a folder is part of this repository, and not one of its own.
func (d *Disk) belowStrayGit(path string) bool {
	for folder, _ := Split(path); folder != "."; folder, _ = Split(folder) {
		if d.lstat(folder+"/.git") != Missing {
			return true
		}
	}
	return false
}

// withRealParents returns those of the sorted paths that have only real folders above
// them. A tracked path that the walk did not meet may still exist, because a file system
// that ignores letter case or normalises accents can spell it otherwise.
func (d *Disk) withRealParents(paths []string) []string {
	var kept []string
	nonFolder := ""
	for _, path := range paths {
		if nonFolder != "" && Within(path, nonFolder) {
			continue
		}
		nonFolder = d.firstNonFolder(path)
		if nonFolder == "" {
			kept = append(kept, path)
		}
	}
	return kept
}

// addExisting adds to a listing those of the paths that are files on disk and in the walk's reach.
func (d *Disk) addExisting(listing *Listing, walk Walk, paths []string) {
	sorted := len(listing.Files)
	for _, path := range paths {
		info, err := os.Lstat(d.abs(path))
		if errors.Is(err, fs.ErrNotExist) || !walk.reaches(path, listing) {
			continue
		}
		if err != nil {
			listing.add(path, File) // Reading it will say what is wrong.
		} else if !info.IsDir() {
			listing.add(path, kindOfMode(info.Mode()))
		}
	}
	added := slices.Sorted(slices.Values(listing.Files[sorted:]))
	listing.Files = Merge(listing.Files[:sorted], added)
}

// firstNonFolder returns the outermost parent of path that is not a real folder, or "".
func (d *Disk) firstNonFolder(path string) string {
	for i := range len(path) {
		if path[i] == '/' && d.kindOnDisk(path[:i]) != Folder && d.lstat(path[:i]) != Folder {
			return path[:i]
		}
	}
	return ""
}
