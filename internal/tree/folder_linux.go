//go:build amd64 || arm64

package tree

import (
	"bytes"
	"encoding/binary"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A folderReader reads a folder with one allocation, where os.ReadDir makes two an entry.
type folderReader struct {
	packer
	calls
	records []byte
}

func (d *Disk) folderReader() *folderReader {
	return &folderReader{calls: newCalls(d.stamper.local() != nil), records: make([]byte, 32<<10)}
}

func (r *folderReader) read(path string) (string, error) {
	fd, err := r.open(unix.AT_FDCWD, path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC)
	if err != nil {
		return "", err
	}
	defer r.close(fd)
	r.reset()
	for {
		n, err := r.call(unix.SYS_GETDENTS64, fd, uintptr(unsafe.Pointer(&r.records[0])), uintptr(len(r.records)), 0)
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
	const lengthAt, typeAt, nameAt = 16, 18, 19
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
