//go:build amd64 || arm64

package tree

import (
	"bytes"
	"encoding/binary"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A folderReader reads a folder with one allocation, where os.ReadDir makes two for each entry.
type folderReader struct {
	packer
	syscalls
	records []byte // the buffer that the kernel fills
}

func (d *Disk) folderReader() *folderReader {
	return &folderReader{syscalls: newSyscalls(d.stamper.topIsLocal()), records: make([]byte, 32<<10)}
}

// read returns the packed entries of the folder at an absolute path that ends in a slash.
func (r *folderReader) read(path string) (string, error) {
	fd, err := r.open(unix.AT_FDCWD, path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC)
	if err != nil {
		return "", err
	}
	defer r.close(fd)
	r.reset()
	for {
		n, err := r.call(unix.SYS_GETDENTS64, fd,
			uintptr(unsafe.Pointer(&r.records[0])), uintptr(len(r.records)), 0)
		if err != nil {
			return "", err
		}
		if n == 0 {
			return r.pack(), nil
		}
		r.parse(path, r.records[:n])
	}
}

// parse reads linux_dirent64 records; see getdents(2).
func (r *folderReader) parse(path string, records []byte) {
	// The offsets of the fields in a record.
	const (
		lengthAt = 16
		typeAt   = 18
		nameAt   = 19
	)
	for len(records) > 0 {
		record := records[:binary.NativeEndian.Uint16(records[lengthAt:])]
		records = records[len(record):]
		name := record[nameAt : nameAt+bytes.IndexByte(record[nameAt:], 0)]
		kind := Special
		switch record[typeAt] {
		case unix.DT_REG:
			kind = File
		case unix.DT_DIR:
			kind = Folder
		case unix.DT_LNK:
			kind = Link
		case unix.DT_UNKNOWN: // some file systems do not say
			kind = File
			if info, err := os.Lstat(path + string(name)); err == nil {
				kind = kindOfMode(info.Mode())
			}
		}
		r.add(name, kind)
	}
}
