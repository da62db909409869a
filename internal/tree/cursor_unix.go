//go:build unix

package tree

import (
	"io"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A diskCursor keeps the folders above its file open, so that the kernel has only
// the file's own name to look up. It uses bare descriptors, which cost less than os.File.
//
// It opens and closes the files that it expects a few at a time, which is quicker,
// as the kernel's code and data for each step are then in the processor's caches.
type diskCursor struct {
	syscalls
	disk    *Disk
	folders []openFolder // outermost first
	stat    unix.Stat_t  // reused, so that no call allocates one

	expected []string   // the files that are to be opened next
	opened   []openFile // all that are open
	ahead    []openFile // the last of opened, which are the first of expected
	file     openFile   // the one that is being read
	mapped   []byte     // its bytes, if it has been mapped
}

type openFile struct {
	fd    int
	local bool // it is on a local file system
}

type openFolder struct {
	prefix  string // see [Prefix]
	fd      int
	statted bool // local has been set
	local   bool // it is on a local file system
}

// rawCursor reads the bytes that are on the disk.
func (d *Disk) rawCursor() Cursor {
	return &diskCursor{syscalls: newSyscalls(d.stamper.topIsLocal()), disk: d}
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

func (c *diskCursor) Expect(paths []string) {
	c.expected = paths
	c.ahead = nil
}

func (c *diskCursor) Open(path string) (Content, error) {
	c.unmap()
	if len(c.expected) == 0 || c.expected[0] != path {
		c.Expect([]string{path})
	}
	var err error
	if len(c.ahead) == 0 {
		err = c.openAhead()
	}
	c.expected = c.expected[1:]
	if len(c.ahead) == 0 {
		return nil, err
	}
	c.file = c.ahead[0]
	c.ahead = c.ahead[1:]
	return c, nil
}

// mostAhead returns how many files one cursor may have open, when each processor has a cursor.
var mostAhead = sync.OnceValue(func() int {
	// Linux stalls a process for milliseconds when it first has more than 64 descriptors.
	const forAllProcessors = 32
	// Under a tight `ulimit -n`, the files of one cursor would leave no room for those of another.
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil || limit.Cur < 8*forAllProcessors {
		return 1
	}
	return max(1, forAllProcessors/max(2, runtime.GOMAXPROCS(0)))
})

// openAhead closes all files, and opens the next few that are expected, up to one that fails.
func (c *diskCursor) openAhead() error {
	c.closeFiles()
	for _, path := range c.expected[:min(len(c.expected), mostAhead())] {
		file, err := c.openFile(path)
		if err != nil {
			return err
		}
		c.opened = append(c.opened, file)
		c.ahead = c.opened
	}
	return nil
}

func (c *diskCursor) openFile(path string) (openFile, error) {
	folder, name, err := c.enter(path)
	if err != nil {
		return openFile{}, err
	}
	if !folder.statted {
		// Another file system may be mounted anywhere in the tree.
		folder.statted = true
		folder.local = unix.Fstat(folder.fd, &c.stat) == nil && c.disk.stamper.isOnLocalDisk(&c.stat)
	}
	// The flags are for a file that has become a link or a FIFO since it was listed.
	fd, err := c.open(folder.fd, name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW|unix.O_NONBLOCK)
	return openFile{fd: fd, local: folder.local}, err
}

func (c *diskCursor) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		more, err := c.read(c.file.fd, p[n:], offset+int64(n))
		if err != nil {
			return n, err
		}
		n += more
		// On a local disk a short read means the end of the file. Trusting that saves
		// one of the four system calls for most files.
		if more == 0 || (c.file.local && n < len(p)) {
			return n, io.EOF
		}
	}
	return n, nil
}

func (c *diskCursor) Size() (int64, error) {
	err := unix.Fstat(c.file.fd, &c.stat)
	return c.stat.Size, err
}

// Map implements [Mapper].
func (c *diskCursor) Map(size int64) (_ []byte, ok bool) {
	if c.file.local && c.mapped == nil {
		c.mapped, _ = unix.Mmap(c.file.fd, 0, int(size), unix.PROT_READ, unix.MAP_PRIVATE)
	}
	return c.mapped, c.mapped != nil
}

func (c *diskCursor) unmap() {
	if c.mapped != nil {
		_ = unix.Munmap(c.mapped) // It fails only for memory that is not mapped.
		c.mapped = nil
	}
}

func (c *diskCursor) closeFiles() {
	for _, file := range c.opened {
		c.close(file.fd)
	}
	c.opened = c.opened[:0]
	c.ahead = nil
}

func (c *diskCursor) Close() {
	c.unmap()
	c.closeFiles()
	for len(c.folders) > 0 {
		c.closeInnermost()
	}
}
