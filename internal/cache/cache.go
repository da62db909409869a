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
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
)

const (
	filePrefix     = "driftvet-" // tells the cache's files from others in a folder that the user chose
	cleanExtension = ".clean"
	notesExtension = ".notes"

	maxFileSize = 1 << 30
	maxFileAge  = 30 * 24 * time.Hour
)

// A Cache holds what the last run over the same folders left. It serves one run:
// it reads its files when it is opened, and never again.
type Cache struct {
	Clean Set    // the files that had no finding under the same selection of rules
	Notes *Notes // the entries of folders, and the paths in git's index

	program uint64 // see programID
}

// Open returns the cache for some folders and a selection of rules, or nil if there
// can be none. Each argument is any text that differs whenever what it stands for does.
func Open(folders, selection string) *Cache {
	home, program, ok := locate()
	if !ok {
		return nil
	}
	c := &Cache{
		Clean:   Set{file: fileFor(home, folders+selection, cleanExtension)},
		Notes:   &Notes{file: fileFor(home, folders, notesExtension)},
		program: program,
	}
	var reading sync.WaitGroup
	reading.Go(c.Clean.load)
	c.Notes.load()
	reading.Wait()
	return c
}

// locate returns the cache's folder and the id of this binary, if there can be a cache.
func locate() (home string, program uint64, ok bool) {
	home = os.Getenv("DRIFTVET_CACHE_DIR")
	if home == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", 0, false
		}
		home = filepath.Join(userCache, "driftvet")
	}
	program, err := programID()
	return home, program, err == nil
}

func fileFor(home, subject, extension string) file {
	name := fmt.Sprintf("%s%016x%s", filePrefix, xxh3.HashString(subject), extension)
	return file(filepath.Join(home, name))
}

// programID tells one build of driftvet from another. It is worked out once, because
// an upgrade may replace the binary under a long-lived process, whose results must
// not then pass for those of the new build.
var programID = sync.OnceValues(func() (uint64, error) {
	program, err := openProgram()
	if err != nil {
		return 0, err
	}
	defer program.Close()
	info, err := program.Stat()
	if err != nil {
		return 0, err
	}
	// Size and mtime are not enough, as some package managers give all files one
	// mtime. The linker writes a hash of the build near the start.
	head := make([]byte, 16<<10)
	n, err := program.Read(head)
	return xxh3.Hash(fmt.Append(head[:n], info.Size(), info.ModTime().UnixNano())), err
})

// openProgram opens the running binary. Linux can do so even after it was replaced.
func openProgram() (*os.File, error) {
	if runtime.GOOS == "linux" {
		return os.Open("/proc/self/exe")
	}
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Key returns the key of a path in one state, under some rules and this binary.
// It is never zero, which stands for no key.
func (c *Cache) Key(path string, stamp, rules uint64) uint64 {
	var parts [32]byte
	binary.LittleEndian.PutUint64(parts[0:], xxh3.HashString(path))
	binary.LittleEndian.PutUint64(parts[8:], stamp)
	binary.LittleEndian.PutUint64(parts[16:], rules)
	binary.LittleEndian.PutUint64(parts[24:], c.program)
	return xxh3.Hash(parts[:]) | 1<<63
}

// A file is the path of one part of a cache.
type file string

// read returns the file's content, or nil if it has none that can be used.
func (f file) read() []byte {
	info, err := os.Stat(string(f))
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil
	}
	data, _ := os.ReadFile(string(f))
	return data
}

// write neither renames nor waits for the disk, which would cost more than the
// cache saves: both formats survive being cut short.
func (f file) write(data []byte) {
	home := filepath.Dir(string(f))
	if err := os.Remove(string(f)); err != nil {
		// The file is new. Only that makes the folder grow, so only now is it cleared up.
		removeOldFiles(home)
	}
	_ = os.MkdirAll(home, 0o700)
	out, err := os.OpenFile(string(f), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return
	}
	defer out.Close()
	_, _ = out.Write(data)
}

// removeOldFiles removes the cache's files that no run has written for maxFileAge.
func removeOldFiles(home string) {
	entries, _ := os.ReadDir(home)
	for _, entry := range entries {
		name := entry.Name()
		extension := filepath.Ext(name)
		if !strings.HasPrefix(name, filePrefix) || (extension != cleanExtension && extension != notesExtension) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > maxFileAge {
			os.Remove(filepath.Join(home, name))
		}
	}
}
