//go:build unix && !(linux && (amd64 || arm64))

package tree

import (
	"errors"

	"golang.org/x/sys/unix"
)

const folderFlags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_CLOEXEC

// isLocal is always false here, because only Linux's file systems are known well enough.
func isLocal(string) bool { return false }

// syscalls makes the system calls that are made for every file.
type syscalls struct{}

func newSyscalls(bool) syscalls { return syscalls{} }

func (syscalls) open(folder int, name string, flags int) (int, error) {
	return retry(func() (int, error) { return unix.Openat(folder, name, flags, 0) })
}

func (syscalls) lstat(folder int, name string, stat *unix.Stat_t) error {
	return unix.Fstatat(folder, name, stat, unix.AT_SYMLINK_NOFOLLOW)
}

func (syscalls) read(fd int, p []byte, offset int64) (int, error) {
	return retry(func() (int, error) { return unix.Pread(fd, p, offset) })
}

func (syscalls) close(fd int) { unix.Close(fd) }

// retry repeats a system call that a signal interrupted, which can happen on a network file system.
func retry(call func() (int, error)) (int, error) {
	for {
		n, err := call()
		if !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
