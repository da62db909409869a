package tree

import (
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// A folder is one that a walk of the disk met.
type folder struct {
	prefix  string  // see [Prefix]
	entries []entry // sorted
	refused bool    // by [Walk.Enter]
	err     error   // why it could not be read
}

// An entry is a file or a subfolder.
type entry struct {
	name string  // a folder's ends in a slash, so that entries sort as whole paths do
	sub  *folder // nil unless it is a folder
	kind Kind
}

func (f *folder) path() string {
	if f.prefix == "" {
		return "."
	}
	return f.prefix[:len(f.prefix)-1]
}

// kindOf returns the kind of the entry with a name, given without a slash.
func (f *folder) kindOf(name string) Kind {
	first, _ := slices.BinarySearchFunc(f.entries, name, func(e entry, name string) int {
		return strings.Compare(e.name, name)
	})
	// The file "a" would come first, but names such as "a.go" come before the folder "a/".
	for _, e := range f.entries[first:] {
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

// skipped reports whether the folder was refused or could not be read.
func (f *folder) skipped() bool { return f.refused || f.err != nil }

// noteSkipped tells a listing why the folder was skipped. One that has vanished is not worth telling.
func (f *folder) noteSkipped(listing *Listing) {
	if f.refused {
		listing.Refused = append(listing.Refused, f.path())
	} else if !errors.Is(f.err, fs.ErrNotExist) {
		listing.Unreadable[f.path()] = f.err
	}
}

// A folderQueue hands out the folders that are still to be read.
type folderQueue struct {
	mu         sync.Mutex
	changed    sync.Cond
	waiting    []*folder
	unfinished int // waiting, or being read
}

// walk reads the folders of a walk in parallel, and returns the outermost. A
// subfolder for which wanted returns false is left empty; nil wants all.
func (d *Disk) walk(walk Walk, wanted func(folder string) bool) *folder {
	start := &folder{prefix: Prefix(walk.Folder)}
	queue := &folderQueue{waiting: []*folder{start}, unfinished: 1}
	queue.changed.L = &queue.mu
	work := func() {
		reader := d.folderReader()
		var done, subfolders []*folder
		for f := queue.take(); f != nil; f = queue.finishAndTake(subfolders) {
			subfolders = subfolders[:0]
			if f != start && wanted != nil && !wanted(f.path()) {
				continue
			}
			path := d.top + "/" + f.prefix
			packed, err := d.cached(path, func() (string, error) { return reader.read(path) })
			if err != nil {
				f.err = err
				continue
			}
			f.entries = unpack(packed)
			subfolders = f.addSubfolders(walk, subfolders)
			done = append(done, f)
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		for _, f := range done {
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

// addSubfolders gives each entry that is a folder its sub, and appends those that the walk enters to toRead.
func (f *folder) addSubfolders(walk Walk, toRead []*folder) []*folder {
	for i := range f.entries {
		e := &f.entries[i]
		if e.kind != Folder {
			continue
		}
		e.sub = &folder{prefix: f.prefix + e.name}
		e.sub.refused = walk.Enter != nil && !walk.Enter(e.sub.path())
		if !e.sub.refused {
			toRead = append(toRead, e.sub)
		}
	}
	return toRead
}

// take returns a folder to read, or nil once all are finished.
func (q *folderQueue) take() *folder {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.takeLocked()
}

// finishAndTake counts a folder as finished, queues its subfolders, and then does what take does.
func (q *folderQueue) finishAndTake(subfolders []*folder) *folder {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, subfolders...)
	q.unfinished += len(subfolders) - 1
	// The caller takes one subfolder itself, so other workers wake only for more, or for the end.
	if len(subfolders) > 1 || q.unfinished == 0 {
		q.changed.Broadcast()
	}
	return q.takeLocked()
}

func (q *folderQueue) takeLocked() *folder {
	for len(q.waiting) == 0 {
		if q.unfinished == 0 {
			return nil
		}
		q.changed.Wait()
	}
	f := q.waiting[len(q.waiting)-1]
	q.waiting = q.waiting[:len(q.waiting)-1]
	return f
}
