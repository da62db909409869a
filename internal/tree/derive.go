package tree

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
)

// Edits say how a snapshot differs from the one that it is derived from.
type Edits struct {
	// Moved gives, by a file's new path, its path in the other snapshot. The old
	// path is then empty, unless another file moves there or is written there.
	Moved map[string]string
	// Written gives the bytes of the files that are new or changed, by their paths after any move.
	Written map[string][]byte
}

// IsZero reports whether the edits change nothing.
func (e Edits) IsZero() bool { return len(e.Moved) == 0 && len(e.Written) == 0 }

// Paths returns, sorted, every path at which the edits change something.
func (e Edits) Paths() []string {
	paths := slices.Collect(maps.Keys(e.Written))
	for to, from := range e.Moved {
		paths = append(paths, to, from)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Relocate returns the edits with every path passed through move, and without those at paths that it refuses.
func (e Edits) Relocate(move func(path string) (string, bool)) Edits {
	moved := Edits{Moved: map[string]string{}, Written: map[string][]byte{}}
	for to, from := range e.Moved {
		to, toOK := move(to)
		from, fromOK := move(from)
		if toOK && fromOK {
			moved.Moved[to] = from
		}
	}
	for path, content := range e.Written {
		if path, ok := move(path); ok {
			moved.Written[path] = content
		}
	}
	return moved
}

// Derive returns the snapshot that base would be after the edits. It changes
// neither base nor the disk, and the caller must not change the edits afterwards.
//
// A file that the edits put at a new path is listed, whatever git would think of that path.
func Derive(base Snapshot, edits Edits) Snapshot {
	if edits.IsZero() {
		return base
	}
	d := &derived{base: base, edits: edits}
	for _, path := range edits.Paths() {
		_, written := edits.Written[path]
		_, arrives := edits.Moved[path]
		switch {
		case !written && !arrives:
			d.vacated = append(d.vacated, path)
		case arrives || base.Kind(path) != File:
			d.added = append(d.added, path)
		}
	}
	return d
}

// NewMemory returns a snapshot of the given files, a map from path to content.
func NewMemory(files map[string]string) Snapshot {
	written := map[string][]byte{}
	for path, content := range files {
		written[path] = []byte(content)
	}
	return Derive(empty{}, Edits{Written: written})
}

// A derived snapshot is another one with some edits.
type derived struct {
	base  Snapshot
	edits Edits

	// Both are sorted.
	added   []string // the paths that base does not list as these files
	vacated []string // the paths that files have moved away from
}

func (d *derived) Kind(path string) Kind {
	if _, ok := d.edits.Written[path]; ok {
		return File
	}
	if from, ok := d.edits.Moved[path]; ok {
		return d.base.Kind(from)
	}
	switch {
	case len(Under(d.added, path)) > 0:
		return Folder
	case Contains(d.vacated, path), d.isEmptied(path):
		return Missing
	}
	return d.base.Kind(path)
}

// isEmptied reports whether every file of a folder has moved away. Git has no
// empty folders, and a move on disk removes them too.
func (d *derived) isEmptied(folder string) bool {
	left := Under(d.vacated, folder)
	if len(left) == 0 || folder == "." {
		return false
	}
	listing, err := d.base.List(Walk{Folder: folder})
	stays := func(path string) bool { return !Contains(left, path) }
	return err == nil && len(listing.OffDisk) == 0 && !slices.ContainsFunc(listing.Files, stays)
}

func (d *derived) List(walk Walk) (*Listing, error) {
	listing := newListing()
	if d.base.Kind(walk.Folder) == Folder {
		var err error
		listing, err = d.base.List(walk)
		if err != nil {
			return nil, err
		}
	}
	if len(d.vacated)+len(d.added) == 0 {
		return listing, nil
	}
	isReplaced := func(path string) bool { return Contains(d.vacated, path) || Contains(d.added, path) }
	kept := slices.DeleteFunc(slices.Clone(listing.Files), isReplaced)
	maps.DeleteFunc(listing.Irregular, func(path string, _ Kind) bool { return isReplaced(path) })

	added := newListing()
	for _, path := range Under(d.added, walk.Folder) {
		if walk.reaches(path, added) {
			added.add(path, d.Kind(path))
		}
	}
	listing.Files = Merge(kept, added.Files)
	maps.Copy(listing.Irregular, added.Irregular)
	for _, folder := range added.Refused {
		if !slices.Contains(listing.Refused, folder) {
			listing.Refused = append(listing.Refused, folder)
		}
	}
	return listing, nil
}

func (d *derived) Cursor() Cursor { return derivedCursor{Cursor: d.base.Cursor(), of: d} }

type derivedCursor struct {
	Cursor // of the base
	of     *derived
}

// pathInBase returns where the base has a file that the edits do not write, if it has it.
func (c derivedCursor) pathInBase(path string) (string, bool) {
	if from, ok := c.of.edits.Moved[path]; ok {
		return from, true
	}
	return path, !Contains(c.of.vacated, path)
}

func (c derivedCursor) Stamp(path string) (uint64, bool) {
	_, written := c.of.edits.Written[path]
	path, ok := c.pathInBase(path)
	if written || !ok {
		return 0, false
	}
	return c.Cursor.Stamp(path)
}

func (c derivedCursor) Open(path string) (Content, error) {
	if content, ok := c.of.edits.Written[path]; ok {
		return Bytes(content), nil
	}
	path, ok := c.pathInBase(path)
	if !ok {
		return nil, fs.ErrNotExist
	}
	return c.Cursor.Open(path)
}

// KindOnDisk says what is at a path in the folder top, whether or not git knows
// of it, once the edits that a snapshot was derived with have been made there.
func KindOnDisk(snapshot Snapshot, top, path string) Kind {
	var disk Snapshot = NewDisk(top)
	if d, ok := snapshot.(*derived); ok {
		disk = &derived{base: disk, edits: d.edits, added: d.added, vacated: d.vacated}
	}
	return disk.Kind(path)
}

// empty is the snapshot with no files, and its own cursor.
type empty struct{}

func (empty) List(Walk) (*Listing, error) { return newListing(), nil }

func (empty) Kind(path string) Kind {
	if path == "." {
		return Folder
	}
	return Missing
}

func (empty) Cursor() Cursor { return empty{} }

func (empty) Stamp(string) (uint64, bool) { return 0, false }

func (empty) Expect([]string) {}

func (empty) Open(string) (Content, error) { return nil, fs.ErrNotExist }

func (empty) Close() {}

// Bytes is content that is already in memory.
type Bytes []byte

// ReadAt implements [Content].
func (b Bytes) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(b).ReadAt(p, offset)
}

// Size implements [Content].
func (b Bytes) Size() (int64, error) { return int64(len(b)), nil }
