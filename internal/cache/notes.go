package cache

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Notes are texts by key, which one run leaves for the next. They are safe for concurrent use.
//
// The file starts with a checksum of all that follows. Then comes, for each note,
// its key, its length and its text.
type Notes struct {
	file     file
	previous map[uint64]string // what the last run saved

	mu     sync.Mutex
	next   []note // what this run has used or added
	hasNew bool   // it has added one
}

type note struct {
	key  uint64
	text string
}

// numberSize is how many bytes the checksum, a key or a length takes in the file.
const numberSize = 8

func (n *Notes) load() { n.previous = parseNotes(n.file.read()) }

// parseNotes returns the notes in a file's content, or none if it is damaged.
func parseNotes(data []byte) map[uint64]string {
	if len(data) < numberSize || binary.LittleEndian.Uint64(data) != xxh3.Hash(data[numberSize:]) {
		return nil
	}
	const usualNoteSize = 1 << 10
	notes := make(map[uint64]string, len(data)/usualNoteSize)
	data = data[numberSize:]
	for len(data) >= 2*numberSize {
		key := binary.LittleEndian.Uint64(data)
		size := binary.LittleEndian.Uint64(data[numberSize:])
		data = data[2*numberSize:]
		if size > uint64(len(data)) {
			return nil
		}
		// Nothing writes to data again, so its megabytes need not be copied.
		notes[key] = unsafe.String(unsafe.SliceData(data), size)
		data = data[size:]
	}
	return notes
}

// Get returns a note of the last run, and keeps it for the next.
func (n *Notes) Get(key uint64) (string, bool) {
	text, ok := n.previous[key]
	if !ok {
		return "", false
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.next = append(n.next, note{key: key, text: text})
	return text, true
}

// Put adds a note for the next run.
func (n *Notes) Put(key uint64, text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.next = append(n.next, note{key: key, text: text})
	n.hasNew = true
}

// Save stores the notes that this run used or added, if it added any.
func (n *Notes) Save() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.hasNew {
		return
	}
	size := numberSize
	for _, note := range n.next {
		size += 2*numberSize + len(note.text)
	}
	data := make([]byte, numberSize, size)
	for _, note := range n.next {
		data = binary.LittleEndian.AppendUint64(data, note.key)
		data = binary.LittleEndian.AppendUint64(data, uint64(len(note.text)))
		data = append(data, note.text...)
	}
	binary.LittleEndian.PutUint64(data, xxh3.Hash(data[numberSize:]))
	n.file.write(data)
}
