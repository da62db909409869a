package engine

import (
	"sync"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A Memo remembers what each file gave, so that runs over many snapshots examine
// it once. Those runs must share their [config.Roots], and come one after another.
// The zero value is ready to use, and a nil Memo remembers nothing.
type Memo struct {
	mu sync.RWMutex // the workers of a run share collections
	// collections has nil for a file that gave nothing.
	collections map[fileVersion]*collection

	// files are those that tree and folder rules have read, with what they parsed
	// of them. Only the latest version of each is kept, as a history seldom goes
	// back. One goroutine at a time runs such rules, so the map needs no lock.
	files map[rootedPath]stampedFile
}

type fileVersion struct {
	path  string
	stamp uint64
}

type rootedPath struct{ root, path string }

type stampedFile struct {
	stamp uint64
	file  *rules.File
}

// check adds what the worker's file gives, and calls checkFile unless it remembers that.
func (m *Memo) check(w *worker, into *collection, checkFile func(*worker, *collection) error) error {
	if m == nil {
		return checkFile(w, into)
	}
	stamp, ok := w.cursor.Stamp(w.path)
	if !ok {
		return checkFile(w, into)
	}
	version := fileVersion{path: w.path, stamp: stamp}
	m.mu.RLock()
	collected, remembered := m.collections[version]
	m.mu.RUnlock()
	if !remembered {
		collected = &collection{}
		if err := checkFile(w, collected); err != nil {
			return err
		}
		m.remember(version, collected)
	}
	if collected != nil {
		into.merge(*collected)
	}
	return nil
}

func (m *Memo) remember(version fileVersion, collected *collection) {
	if collected.size() == 0 && collected.passedOver == 0 {
		collected = nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.collections == nil {
		m.collections = map[fileVersion]*collection{}
	}
	m.collections[version] = collected
}

// read returns a file of a snapshot as the rules of a root see it, and calls
// readFile unless it remembers that.
func (m *Memo) read(from tree.Snapshot, key rootedPath, readFile func() (*rules.File, error)) (*rules.File, error) {
	if m == nil {
		return readFile()
	}
	cursor := from.Cursor()
	defer cursor.Close()
	stamp, ok := cursor.Stamp(key.path)
	if !ok {
		return readFile()
	}
	if kept, ok := m.files[key]; ok && kept.stamp == stamp {
		return kept.file, nil
	}
	file, err := readFile()
	if err != nil {
		return nil, err
	}
	if m.files == nil {
		m.files = map[rootedPath]stampedFile{}
	}
	m.files[key] = stampedFile{stamp: stamp, file: file}
	return file, nil
}
