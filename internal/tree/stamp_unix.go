//go:build unix

package tree

import (
	"encoding/binary"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"
)

// coarsestClock is the largest step of a file system's timestamps. A file
// written within it may be written again with no change to them.
const coarsestClock = 2 * time.Second

// A stamper turns what stat says into a number that changes whenever the file does.
type stamper struct {
	settled int64 // what has changed since then has no stamp

	// local returns the top's status if its file system is one of those known to
	// stamp a folder on every change, and to cut a read short only at the end.
	local func() *unix.Stat_t
}

func newStamper(top string) stamper {
	return stamper{time.Now().Add(-coarsestClock).UnixNano(), sync.OnceValue(func() *unix.Stat_t {
		var stat unix.Stat_t
		if !isLocal(top) || unix.Stat(top, &stat) != nil {
			return nil
		}
		return &stat
	})}
}

func (s stamper) onLocal(stat *unix.Stat_t) bool {
	top := s.local()
	return top != nil && top.Dev == stat.Dev
}

func (s stamper) of(stat *unix.Stat_t) (uint64, bool) {
	var fields [32]byte
	binary.LittleEndian.PutUint64(fields[0:], uint64(stat.Size))
	binary.LittleEndian.PutUint64(fields[8:], uint64(stat.Mtim.Nano()))
	binary.LittleEndian.PutUint64(fields[16:], uint64(stat.Ctim.Nano()))
	binary.LittleEndian.PutUint64(fields[24:], stat.Ino)
	return xxh3.Hash(fields[:]), max(stat.Ctim.Nano(), stat.Mtim.Nano()) < s.settled
}

// ofLocal returns the stamp of a file or folder on a local file system.
func (s stamper) ofLocal(path string) (uint64, bool) {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || !s.onLocal(&stat) {
		return 0, false
	}
	return s.of(&stat)
}
