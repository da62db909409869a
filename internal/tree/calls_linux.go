//go:build amd64 || arm64

package tree

import (
	"errors"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const folderFlags = unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC

func isLocal(path string) bool {
	const zfs = 0x2fc12fc1
	var stat unix.Statfs_t
	if unix.Statfs(path, &stat) != nil {
		return false
	}
	switch stat.Type {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfs:
		return true
	}
	return false
}

// calls makes the system calls that are made for every file. They allocate
// nothing, and on a local disk, where they return within microseconds, they do
// not tell Go's scheduler; together that is a tenth of a run.
type calls struct {
	quick   bool
	name    []byte // NUL-terminated
	noAtime int
}

func newCalls(local bool) calls { return calls{quick: local, noAtime: unix.O_NOATIME} }

// call passes each pointer as a number, so it must be to the heap, which does not move.
//
//go:uintptrescapes
func (c *calls) call(trap uintptr, fd int, a, b, d uintptr) (int, error) {
	for {
		var result uintptr
		var errno syscall.Errno
		if c.quick {
			result, _, errno = syscall.RawSyscall6(trap, uintptr(fd), a, b, d, 0, 0)
		} else {
			result, _, errno = syscall.Syscall6(trap, uintptr(fd), a, b, d, 0, 0)
		}
		if errno == 0 {
			return int(result), nil
		}
		if errno != syscall.EINTR {
			return -1, errno
		}
	}
}

func (c *calls) terminated(name string) *byte {
	c.name = append(append(c.name[:0], name...), 0)
	return &c.name[0]
}

// open leaves a file's time of access alone, which only its owner may ask.
func (c *calls) open(folder int, name string, flags int) (int, error) {
	fd, err := c.call(unix.SYS_OPENAT, folder, uintptr(unsafe.Pointer(c.terminated(name))), uintptr(flags|c.noAtime), 0)
	if err != nil && c.noAtime != 0 && errors.Is(err, syscall.EPERM) {
		c.noAtime = 0
		return c.open(folder, name, flags)
	}
	return fd, err
}

func (c *calls) lstat(folder int, name string, stat *unix.Stat_t) error {
	_, err := c.call(unix.SYS_NEWFSTATAT, folder, uintptr(unsafe.Pointer(c.terminated(name))), uintptr(unsafe.Pointer(stat)), unix.AT_SYMLINK_NOFOLLOW)
	return err
}

func (c *calls) read(fd int, p []byte, offset int64) (int, error) {
	return c.call(unix.SYS_PREAD64, fd, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), uintptr(offset))
}

// close is not repeated after a signal: the descriptor is gone by then, and may be another's.
func (*calls) close(fd int) { _, _, _ = syscall.RawSyscall(unix.SYS_CLOSE, uintptr(fd), 0, 0) }
