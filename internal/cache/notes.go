package cache

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Notes are texts by key. They are safe for concurrent use.
//
// The file holds a checksum of its rest, and then for each note its key, its
// length and its text; the numbers take eight bytes each.
type Notes struct {
	file file
	old  map[uint64]string

	mu    sync.Mutex
	kept  []note
	fresh bool
}

type note struct {
	key  uint64
	text string
}

const number = 8

func (n *Notes) load() { n.old = parseNotes(n.file.read()) }

func parseNotes(data []byte) map[uint64]string {
	if len(data) < number || binary.LittleEndian.Uint64(data) != xxh3.Hash(data[number:]) {
		return nil
	}
	const usualNote = 1 << 10
	notes := make(map[uint64]string, len(data)/usualNote)
	for data = data[number:]; len(data) >= 2*number; {
		key, size := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[number:])
		if data = data[2*number:]; size > uint64(len(data)) {
			return nil
		}
		// Nothing writes to data again, and it is megabytes for a large tree.
		notes[key], data = unsafe.String(unsafe.SliceData(data), size), data[size:]
	}
	return notes
}

// Get returns a note of the last run, and keeps it for the next.
func (n *Notes) Get(key uint64) (string, bool) {
	text, ok := n.old[key]
	if ok {
		n.keep(note{key, text}, false)
	}
	return text, ok
}

// Put adds a note for the next run.
func (n *Notes) Put(key uint64, text string) { n.keep(note{key, text}, true) }

func (n *Notes) keep(kept note, fresh bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.kept, n.fresh = append(n.kept, kept), n.fresh || fresh
}

// Save stores the notes that this run used or added, if it added any.
func (n *Notes) Save() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.fresh {
		return
	}
	size := number
	for _, kept := range n.kept {
		size += 2*number + len(kept.text)
	}
	data := make([]byte, number, size)
	for _, kept := range n.kept {
		data = binary.LittleEndian.AppendUint64(data, kept.key)
		data = binary.LittleEndian.AppendUint64(data, uint64(len(kept.text)))
		data = append(data, kept.text...)
	}
	binary.LittleEndian.PutUint64(data, xxh3.Hash(data[number:]))
	n.file.write(data)
}
