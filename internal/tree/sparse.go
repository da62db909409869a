package tree

import (
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/git"
)

// offDisk holds the files that are in git's index, and that a sparse checkout keeps off the disk.
//
// A run does not check them, as the user has chosen not to work on them. But they are
// part of the project: a document may name one, and one may use a name that is to be
// renamed. So a [Disk] knows their kinds, and reads them from git when asked.
type offDisk struct {
	paths  []string // sorted
	nodes  map[string]node
	err    error // why git could not name them
	reads  atomic.Int64
	remote func() bool // reports whether git may have to fetch them
}

var errNotFetched = errors.New("it is outside the sparse checkout, and this partial clone would have to fetch " +
	"such files one by one; run `git sparse-checkout disable` first")

// readOffDisk returns nil if there are no such files.
func readOffDisk(repo git.Repo) *offDisk {
	if !repo.MayBeSparse() {
		return nil
	}
	entries, err := repo.Sparse()
	off := &offDisk{nodes: map[string]node{}, err: err, remote: sync.OnceValue(repo.Partial)}
	for _, entry := range entries {
		n := nodeOf(entry.Path, entry)
		if n.kind != Missing && !InHistoryFolder(entry.Path) {
			off.paths = append(off.paths, entry.Path)
			off.nodes[entry.Path] = n
		}
	}
	if len(off.paths) == 0 && err == nil {
		return nil
	}
	return off
}

func (o *offDisk) kind(path string) Kind {
	if o == nil {
		return Missing
	}
	if len(Under(o.paths, path)) > 0 {
		return Folder
	}
	return o.nodes[path].kind
}

// A sparseCursor reads from git what its disk lacks.
type sparseCursor struct {
	Cursor // of the disk
	off    *offDisk
	blob   blobReader // has a store of its own
}

func (c *sparseCursor) Open(path string) (Content, error) {
	content, err := c.Cursor.Open(path)
	n := c.off.nodes[path]
	if n.kind != File || !errors.Is(err, fs.ErrNotExist) {
		return content, err
	}
	// Each fetch is a round trip to the server, so a large repository would take hours.
	const mostFetches = 100
	if c.off.reads.Add(1) > mostFetches && c.off.remote() {
		return nil, errNotFetched
	}
	return &c.blob, c.blob.open(n.id)
}

func (c *sparseCursor) Close() {
	c.Cursor.Close()
	_ = c.blob.store.Close() // The read that failed has said so.
}

// OffDisk reports whether a sparse checkout keeps a file or a whole folder of a snapshot off the disk.
func OffDisk(snapshot Snapshot, path string) bool {
	disk := diskOf(snapshot)
	return disk != nil && disk.offDisk().kind(path) != Missing && disk.kindOnDisk(path) == Missing
}

// diskOf returns the disk that a snapshot is, or is derived from, or else nil.
func diskOf(snapshot Snapshot) *Disk {
	if d, ok := snapshot.(*derived); ok {
		return diskOf(d.base)
	}
	disk, _ := snapshot.(*Disk)
	return disk
}
