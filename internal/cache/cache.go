// Package cache remembers which files were clean, so that a repeat run need not
// read them.
//
// A cache is a set of 64-bit keys, each a hash of all that a clean result
// depends on, stored as an open-addressed table that is used as it is read. It
// needs no header or checksum: damage loses keys, and forges one no more often
// than the hash collides. No failure here is an error, as none changes a result.
package cache

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/atomicfile"
)

const (
	slotSize   = 8
	mostProbes = 64 // so that a table with no empty slot ends a search
	suffix     = ".clean"
	keptFor    = 30 * 24 * time.Hour
)

// A Cache holds the keys of the last run of the same job.
type Cache struct {
	file  string
	seed  uint64
	table []byte
}

// Open returns the cache of a job, named by whatever sets it apart from the
// user's other jobs, or nil if there can be none.
func Open(job string) *Cache {
	folder := os.Getenv("DRIFTVET_CACHE_DIR")
	if folder == "" {
		users, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		folder = filepath.Join(users, "driftvet")
	}
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	info, err := os.Stat(program)
	if err != nil {
		return nil
	}
	c := &Cache{
		file: filepath.Join(folder, fmt.Sprintf("%016x%s", xxh3.HashString(job), suffix)),
		seed: xxh3.HashString(fmt.Sprint(program, info.Size(), info.ModTime().UnixNano(), buildID(program))),
	}
	if info, err := os.Stat(c.file); err == nil && info.Mode().IsRegular() && bits.OnesCount64(uint64(info.Size())) == 1 && info.Size() < 1<<30 {
		c.table, _ = os.ReadFile(c.file)
	}
	return c
}

// buildID returns the start of the program, where the linker writes a hash of
// it. Package managers that fix every mtime leave nothing else to go by.
func buildID(program string) uint64 {
	file, err := os.Open(program)
	if err != nil {
		return 0
	}
	defer file.Close()
	head := make([]byte, 32<<10)
	n, _ := file.Read(head)
	return xxh3.Hash(head[:n])
}

// Key returns the key of a file in one state, under one set of rules and this binary.
func (c *Cache) Key(path string, stamp, rules uint64) uint64 {
	var parts [32]byte
	for i, part := range [...]uint64{xxh3.HashString(path), stamp, rules, c.seed} {
		binary.LittleEndian.PutUint64(parts[8*i:], part)
	}
	return xxh3.Hash(parts[:]) | 1<<63 // zero is an empty slot
}

// Has reports whether the last run found the file clean.
func (c *Cache) Has(key uint64) bool {
	slot := find(c.table, key)
	return slot != nil && binary.LittleEndian.Uint64(slot) == key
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

// Save replaces the cache with the keys of this run; a zero stands for none.
func (c *Cache) Save(keys []uint64) {
	table := make([]byte, slotSize<<bits.Len(uint(len(keys)*3/2)))
	for _, key := range keys {
		if slot := find(table, key); slot != nil && key != 0 {
			binary.LittleEndian.PutUint64(slot, key)
		}
	}
	folder := filepath.Dir(c.file)
	if os.MkdirAll(folder, 0o700) != nil || atomicfile.Write(c.file, table) != nil || c.table != nil {
		return
	}
	// Only a new job makes the folder grow, so only then is it swept.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), suffix) && time.Since(info.ModTime()) > keptFor {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
