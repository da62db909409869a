//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// openFlags refuses a symbolic link. O_NONBLOCK means nothing for a regular file, but
// it saves package os from setting and clearing that flag, and it keeps the open
// from hanging if a pipe has taken the file's place.
const openFlags = unix.O_NOFOLLOW | unix.O_NONBLOCK

func checkWritable(path string, _ fs.FileInfo) error { return unix.Access(path, unix.W_OK) }

// replace is os.Rename without its lstat of the target, which the caller has just done.
func replace(from, to string) error { return unix.Rename(from, to) }

// copyOwner gives a file the owner and group of model. Only root may change the
// owner, so for other users it copies at most the group.
func copyOwner(file *os.File, model fs.FileInfo) {
	stat := model.Sys().(*syscall.Stat_t)
	if err := file.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

// hasOtherNames reports whether a file has more than one hard link.
func hasOtherNames(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }
