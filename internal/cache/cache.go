// Package cache spares a repeat run the work of the last one: reading files
// that were clean, and listing folders that have not changed.
//
// Everything is stored under a 64-bit key that hashes all it depends on, so a
// stale entry is never asked for. No failure here is an error, as none changes
// a result.
package cache

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
)

const (
	prefix  = "driftvet-" // tells its files from others in a folder that the user chose
	largest = 1 << 30
	keptFor = 30 * 24 * time.Hour
)

// A Cache holds what the last run over the same folders left.
type Cache struct {
	Clean Set    // the files that had no finding under the same selection of rules
	Notes *Notes // listings

	seed uint64
}

// Open returns the cache for some folders and a selection of rules, each named
// by whatever sets it apart from the user's others, or nil if there can be none.
func Open(folders, selection string) *Cache {
	home := os.Getenv("DRIFTVET_CACHE_DIR")
	if home == "" {
		users, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		home = filepath.Join(users, "driftvet")
	}
	seed, err := programID()
	if err != nil {
		return nil
	}
	name := func(job, extension string) file {
		return file(filepath.Join(home, fmt.Sprintf("%s%016x.%s", prefix, xxh3.HashString(job), extension)))
	}
	c := &Cache{Clean: Set{file: name(folders+selection, "clean")}, Notes: &Notes{file: name(folders, "notes")}, seed: seed}
	var reading sync.WaitGroup
	reading.Go(c.Clean.load)
	c.Notes.load()
	reading.Wait()
	return c
}

// programID tells one binary from another. The linker writes a hash near its
// start, which serves where a package manager has fixed every mtime.
func programID() (uint64, error) {
	path, err := os.Executable()
	if err != nil {
		return 0, err
	}
	program, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer program.Close()
	info, err := program.Stat()
	if err != nil {
		return 0, err
	}
	head := make([]byte, 16<<10)
	n, err := program.Read(head)
	return xxh3.Hash(fmt.Append(head[:n], info.Size(), info.ModTime().UnixNano())), err
}

// Key returns the key of a path in one state, under some rules and this binary.
func (c *Cache) Key(path string, stamp, rules uint64) uint64 {
	var parts [32]byte
	binary.LittleEndian.PutUint64(parts[0:], xxh3.HashString(path))
	binary.LittleEndian.PutUint64(parts[8:], stamp)
	binary.LittleEndian.PutUint64(parts[16:], rules)
	binary.LittleEndian.PutUint64(parts[24:], c.seed)
	return xxh3.Hash(parts[:]) | 1<<63 // zero stands for no key
}

// A file is the path of one part of a cache.
type file string

func (f file) read() []byte {
	if info, err := os.Stat(string(f)); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, _ := os.ReadFile(string(f))
	return data
}

// write neither renames nor waits for the disk, which would cost more than the
// cache saves: both formats survive being cut short.
func (f file) write(data []byte) {
	home := filepath.Dir(string(f))
	if os.Remove(string(f)) != nil {
		// Only a new file makes the folder grow, so only then is it swept.
		sweep(home)
	}
	_ = os.MkdirAll(home, 0o700)
	if out, err := os.OpenFile(string(f), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_, _ = out.Write(data)
		out.Close()
	}
}

func sweep(home string) {
	entries, _ := os.ReadDir(home)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && (strings.HasSuffix(name, ".clean") || strings.HasSuffix(name, ".notes")) {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
				os.Remove(filepath.Join(home, name))
			}
		}
	}
}
