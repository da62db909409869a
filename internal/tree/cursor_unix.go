//go:build unix

package tree

import (
	"io"
	"strings"

	"golang.org/x/sys/unix"
)

// A diskCursor keeps the folders above its file open, so that the kernel has only
// the file's own name to look up. It uses bare descriptors, which cost less than os.File.
type diskCursor struct {
	syscalls
	disk        *Disk
	folders     []openFolder // outermost first
	file        int          // the descriptor of the open file, or noFile
	fileIsLocal bool
	mapped      []byte      // the open file, if it has been mapped
	stat        unix.Stat_t // reused, so that no call allocates one
}

const noFile = -1

type openFolder struct {
	prefix  string // see [Prefix]
	fd      int
	statted bool // local has been set
	local   bool // it is on a local file system
}

// rawCursor reads the bytes that are on the disk.
func (d *Disk) rawCursor() Cursor {
	return &diskCursor{syscalls: newSyscalls(d.stamper.topIsLocal()), disk: d, file: noFile}
}

// enter opens the folder of path, and returns it with the file's name in it.
func (c *diskCursor) enter(path string) (*openFolder, string, error) {
	// Most files are in the same folder as the one before.
	if len(c.folders) > 0 {
		folder := c.innermost()
		if name, ok := strings.CutPrefix(path, folder.prefix); ok && strings.IndexByte(name, '/') < 0 {
			return folder, name, nil
		}
	}
	nameStart := strings.LastIndexByte(path, '/') + 1
	folder, err := c.moveTo(path[:nameStart])
	return folder, path[nameStart:], err
}

// moveTo makes the folder with that prefix the innermost open one.
func (c *diskCursor) moveTo(prefix string) (*openFolder, error) {
	const maxOpenFolders = 16
	for len(c.folders) > 0 {
		folder := c.innermost()
		if folder.prefix == prefix {
			return folder, nil
		}
		if below, ok := strings.CutPrefix(prefix, folder.prefix); ok && len(c.folders) < maxOpenFolders {
			fd, err := c.open(folder.fd, below, folderFlags)
			if err != nil {
				return nil, err
			}
			c.folders = append(c.folders, openFolder{prefix: prefix, fd: fd})
			return c.innermost(), nil
		}
		c.closeInnermost()
	}
	fd, err := c.open(unix.AT_FDCWD, c.disk.top, folderFlags)
	if err != nil {
		return nil, err
	}
	c.folders = append(c.folders, openFolder{prefix: "", fd: fd})
	return c.moveTo(prefix)
}

func (c *diskCursor) innermost() *openFolder { return &c.folders[len(c.folders)-1] }

func (c *diskCursor) closeInnermost() {
	c.close(c.innermost().fd)
	c.folders = c.folders[:len(c.folders)-1]
}

func (c *diskCursor) Stamp(path string) (uint64, bool) {
	folder, name, err := c.enter(path)
	if err != nil || c.lstat(folder.fd, name, &c.stat) != nil {
		return 0, false
	}
	return c.disk.stamper.stamp(&c.stat)
}

func (c *diskCursor) Open(path string) (Content, error) {
	c.closeFile()
	folder, name, err := c.enter(path)
	if err != nil {
		return nil, err
	}
	if !folder.statted {
		// Another file system may be mounted anywhere in the tree.
		folder.statted = true
		folder.local = unix.Fstat(folder.fd, &c.stat) == nil && c.disk.stamper.isOnLocalDisk(&c.stat)
	}
	c.fileIsLocal = folder.local
	// The flags are for a file that has become a link or a FIFO since it was listed.
	c.file, err = c.open(folder.fd, name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW|unix.O_NONBLOCK)
	return c, err
}

func (c *diskCursor) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		more, err := c.read(c.file, p[n:], offset+int64(n))
		if err != nil {
			return n, err
		}
		n += more
		// On a local disk a short read means the end of the file. Trusting that saves
		// one of the four system calls for most files.
		if more == 0 || (c.fileIsLocal && n < len(p)) {
			return n, io.EOF
		}
	}
	return n, nil
}

func (c *diskCursor) Size() (int64, error) {
	err := unix.Fstat(c.file, &c.stat)
	return c.stat.Size, err
}

// Map implements [Mapper].
func (c *diskCursor) Map(size int64) (_ []byte, ok bool) {
	if c.fileIsLocal && c.mapped == nil {
		c.mapped, _ = unix.Mmap(c.file, 0, int(size), unix.PROT_READ, unix.MAP_PRIVATE)
	}
	return c.mapped, c.mapped != nil
}

func (c *diskCursor) closeFile() {
	if c.mapped != nil {
		_ = unix.Munmap(c.mapped) // It fails only for memory that is not mapped.
		c.mapped = nil
	}
	if c.file != noFile {
		c.close(c.file)
		c.file = noFile
	}
}

func (c *diskCursor) Close() {
	c.closeFile()
	for len(c.folders) > 0 {
		c.closeInnermost()
	}
}
