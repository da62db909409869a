package tree

import (
	"bytes"
	"cmp"
	"encoding/binary"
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
		reader := d.folderReader()
		var read, subs []*folder
		for f := w.next(nil, false); f != nil; f = w.next(subs, true) {
			subs = subs[:0]
			if f != start && wanted != nil && !wanted(f.path()) {
				continue
			}
			var packed string
			path := d.top + "/" + f.prefix
			if packed, f.err = d.remembered(path, func() (string, error) { return reader.read(path) }); f.err == nil {
				read, subs = append(read, f), f.unpack(packed, walk, subs)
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

// A packer turns a folder's entries into one string, which is what is cached:
// in order, each as its name, a NUL and its kind.
type packer struct {
	names  []byte
	spans  []span
	packed []byte
}

type span struct {
	head       uint64 // the first bytes of the name, which decide most comparisons
	start, end int32
	kind       Kind
}

func (p *packer) reset() { p.names, p.spans = p.names[:0], p.spans[:0] }

func (p *packer) add(name []byte, kind Kind) {
	if string(name) == "." || string(name) == ".." || string(name) == ".git" {
		return
	}
	start := len(p.names)
	if p.names = append(p.names, name...); kind == Folder {
		p.names = append(p.names, '/')
	}
	var head [8]byte
	copy(head[:], p.names[start:])
	p.spans = append(p.spans, span{binary.BigEndian.Uint64(head[:]), int32(start), int32(len(p.names)), kind})
}

func (p *packer) pack() string {
	slices.SortFunc(p.spans, func(a, b span) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return bytes.Compare(p.names[a.start:a.end], p.names[b.start:b.end])
	})
	p.packed = p.packed[:0]
	for _, s := range p.spans {
		p.packed = append(append(p.packed, p.names[s.start:s.end]...), 0, byte(s.kind))
	}
	return string(p.packed)
}

// unpack sets the entries, and appends to subs the subfolders to enter.
func (f *folder) unpack(packed string, walk Walk, subs []*folder) []*folder {
	f.entries = make([]entry, strings.Count(packed, "\x00"))
	for i := range f.entries {
		e, end := &f.entries[i], strings.IndexByte(packed, 0)
		e.name, e.kind, packed = packed[:end], Kind(packed[end+1]), packed[end+2:]
		if e.kind == Folder {
			e.sub = &folder{prefix: f.prefix + e.name}
			if e.sub.passed = walk.Enter != nil && !walk.Enter(e.sub.path()); !e.sub.passed {
				subs = append(subs, e.sub)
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
