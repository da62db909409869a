package check

import (
	"sync"

	"github.com/driftvet/driftvet/rules"
)

// A Memo remembers what each file gave, so that runs over many trees with the
// same [config.Roots] examine it once. The zero value is ready to use.
type Memo struct {
	mu       sync.RWMutex
	harvests map[fileState]*harvest // nil for a file that gave nothing

	// files are what views have read, with what rules have parsed of them. Only
	// the latest state of each is kept, as a history seldom goes back. Views
	// take turns, so it needs no lock.
	files map[rootedPath]stampedFile
}

type rootedPath struct{ root, path string }

type stampedFile struct {
	stamp uint64
	file  *rules.File
}

type fileState struct {
	path  string
	stamp uint64
}

// recallFile calls read through the request's memo, if it has one; path is relative to the root.
func (j *job) recallFile(path string, read func() (*rules.File, error)) (*rules.File, error) {
	if j.Memo == nil {
		return read()
	}
	cursor := j.Tree.Cursor()
	defer cursor.Close()
	stamp, ok := cursor.Stamp(j.root.Outside(path))
	m, key := j.Memo, rootedPath{j.root.Folder, path}
	if kept := m.files[key]; ok && kept.file != nil && kept.stamp == stamp {
		return kept.file, nil
	}
	file, err := read()
	if ok && err == nil {
		if m.files == nil {
			m.files = map[rootedPath]stampedFile{}
		}
		m.files[key] = stampedFile{stamp, file}
	}
	return file, err
}

// recall calls scanFile through the request's memo, if it has one.
func (j *job) recall(s *scanner, into *harvest) error {
	if j.Memo == nil {
		return j.scanFile(s, into)
	}
	stamp, ok := s.cursor.Stamp(s.path)
	if !ok {
		return j.scanFile(s, into)
	}
	m, state := j.Memo, fileState{s.path, stamp}
	m.mu.RLock()
	h, known := m.harvests[state]
	m.mu.RUnlock()
	if !known {
		h = &harvest{}
		if err := j.scanFile(s, h); err != nil {
			return err
		}
		if h.size() == 0 {
			h = nil
		}
		m.mu.Lock()
		if m.harvests == nil {
			m.harvests = map[fileState]*harvest{}
		}
		m.harvests[state] = h
		m.mu.Unlock()
	}
	if h != nil {
		into.merge(*h)
	}
	return nil
}
