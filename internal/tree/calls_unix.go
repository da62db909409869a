//go:build unix && !(linux && (amd64 || arm64))

package tree

import (
	"errors"

	"golang.org/x/sys/unix"
)

const folderFlags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_CLOEXEC

// isLocal vouches for no file system here.
func isLocal(string) bool { return false }

// calls makes the system calls that are made for every file.
type calls struct{}

func newCalls(bool) calls { return calls{} }

func (calls) open(folder int, name string, flags int) (int, error) {
	return retry(func() (int, error) { return unix.Openat(folder, name, flags, 0) })
}

func (calls) lstat(folder int, name string, stat *unix.Stat_t) error {
	return unix.Fstatat(folder, name, stat, unix.AT_SYMLINK_NOFOLLOW)
}

func (calls) read(fd int, p []byte, offset int64) (int, error) {
	return retry(func() (int, error) { return unix.Pread(fd, p, offset) })
}

func (calls) close(fd int) { unix.Close(fd) }

// retry repeats a system call that a signal interrupted, as network file systems let them.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
