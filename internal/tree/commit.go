package tree

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/git"
)

// A Commit is the files of a git commit, or of the index. A [Store] makes it.
type Commit struct {
	store *Store
	top   node

	filtering *filtering // nil to read every file as git stores it
}

// with returns the commit with some files changed. The index is read this way, as HEAD
// with what is staged, so that the cost follows the change and not the repository.
func (c *Commit) with(changes []git.Change) *Commit {
	sorted := slices.SortedFunc(slices.Values(changes), func(a, b git.Change) int {
		return strings.Compare(a.Path, b.Path)
	})
	sorted = slices.DeleteFunc(sorted, func(change git.Change) bool { return InHistoryFolder(change.Path) })
	return &Commit{store: c.store, top: node{kind: Folder, children: c.childrenAfter(c.top, "", sorted)}}
}

// childrenAfter returns the nodes of a folder after sorted changes, whose paths all start with prefix.
func (c *Commit) childrenAfter(folder node, prefix string, changes []git.Change) []node {
	old := c.store.children(folder)
	var changed []*node // sorted, as the changes are
	var reading sync.WaitGroup
	for len(changes) > 0 {
		name, _, inSubfolder := strings.Cut(changes[0].Path[len(prefix):], "/")
		if !inSubfolder {
			file := nodeOf(name, changes[0])
			changed = append(changed, &file)
			changes = changes[1:]
			continue
		}
		sub := &node{name: name + "/"}
		subPrefix := prefix + sub.name
		count := 1
		for count < len(changes) && strings.HasPrefix(changes[count].Path, subPrefix) {
			count++
		}
		subChanges := changes[:count]
		reading.Go(func() {
			sub.children = c.childrenAfter(findNode(old, sub.name), subPrefix, subChanges)
			// git has no empty folders, so one that loses its last file stays Missing.
			if len(sub.children) > 0 {
				sub.kind = Folder
			}
		})
		changed = append(changed, sub)
		changes = changes[count:]
	}
	reading.Wait()
	return mergeNodes(old, changed)
}

// mergeNodes returns the old nodes with the changed ones added, or in place of those of
// the same name. A Missing one only removes. All three lists are sorted.
func mergeNodes(old []node, changed []*node) []node {
	nodes := make([]node, 0, len(old)+len(changed))
	for _, n := range changed {
		i, replaces := slices.BinarySearchFunc(old, *n, byName)
		nodes = append(nodes, old[:i]...)
		old = old[i:]
		if replaces {
			old = old[1:]
		}
		if n.kind != Missing {
			nodes = append(nodes, *n)
		}
	}
	return append(nodes, old...)
}

// folder returns the node of a folder, or the zero node.
func (c *Commit) folder(path string) node {
	n := c.top
	for name := range strings.SplitAfterSeq(Prefix(path), "/") {
		if name != "" {
			n = findNode(c.store.children(n), name)
		}
	}
	return n
}

// findNode returns the one of the sorted nodes that has a name, or the zero node.
func findNode(nodes []node, name string) node {
	if i, ok := slices.BinarySearchFunc(nodes, node{name: name}, byName); ok {
		return nodes[i]
	}
	return node{}
}

// Kind implements [Snapshot].
func (c *Commit) Kind(path string) Kind {
	if path == "." {
		return Folder
	}
	folder, name := Split(path)
	nodes := c.store.children(c.folder(folder))
	// At most one of the two is there, and Missing is the least kind.
	return max(findNode(nodes, name).kind, findNode(nodes, name+"/").kind)
}

// List implements [Snapshot].
func (c *Commit) List(walk Walk) (*Listing, error) {
	listing := newListing()
	var add func(folder node, prefix string)
	add = func(folder node, prefix string) {
		for _, n := range c.store.children(folder) {
			path := prefix + n.name
			switch {
			case n.kind != Folder:
				listing.add(path, n.kind)
			case walk.Enter == nil || walk.Enter(path[:len(path)-1]):
				add(n, path)
			default:
				listing.Refused = append(listing.Refused, path[:len(path)-1])
			}
		}
	}
	add(c.folder(walk.Folder), Prefix(walk.Folder))
	return listing, c.store.firstFailure()
}

// Cursor implements [Snapshot].
func (c *Commit) Cursor() Cursor { return &commitCursor{commit: c, blob: blobReader{store: c.store}} }

type commitCursor struct {
	commit *Commit
	folder string // of the last path that was asked about
	nodes  []node // of that folder
	blob   blobReader
}

func (c *commitCursor) node(path string) node {
	folder, name := Split(path)
	if folder != c.folder {
		c.folder = folder
		c.nodes = c.commit.store.children(c.commit.folder(folder))
	}
	return findNode(c.nodes, name)
}

func (c *commitCursor) Stamp(path string) (uint64, bool) {
	n := c.node(path)
	return xxh3.HashString(n.id), n.kind == File
}

func (c *commitCursor) Open(path string) (Content, error) {
	n := c.node(path)
	if n.kind != File {
		return nil, fs.ErrNotExist
	}
	if err := c.blob.open(n.id); err != nil {
		return nil, err
	}
	if c.commit.filtering != nil {
		return c.commit.filtering.apply(path, &c.blob)
	}
	return &c.blob, nil
}

func (c *commitCursor) Expect([]string) {}

func (c *commitCursor) Close() {}

// A blobReader is the [Content] of the blob that it opened last.
type blobReader struct {
	store  *Store
	id     string
	object git.Object // as much of it as has been read
}

// open reads no more of a large file than its start, since most such are binary.
func (b *blobReader) open(id string) (err error) {
	const firstRead = 1 << 20
	b.id = id
	b.object, err = b.store.object(id, firstRead)
	return err
}

func (b *blobReader) ReadAt(p []byte, offset int64) (n int, err error) {
	end := min(offset+int64(len(p)), b.object.Size)
	if end > int64(len(b.object.Data)) {
		b.object, err = b.store.object(b.id, b.object.Size)
		if err != nil {
			return 0, err
		}
	}
	return Bytes(b.object.Data).ReadAt(p, offset)
}

func (b *blobReader) Size() (int64, error) { return b.object.Size, nil }
