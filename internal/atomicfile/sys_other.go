//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

const openFlags = 0

func checkWritable(_ string, info fs.FileInfo) error {
	if info.Mode()&0o200 == 0 {
		return fs.ErrPermission
	}
	return nil
}

func copyOwner(*os.File, fs.FileInfo) {}

func hasOtherNames(fs.FileInfo) bool { return false }

func replace(from, to string) error { return os.Rename(from, to) }
