package tree

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
)

// Memory is a source whose files are given, such as a rule's examples.
type Memory struct {
	paths []string
	files map[string]string
}

// NewMemory returns a source of files, a map from path to content.
func NewMemory(files map[string]string) *Memory {
	return &Memory{slices.Sorted(maps.Keys(files)), files}
}

// List implements [Source].
func (m *Memory) List(walk Walk) (*Listing, error) {
	listing := newListing()
	for _, path := range Under(m.paths, walk.Folder) {
		if walk.reaches(path, listing) {
			listing.add(path, File)
		}
	}
	return listing, nil
}

// Kind implements [Source].
func (m *Memory) Kind(path string) Kind {
	if _, ok := m.files[path]; ok {
		return File
	}
	if path == "." || len(Under(m.paths, path)) > 0 {
		return Folder
	}
	return Missing
}

// Cursor implements [Source].
func (m *Memory) Cursor() Cursor { return memoryCursor(m.files) }

type memoryCursor map[string]string

func (memoryCursor) Stamp(string) (uint64, bool) { return 0, false }

func (memoryCursor) Close() {}

func (c memoryCursor) Open(path string) (Content, error) {
	text, ok := c[path]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return Bytes(text), nil
}

// Bytes is content that is already in memory.
type Bytes []byte

// ReadAt implements [Content].
func (b Bytes) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(b).ReadAt(p, offset)
}

// Size implements [Content].
func (b Bytes) Size() (int64, error) { return int64(len(b)), nil }
