package tree

import (
	"bytes"
	"encoding/binary"
	"os"

	"golang.org/x/sys/unix"
)

// A folderReader reads folders with two allocations each, where os.ReadDir makes two an entry.
type folderReader struct {
	records []byte
	names   []byte
	ends    []int
	kinds   []Kind
}

func (r *folderReader) read(path string) ([]entry, error) {
	fd, err := retry(func() (int, error) { return unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0) })
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	if r.records == nil {
		r.records = make([]byte, 32<<10)
	}
	r.names, r.ends, r.kinds = r.names[:0], r.ends[:0], r.kinds[:0]
	for {
		n, err := retry(func() (int, error) { return unix.Getdents(fd, r.records) })
		if err != nil {
			return nil, err
		}
		if n == 0 {
			break
		}
		r.parse(path, r.records[:n])
	}
	names, entries, start := string(r.names), make([]entry, len(r.ends)), 0
	for i, end := range r.ends {
		entries[i], start = entry{name: names[start:end], kind: r.kinds[i]}, end
	}
	return entries, nil
}

// parse reads linux_dirent64 records; see getdents(2).
func (r *folderReader) parse(path string, records []byte) {
	const lengthAt, typeAt, nameAt = 16, 18, 19
	for len(records) > 0 {
		record := records[:binary.NativeEndian.Uint16(records[lengthAt:])]
		records = records[len(record):]
		name := record[nameAt : nameAt+bytes.IndexByte(record[nameAt:], 0)]
		if string(name) == "." || string(name) == ".." {
			continue
		}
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
		if r.names = append(r.names, name...); kind == Folder {
			r.names = append(r.names, '/')
		}
		r.ends, r.kinds = append(r.ends, len(r.names)), append(r.kinds, kind)
	}
}
