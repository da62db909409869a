//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// O_NONBLOCK means nothing for a regular file, but saves package os from
// setting and clearing it, and keeps a pipe swapped in from hanging the open.
const openFlags = unix.O_NOFOLLOW | unix.O_NONBLOCK

func writable(path string, _ fs.FileInfo) error { return unix.Access(path, unix.W_OK) }

// replace is os.Rename without its look at the target, which the caller has just had.
func replace(from, to string) error { return unix.Rename(from, to) }

// keepOwner does what the user is allowed to: all of it as root, else at most the group.
func keepOwner(f *os.File, like fs.FileInfo) {
	stat := like.Sys().(*syscall.Stat_t)
	if f.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = f.Chown(-1, int(stat.Gid))
	}
}

func hasOtherNames(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }
