//go:build unix

package tree

import (
	"encoding/binary"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"
)

// coarsestClock is the largest step of a file system's timestamps, which is FAT's. A file
// that was written less than that ago may be written again with no change to them.
const coarsestClock = 2 * time.Second

// A stamper turns what stat says into a number that changes whenever the file does.
type stamper struct {
	cutoff int64 // in Unix nanoseconds; a file that has changed since then gets no stamp

	// localTop returns the status of the tree's top, or nil unless [isLocal] holds for it.
	localTop func() *unix.Stat_t
}

func newStamper(top string) stamper {
	return stamper{
		cutoff: time.Now().Add(-coarsestClock).UnixNano(),
		localTop: sync.OnceValue(func() *unix.Stat_t {
			var stat unix.Stat_t
			if !isLocal(top) || unix.Stat(top, &stat) != nil {
				return nil
			}
			return &stat
		}),
	}
}

// topIsLocal reports whether [isLocal] holds for the tree's top.
func (s stamper) topIsLocal() bool { return s.localTop() != nil }

// isOnLocalDisk reports whether a file is on the same file system as the top, and that one is local.
func (s stamper) isOnLocalDisk(stat *unix.Stat_t) bool {
	top := s.localTop()
	return top != nil && top.Dev == stat.Dev
}

// stamp returns a file's stamp, and whether the file is old enough for it to be trusted.
func (s stamper) stamp(stat *unix.Stat_t) (uint64, bool) {
	var fields [32]byte
	binary.LittleEndian.PutUint64(fields[0:], uint64(stat.Size))
	binary.LittleEndian.PutUint64(fields[8:], uint64(stat.Mtim.Nano()))
	binary.LittleEndian.PutUint64(fields[16:], uint64(stat.Ctim.Nano()))
	binary.LittleEndian.PutUint64(fields[24:], stat.Ino)
	lastChange := max(stat.Ctim.Nano(), stat.Mtim.Nano())
	return xxh3.Hash(fields[:]), lastChange < s.cutoff
}

// stampIfLocal returns the stamp of a file or folder on a local file system.
func (s stamper) stampIfLocal(path string) (uint64, bool) {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || !s.isOnLocalDisk(&stat) {
		return 0, false
	}
	return s.stamp(&stat)
}
