package cache

import (
	"encoding/binary"
	"math/bits"
)

const (
	slotSize   = 8
	mostProbes = 64 // so that a table with no empty slot ends a search
)

// A Set of keys is an open-addressed table that is used as it is read. It needs
// no checksum: damage loses keys, and forges one no more often than hashes collide.
type Set struct {
	file  file
	table []byte
}

func (s *Set) load() { s.table = s.file.read() }

// Has reports whether the last run saved the key.
func (s *Set) Has(key uint64) bool {
	slot := find(s.table, key)
	return slot != nil && key != 0 && binary.LittleEndian.Uint64(slot) == key
}

// find returns the slot that holds key, or else the empty one that would.
func find(table []byte, key uint64) []byte {
	slots := uint64(len(table) / slotSize)
	for probe := range min(slots, mostProbes) {
		slot := table[(key+probe)&(slots-1)*slotSize:]
		if held := binary.LittleEndian.Uint64(slot); held == key || held == 0 {
			return slot
		}
	}
	return nil
}

// Save stores the keys for the next run, in place of all others.
func (s *Set) Save(keys []uint64) {
	table := make([]byte, slotSize<<bits.Len(uint(len(keys)*3/2)))
	for _, key := range keys {
		if slot := find(table, key); slot != nil && key != 0 {
			binary.LittleEndian.PutUint64(slot, key)
		}
	}
	s.file.write(table)
}
