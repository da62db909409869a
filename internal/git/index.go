package git

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"strings"
)

// The sizes, in bytes, that gitformat-index(5) gives for a repository that uses SHA-1.
const (
	indexHeaderSize     = 12 // "DIRC", the version and the number of entries
	entryHeaderSize     = 62 // it ends in two bytes of flags, and the path follows
	extensionHeaderSize = 8  // a name and a size
	checksumSize        = 20
)

// readPlainIndex returns what [Repo.Tracked] does without starting git, which would be a
// sixth of a run over a small repository. It knows only the form that git writes by
// default, and returns false for any other, such as a split, sparse or damaged index.
func readPlainIndex(path string) (paths string, ok bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	return parsePlainIndex(bufio.NewReaderSize(file, 32<<10), info.Size())
}

// parsePlainIndex is [readPlainIndex] for an open index of some size.
func parsePlainIndex(index *bufio.Reader, size int64) (paths string, ok bool) {
	header, err := index.Peek(indexHeaderSize)
	if err != nil || string(header[:8]) != "DIRC\x00\x00\x00\x02" {
		return "", false
	}
	count := int64(binary.BigEndian.Uint32(header[8:]))
	_, _ = index.Discard(indexHeaderSize)

	var listed strings.Builder
	const mostReserved = 64 << 20 // The size of a damaged file must not decide how much memory is taken.
	listed.Grow(int(min(max(0, size-count*entryHeaderSize), mostReserved)))
	for range count {
		if !copyEntryPath(&listed, index) {
			return "", false
		}
	}
	return listed.String(), endsInOptionalExtensions(index)
}

// copyEntryPath reads one entry, and adds its path with the NUL that ends it.
func copyEntryPath(listed *strings.Builder, index *bufio.Reader) bool {
	const (
		lengthMask = 0x0fff // of the flags; a longer path has all these bits set
		extended   = 0x4000 // a flag that only later versions have
	)
	header, err := index.Peek(entryHeaderSize)
	if err != nil {
		return false
	}
	flags := binary.BigEndian.Uint16(header[entryHeaderSize-2:])
	length := int(flags & lengthMask)
	// One to eight NULs pad an entry to a multiple of eight bytes.
	entry, err := index.Peek((entryHeaderSize + length + 8) &^ 7)
	if err != nil || flags&extended != 0 || length == 0 {
		return false
	}
	path := entry[entryHeaderSize:]
	if bytes.IndexByte(path, 0) != length {
		return false
	}
	listed.Write(path[:length+1])
	_, _ = index.Discard(len(entry))
	return true
}

// endsInOptionalExtensions reports whether the rest of an index has no bearing on its
// entries. The name of an extension that may be ignored starts with a capital.
func endsInOptionalExtensions(index *bufio.Reader) bool {
	for {
		rest, err := index.Peek(extensionHeaderSize + checksumSize)
		if err != nil {
			return err == io.EOF && len(rest) == checksumSize
		}
		if rest[0] < 'A' || rest[0] > 'Z' {
			return false
		}
		size := int(binary.BigEndian.Uint32(rest[4:]))
		if _, err := index.Discard(extensionHeaderSize + size); err != nil || size < 0 {
			return false
		}
	}
}
