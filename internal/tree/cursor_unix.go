//go:build unix

package tree

import (
	"io"
	"strings"

	"golang.org/x/sys/unix"
)

// A diskCursor keeps the folders above its file open, so that the kernel
// resolves one segment a file, and uses bare descriptors, not os.File.
type diskCursor struct {
	calls
	disk    *Disk
	folders []openFolder // outermost first
	file    int
	local   bool // of the open file
	stat    unix.Stat_t
}

type openFolder struct {
	prefix       string
	fd           int
	asked, local bool
}

// Cursor implements [Source].
func (d *Disk) Cursor() Cursor {
	return &diskCursor{calls: newCalls(d.stamper.local() != nil), disk: d, file: -1}
}

// enter opens the folder of path, and returns it with the file's name in it.
func (c *diskCursor) enter(path string) (folder *openFolder, name string, err error) {
	const mostOpen = 16
	if n := len(c.folders); n > 0 {
		folder = &c.folders[n-1]
		if name, ok := strings.CutPrefix(path, folder.prefix); ok && strings.IndexByte(name, '/') < 0 {
			return folder, name, nil
		}
	}
	cut := strings.LastIndexByte(path, '/') + 1
	prefix, name := path[:cut], path[cut:]
	for ; len(c.folders) > 0; c.leave() {
		folder = &c.folders[len(c.folders)-1]
		if folder.prefix == prefix {
			return folder, name, nil
		}
		if strings.HasPrefix(prefix, folder.prefix) && len(c.folders) < mostOpen {
			break
		}
	}
	if len(c.folders) == 0 {
		fd, err := c.open(unix.AT_FDCWD, c.disk.top, folderFlags)
		if err != nil {
			return nil, "", err
		}
		c.folders = append(c.folders, openFolder{fd: fd})
		return c.enter(path)
	}
	fd, err := c.open(folder.fd, prefix[len(folder.prefix):], folderFlags)
	if err != nil {
		return nil, "", err
	}
	c.folders = append(c.folders, openFolder{prefix: prefix, fd: fd})
	return &c.folders[len(c.folders)-1], name, nil
}

func (c *diskCursor) leave() {
	c.close(c.folders[len(c.folders)-1].fd)
	c.folders = c.folders[:len(c.folders)-1]
}

func (c *diskCursor) Stamp(path string) (uint64, bool) {
	folder, name, err := c.enter(path)
	if err != nil || c.lstat(folder.fd, name, &c.stat) != nil {
		return 0, false
	}
	return c.disk.stamper.of(&c.stat)
}

func (c *diskCursor) Open(path string) (Content, error) {
	c.closeFile()
	folder, name, err := c.enter(path)
	if err != nil {
		return nil, err
	}
	if !folder.asked {
		folder.asked, folder.local = true, unix.Fstat(folder.fd, &c.stat) == nil && c.disk.stamper.onLocal(&c.stat)
	}
	c.local = folder.local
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
		// Trusting a short read saves one of the four system calls for most files.
		if n += more; more == 0 || c.local && n < len(p) {
			return n, io.EOF
		}
	}
	return n, nil
}

func (c *diskCursor) Size() (int64, error) {
	err := unix.Fstat(c.file, &c.stat)
	return c.stat.Size, err
}

func (c *diskCursor) closeFile() {
	if c.file >= 0 {
		c.close(c.file)
		c.file = -1
	}
}

func (c *diskCursor) Close() {
	for c.closeFile(); len(c.folders) > 0; {
		c.leave()
	}
}
