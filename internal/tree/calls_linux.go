//go:build amd64 || arm64

package tree

import (
	"errors"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// folderFlags opens a folder only to look names up in it, which needs no right to list it.
const folderFlags = unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC

// isLocal reports whether a path is on one of the file systems that are known to change
// a folder's timestamps with its entries, and to cut a read short only at the end of a file.
func isLocal(path string) bool {
	const zfs = 0x2fc12fc1
	var stat unix.Statfs_t
	if unix.Statfs(path, &stat) != nil {
		return false
	}
	switch stat.Type {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfs:
		return true
	}
	return false
}

// syscalls makes the system calls that are made for every file. They allocate
// nothing, and on a local disk, where they return within microseconds, they do
// not tell Go's scheduler; together that is a tenth of a run.
type syscalls struct {
	raw     bool   // bypass the scheduler
	name    []byte // the buffer of cString
	noAtime int    // O_NOATIME, until the kernel refuses it
}

func newSyscalls(local bool) syscalls { return syscalls{raw: local, noAtime: unix.O_NOATIME} }

// call makes a system call, and repeats it if a signal interrupts it. A pointer is passed
// as a number, so the directive below moves what it points to off the stack, which can move.
//
//go:uintptrescapes
func (c *syscalls) call(trap uintptr, fd int, arg2, arg3, arg4 uintptr) (int, error) {
	for {
		var result uintptr
		var errno syscall.Errno
		if c.raw {
			result, _, errno = syscall.RawSyscall6(trap, uintptr(fd), arg2, arg3, arg4, 0, 0)
		} else {
			result, _, errno = syscall.Syscall6(trap, uintptr(fd), arg2, arg3, arg4, 0, 0)
		}
		if errno == 0 {
			return int(result), nil
		}
		if errno != syscall.EINTR {
			return -1, errno
		}
	}
}

// cString returns name with a NUL after it, in a buffer that the next call reuses.
func (c *syscalls) cString(name string) *byte {
	c.name = append(c.name[:0], name...)
	c.name = append(c.name, 0)
	return &c.name[0]
}

// open leaves a file's time of access alone, which saves a write. Only the file's
// owner may ask for that, so after one refusal it stops asking.
func (c *syscalls) open(folder int, name string, flags int) (int, error) {
	path := c.cString(name)
	fd, err := c.call(unix.SYS_OPENAT, folder, uintptr(unsafe.Pointer(path)), uintptr(flags|c.noAtime), 0)
	if err != nil && c.noAtime != 0 && errors.Is(err, syscall.EPERM) {
		c.noAtime = 0
		return c.open(folder, name, flags)
	}
	return fd, err
}

func (c *syscalls) lstat(folder int, name string, stat *unix.Stat_t) error {
	path := c.cString(name)
	_, err := c.call(unix.SYS_NEWFSTATAT, folder,
		uintptr(unsafe.Pointer(path)), uintptr(unsafe.Pointer(stat)), unix.AT_SYMLINK_NOFOLLOW)
	return err
}

func (c *syscalls) read(fd int, p []byte, offset int64) (int, error) {
	return c.call(unix.SYS_PREAD64, fd, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), uintptr(offset))
}

// close is not repeated after a signal: the descriptor is free by then, and another file may have it.
func (*syscalls) close(fd int) { _, _, _ = syscall.RawSyscall(unix.SYS_CLOSE, uintptr(fd), 0, 0) }
