package tree

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// A packer turns a folder's entries into one string, which the cache can store as
// it is. The entries are sorted, and each is its name, a NUL and a byte for its kind.
// A packer reuses its memory from folder to folder.
type packer struct {
	names   []byte // of all entries, one after another
	entries []unsortedEntry
	packed  []byte
}

type unsortedEntry struct {
	sortKey    uint64 // the first eight bytes of the name, which decide most comparisons
	start, end int32  // of the name in names
	kind       Kind
}

func (p *packer) reset() {
	p.names = p.names[:0]
	p.entries = p.entries[:0]
}

func (p *packer) add(name []byte, kind Kind) {
	if string(name) == "." || string(name) == ".." || IsHistoryFolder(string(name)) {
		return
	}
	start := len(p.names)
	p.names = append(p.names, name...)
	if kind == Folder {
		p.names = append(p.names, '/')
	}
	var head [8]byte
	copy(head[:], p.names[start:])
	p.entries = append(p.entries, unsortedEntry{
		sortKey: binary.BigEndian.Uint64(head[:]),
		start:   int32(start),
		end:     int32(len(p.names)),
		kind:    kind,
	})
}

// pack returns the entries that were added since the last reset.
func (p *packer) pack() string {
	slices.SortFunc(p.entries, func(a, b unsortedEntry) int {
		if a.sortKey != b.sortKey {
			return cmp.Compare(a.sortKey, b.sortKey)
		}
		return bytes.Compare(p.names[a.start:a.end], p.names[b.start:b.end])
	})
	p.packed = p.packed[:0]
	for _, e := range p.entries {
		p.packed = append(p.packed, p.names[e.start:e.end]...)
		p.packed = append(p.packed, 0, byte(e.kind))
	}
	return string(p.packed)
}

// unpack returns the entries that a packer has packed.
func unpack(packed string) []entry {
	// No kind is a NUL, as Missing is never packed.
	entries := make([]entry, strings.Count(packed, "\x00"))
	for i := range entries {
		nul := strings.IndexByte(packed, 0)
		entries[i].name = packed[:nul]
		entries[i].kind = Kind(packed[nul+1])
		packed = packed[nul+2:]
	}
	return entries
}
