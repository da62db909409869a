package cache

import (
	"encoding/binary"
	"math/bits"
)

const (
	slotSize  = 8
	maxProbes = 64 // so that a table with no empty slot ends a search
)

// A Set of keys is an open-addressed hash table whose bytes in the file are those in
// memory, so that it needs no parsing. Nor does it need a checksum: damage loses
// keys, and makes up one no more often than hashes collide.
type Set struct {
	file  file
	table []byte
}

func (s *Set) load() { s.table = s.file.read() }

// Has reports whether the last run saved the key.
func (s *Set) Has(key uint64) bool {
	slot := slotFor(s.table, key)
	return slot != nil && key != 0 && binary.LittleEndian.Uint64(slot) == key
}

// slotFor returns the slot that holds key, or else the empty one that would, or else nil.
func slotFor(table []byte, key uint64) []byte {
	slots := uint64(len(table) / slotSize)
	for probe := range min(slots, maxProbes) {
		index := (key + probe) & (slots - 1)
		slot := table[index*slotSize:]
		stored := binary.LittleEndian.Uint64(slot)
		if stored == key || stored == 0 {
			return slot
		}
	}
	return nil
}

// Save stores the keys for the next run, in place of all others. It skips zeros.
func (s *Set) Save(keys []uint64) {
	// The number of slots is a power of two that leaves at least a third of them empty.
	slots := 1 << bits.Len(uint(len(keys)*3/2))
	table := make([]byte, slots*slotSize)
	for _, key := range keys {
		slot := slotFor(table, key)
		if slot != nil && key != 0 {
			binary.LittleEndian.PutUint64(slot, key)
		}
	}
	s.file.write(table)
}
