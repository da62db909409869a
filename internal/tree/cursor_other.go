//go:build !unix

package tree

import "os"

// A diskCursor holds the file that was opened last.
type diskCursor struct {
	*os.File
	disk *Disk
}

// rawCursor reads the bytes that are on the disk.
func (d *Disk) rawCursor() Cursor { return &diskCursor{disk: d} }

// A stamper gives no stamps on this system. An edit that keeps the size and mtime shows
// only in the time of the last change, and to learn that, the file must be opened.
type stamper struct{}

func newStamper(string) stamper { return stamper{} }

func (stamper) stampIfLocal(string) (uint64, bool) { return 0, false }

func (c *diskCursor) Stamp(string) (uint64, bool) { return 0, false }

func (c *diskCursor) Expect([]string) {}

func (c *diskCursor) Open(path string) (content Content, err error) {
	c.Close()
	c.File, err = os.Open(c.disk.abs(path))
	return c, err
}

func (c *diskCursor) Size() (int64, error) {
	info, err := c.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (c *diskCursor) Close() {
	if c.File != nil {
		c.File.Close()
		c.File = nil
	}
}
