//go:build unix

package tree

import (
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"
)

// coarsestClock is the largest step of a file system's timestamps. A file
// written within it may be written again with no change to them.
const coarsestClock = 2 * time.Second

// A diskCursor keeps the last folder open, so that the kernel resolves one
// segment a file, and uses bare descriptors, which cost a third of an os.File.
type diskCursor struct {
	disk     *Disk
	folder   string
	folderFD int
	fileFD   int
	settled  int64 // a file changed since then has no stamp
}

// Cursor implements [Source].
func (d *Disk) Cursor() Cursor {
	return &diskCursor{disk: d, folderFD: -1, fileFD: -1, settled: d.started.Add(-coarsestClock).UnixNano()}
}

// enter opens the folder of path, and returns the file's name in it.
func (c *diskCursor) enter(path string) (name string, err error) {
	folder, name := Split(path)
	if c.folderFD < 0 || folder != c.folder {
		release(&c.folderFD)
		c.folder = folder
		c.folderFD, err = retry(func() (int, error) {
			return unix.Open(c.disk.top+"/"+folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		})
	}
	return name, err
}

func (c *diskCursor) Stamp(path string) (uint64, bool) {
	var stat unix.Stat_t
	if name, err := c.enter(path); err != nil || unix.Fstatat(c.folderFD, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return 0, false
	}
	var fields [32]byte
	for i, field := range [...]int64{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), int64(stat.Ino)} {
		binary.LittleEndian.PutUint64(fields[8*i:], uint64(field))
	}
	return xxh3.Hash(fields[:]), max(stat.Ctim.Nano(), stat.Mtim.Nano()) < c.settled
}

func (c *diskCursor) Open(path string) (Content, error) {
	release(&c.fileFD)
	name, err := c.enter(path)
	if err != nil {
		return nil, err
	}
	// The flags are for a file that has become a link or a FIFO since it was listed.
	c.fileFD, err = retry(func() (int, error) {
		return unix.Openat(c.folderFD, name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	})
	return c, err
}

func (c *diskCursor) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		more, err := retry(func() (int, error) { return unix.Pread(c.fileFD, p[n:], offset+int64(n)) })
		if err != nil {
			return n, err
		}
		if more == 0 {
			return n, io.EOF
		}
		n += more
	}
	return n, nil
}

func (c *diskCursor) Size() (int64, error) {
	var stat unix.Stat_t
	err := unix.Fstat(c.fileFD, &stat)
	return stat.Size, err
}

func (c *diskCursor) Close() {
	release(&c.fileFD)
	release(&c.folderFD)
}

func release(fd *int) {
	if *fd >= 0 {
		unix.Close(*fd)
		*fd = -1
	}
}

// retry repeats a system call that a signal interrupted, as network file systems let them.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err == nil || !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
