package tree

import (
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// A folder is one that a walk met.
type folder struct {
	prefix  string
	entries []entry // sorted
	passed  bool    // Enter refused it
	err     error
}

// An entry's name ends in a slash if it is a folder's, so that entries sort as whole paths do.
type entry struct {
	name string
	sub  *folder
	kind Kind
}

func (f *folder) path() string {
	if f.prefix == "" {
		return "."
	}
	return f.prefix[:len(f.prefix)-1]
}

func (f *folder) kindOf(name string) Kind {
	i, _ := slices.BinarySearchFunc(f.entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
	for _, e := range f.entries[i:] {
		rest, ok := strings.CutPrefix(e.name, name)
		if !ok || rest > "/" {
			break
		}
		if rest == "" || rest == "/" {
			return e.kind
		}
	}
	return Missing
}

// note tells the listing if the folder was not read, and reports whether it was.
func (f *folder) note(listing *Listing) bool {
	switch {
	case f.passed:
		listing.Passed = append(listing.Passed, f.path())
	case f.err != nil && !errors.Is(f.err, fs.ErrNotExist):
		listing.Unreadable[f.path()] = f.err
	}
	return !f.passed && f.err == nil
}

// A walker hands out the folders that are still to be read.
type walker struct {
	mu      sync.Mutex
	changed sync.Cond
	waiting []*folder
	open    int // waiting, or being read
}

// walk reads the folders of a walk in parallel, but for those that are not wanted.
func (d *Disk) walk(walk Walk, wanted func(folder string) bool) *folder {
	start := &folder{prefix: Prefix(walk.Folder)}
	w := &walker{waiting: []*folder{start}, open: 1}
	w.changed.L = &w.mu
	work := func() {
		var reader folderReader
		var read, subs []*folder
		for f := w.next(nil, false); f != nil; f = w.next(subs, true) {
			subs = subs[:0]
			if f != start && wanted != nil && !wanted(f.path()) {
				continue
			}
			if f.entries, f.err = reader.read(d.top + "/" + f.prefix); f.err == nil {
				read, subs = append(read, f), f.prepare(walk, subs)
			}
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		for _, f := range read {
			d.walked[f.path()] = f
		}
	}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return start
}

// prepare sorts the entries, and appends to subs the subfolders to enter.
func (f *folder) prepare(walk Walk, subs []*folder) []*folder {
	f.entries = slices.DeleteFunc(f.entries, func(e entry) bool { return e.name == ".git/" || e.name == ".git" })
	slices.SortFunc(f.entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for i, e := range f.entries {
		if e.kind == Folder {
			sub := &folder{prefix: f.prefix + e.name}
			f.entries[i].sub = sub
			if sub.passed = walk.Enter != nil && !walk.Enter(sub.path()); !sub.passed {
				subs = append(subs, sub)
			}
		}
	}
	return subs
}

// next takes the subfolders of a finished folder, and returns another to read, or nil at the end.
func (w *walker) next(subs []*folder, finished bool) *folder {
	w.mu.Lock()
	defer w.mu.Unlock()
	if finished {
		w.waiting, w.open = append(w.waiting, subs...), w.open+len(subs)-1
		if len(subs) > 1 || w.open == 0 {
			w.changed.Broadcast()
		}
	}
	for len(w.waiting) == 0 {
		if w.open == 0 {
			return nil
		}
		w.changed.Wait()
	}
	f := w.waiting[len(w.waiting)-1]
	w.waiting = w.waiting[:len(w.waiting)-1]
	return f
}
