package tree

import (
	"encoding/hex"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/git"
)

// A Commit is the files of a git commit, or of the index. See [Store].
type Commit struct {
	store *Store
	top   node
}

// with returns the commit with some files changed. HEAD with what is staged is
// the index, at the cost of the change and not of the repository.
func (c *Commit) with(changes []git.Change) *Commit {
	sorted := slices.SortedFunc(slices.Values(changes), func(a, b git.Change) int { return strings.Compare(a.Path, b.Path) })
	return &Commit{c.store, node{kind: Folder, made: c.changed(c.top, "", sorted)}}
}

// changed returns the nodes of a folder after the changes, whose paths start with prefix.
func (c *Commit) changed(folder node, prefix string, changes []git.Change) []node {
	old := c.store.in(folder)
	var fresh []*node // sorted, as the changes are
	var reading sync.WaitGroup
	for len(changes) > 0 {
		name, _, deeper := strings.Cut(changes[0].Path[len(prefix):], "/")
		id, _ := hex.DecodeString(changes[0].ID) // git wrote it
		n, taken := newNode(name, changes[0].Mode, string(id)), 1
		if deeper {
			n = node{name: name + "/"}
			inside := prefix + n.name
			for taken < len(changes) && strings.HasPrefix(changes[taken].Path, inside) {
				taken++
			}
			own := changes[:taken]
			reading.Go(func() {
				if n.made = c.changed(named(old, n.name), inside, own); len(n.made) > 0 {
					n.kind = Folder
				}
			})
		}
		fresh, changes = append(fresh, &n), changes[taken:]
	}
	reading.Wait()
	nodes := make([]node, 0, len(old)+len(fresh))
	for _, n := range fresh {
		i, replaces := slices.BinarySearchFunc(old, *n, byName)
		if nodes, old = append(nodes, old[:i]...), old[i:]; replaces {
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
	if path != "." {
		for name := range strings.SplitAfterSeq(path+"/", "/") {
			if name != "" {
				n = named(c.store.in(n), name)
			}
		}
	}
	return n
}

func named(nodes []node, name string) node {
	if i, found := slices.BinarySearchFunc(nodes, node{name: name}, byName); found {
		return nodes[i]
	}
	return node{}
}

// Kind implements [Source].
func (c *Commit) Kind(path string) Kind {
	if path == "." {
		return Folder
	}
	folder, name := Split(path)
	nodes := c.store.in(c.folder(folder))
	return max(named(nodes, name).kind, named(nodes, name+"/").kind)
}

// List implements [Source].
func (c *Commit) List(walk Walk) (*Listing, error) {
	listing := newListing()
	var add func(folder node, prefix string)
	add = func(folder node, prefix string) {
		for _, n := range c.store.in(folder) {
			switch path := prefix + n.name; {
			case n.kind != Folder:
				listing.add(path, n.kind)
			case walk.Enter == nil || walk.Enter(path[:len(path)-1]):
				add(n, path)
			default:
				listing.Passed = append(listing.Passed, path[:len(path)-1])
			}
		}
	}
	add(c.folder(walk.Folder), Prefix(walk.Folder))
	return listing, c.store.failure(nil)
}

// Cursor implements [Source].
func (c *Commit) Cursor() Cursor { return &commitCursor{commit: c} }

type commitCursor struct {
	commit *Commit
	folder string
	nodes  []node // of that folder
	id     string // of the open file
	open   git.Object
}

func (c *commitCursor) node(path string) node {
	folder, name := Split(path)
	if folder != c.folder {
		c.folder, c.nodes = folder, c.commit.store.in(c.commit.folder(folder))
	}
	return named(c.nodes, name)
}

func (c *commitCursor) Stamp(path string) (uint64, bool) {
	n := c.node(path)
	return xxh3.HashString(n.id), n.kind == File
}

// Open reads no more of a large file than its start, since most such are binary.
func (c *commitCursor) Open(path string) (content Content, err error) {
	const start = 1 << 20
	n := c.node(path)
	if n.kind != File {
		return nil, fs.ErrNotExist
	}
	c.id = n.id
	c.open, err = c.commit.store.object(n.id, start)
	return c, err
}

func (c *commitCursor) ReadAt(p []byte, offset int64) (n int, err error) {
	if min(offset+int64(len(p)), c.open.Size) > int64(len(c.open.Data)) {
		if c.open, err = c.commit.store.object(c.id, c.open.Size); err != nil {
			return 0, err
		}
	}
	return Bytes(c.open.Data).ReadAt(p, offset)
}

func (c *commitCursor) Size() (int64, error) { return c.open.Size, nil }

func (c *commitCursor) Close() {}
