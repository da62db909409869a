package tree

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/git"
)

// A Store makes sources of a repository's commits. It reads a folder when it is
// first looked into, and once for all the commits that share it.
type Store struct {
	repo    git.Repo
	objects *git.Objects

	mu      sync.Mutex
	folders map[string]func() []node // by id; each function reads its folder once
	err     error                    // git's first failure

	kept      map[string]git.Object // by id; see [Store.keep]
	keptBytes int64
}

// A node is a file or a folder of a commit.
type node struct {
	name     string // a folder's ends in a slash, so that nodes sort as whole paths do
	kind     Kind
	id       string // as bytes, not in hex
	children []node // of a folder that has no id; see [Store.children]
}

// NewStore returns the store of a repository, which must be closed.
func NewStore(repo git.Repo) *Store {
	return &Store{
		repo:    repo,
		objects: repo.Objects(),
		folders: map[string]func() []node{},
		kept:    map[string]git.Object{},
	}
}

// Close ends the store's work, and returns the first failure of git. After one,
// nothing that was learnt from the store's commits can be trusted.
func (s *Store) Close() error {
	s.objects.Close()
	return s.firstFailure()
}

// Commit returns the files of a commit. Its error may be [git.ErrMissing].
func (s *Store) Commit(revision string) (*Commit, error) {
	top, err := s.objects.Read(revision+"^{tree}", math.MaxInt64)
	if err != nil {
		return nil, err
	}
	nodes, err := parseFolder(top)
	return &Commit{store: s, top: node{kind: Folder, children: nodes}}, err
}

// empty returns a commit with no files.
func (s *Store) empty() *Commit { return &Commit{store: s, top: node{kind: Folder}} }

// children returns the sorted nodes of a folder. If git fails it returns none, and Close says so.
func (s *Store) children(folder node) []node {
	if folder.id == "" {
		return folder.children
	}
	s.mu.Lock()
	read := s.folders[folder.id]
	if read == nil {
		read = sync.OnceValue(func() []node {
			object, _ := s.object(folder.id, math.MaxInt64)
			nodes, err := parseFolder(object)
			s.noteFailure(err)
			return nodes
		})
		s.folders[folder.id] = read
	}
	s.mu.Unlock()
	return read()
}

// object returns up to limit bytes of an object that must exist. Once git has failed, as
// when a partial clone is offline, it does not ask again, which would only take long.
func (s *Store) object(id string, limit int64) (git.Object, error) {
	if err := s.firstFailure(); err != nil {
		return git.Object{}, err
	}
	s.mu.Lock()
	object, isKept := s.kept[id]
	s.mu.Unlock()
	if isKept && object.Size <= limit {
		return object, nil
	}
	object, err := s.objects.Read(hex.EncodeToString([]byte(id)), limit)
	s.noteFailure(err)
	if err == nil {
		s.keep(id, object)
	}
	return object, err
}

// keep remembers the first objects that were read whole. Several steps of a run read
// the files of a change, and for a usual commit this leaves git only the first read.
func (s *Store) keep(id string, object git.Object) {
	const room = 4 << 20
	s.mu.Lock()
	defer s.mu.Unlock()
	if int64(len(object.Data)) == object.Size && s.keptBytes+object.Size <= room {
		s.kept[id] = object
		s.keptBytes += object.Size
	}
}

// noteFailure keeps err, if it is the first that is not nil.
func (s *Store) noteFailure(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = cmp.Or(s.err, err)
}

func (s *Store) firstFailure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// parseFolder reads a tree object: for each entry its mode, a space, its name, a NUL and its raw id.
func parseFolder(object git.Object) ([]node, error) {
	idSize := len(object.ID) / 2
	usualEntrySize := len("100644 some_name\x00") + idSize
	nodes := make([]node, 0, len(object.Data)/usualEntrySize)
	for rest := string(object.Data); len(rest) > 0; {
		head, tail, _ := strings.Cut(rest, "\x00")
		mode, name, _ := strings.Cut(head, " ")
		if len(tail) < idSize || name == "" || name == "." || name == ".." || strings.Contains(name, "/") {
			return nil, fmt.Errorf("git's tree %s is damaged; run `git fsck`", object.ID)
		}
		n := newNode(name, mode, tail[:idSize])
		if n.kind != Missing && !IsHistoryFolder(name) {
			nodes = append(nodes, n)
		}
		rest = tail[idSize:]
	}
	slices.SortFunc(nodes, byName)
	return nodes, nil
}

// newNode returns the node for one of git's octal modes. A submodule, like a deleted file, is Missing.
func newNode(name, mode, id string) node {
	n := node{name: name, id: id}
	mode = strings.TrimLeft(mode, "0")
	switch {
	case mode == "40000":
		n.name += "/"
		n.kind = Folder
	case mode == "120000":
		n.kind = Link
	case strings.HasPrefix(mode, "100"):
		n.kind = File
	}
	return n
}

// nodeOf returns the node for a file of the index.
func nodeOf(name string, file git.Change) node {
	id, _ := hex.DecodeString(file.ID) // git wrote it
	return newNode(name, file.Mode, string(id))
}

func byName(a, b node) int { return strings.Compare(a.name, b.name) }
