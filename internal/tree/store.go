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
	objects *git.Objects

	mu      sync.Mutex
	folders map[string]func() []node // by id
	err     error
}

// A node is a file or a folder of a commit.
type node struct {
	name string // a folder's ends in a slash, so that nodes sort as whole paths do
	kind Kind
	id   string // as bytes, not in hex
	made []node // of a folder that git has no object for
}

// NewStore returns the store of a repository, which must be closed.
func NewStore(repo git.Repo) *Store {
	return &Store{objects: repo.Objects(), folders: map[string]func() []node{}}
}

// Close ends the store's work, and returns the first failure of git. After one,
// nothing that was learnt from the store's commits can be trusted.
func (s *Store) Close() error {
	s.objects.Close()
	return s.failure(nil)
}

// Commit returns the files of a commit. Its error may be [git.ErrMissing].
func (s *Store) Commit(revision string) (*Commit, error) {
	top, err := s.objects.Read(revision+"^{tree}", math.MaxInt64)
	if err != nil {
		return nil, err
	}
	nodes, err := parseFolder(top)
	return &Commit{s, node{kind: Folder, made: nodes}}, err
}

// empty returns a commit with no files.
func (s *Store) empty() *Commit { return &Commit{s, node{kind: Folder}} }

// in returns the sorted nodes of a folder.
func (s *Store) in(folder node) []node {
	if folder.id == "" {
		return folder.made
	}
	s.mu.Lock()
	read := s.folders[folder.id]
	if read == nil {
		read = sync.OnceValue(func() []node {
			object, _ := s.object(folder.id, math.MaxInt64)
			nodes, err := parseFolder(object)
			_ = s.failure(err)
			return nodes
		})
		s.folders[folder.id] = read
	}
	s.mu.Unlock()
	return read()
}

// object returns the start of an object that must exist, and notes a failure.
func (s *Store) object(id string, most int64) (git.Object, error) {
	object, err := git.Object{}, s.failure(nil)
	if err == nil {
		object, err = s.objects.Read(hex.EncodeToString([]byte(id)), most)
		_ = s.failure(err)
	}
	return object, err
}

// failure notes err, and returns the first failure. Once git has failed, as
// when a partial clone is offline, asking again would only take long.
func (s *Store) failure(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = cmp.Or(s.err, err)
	return s.err
}

// parseFolder reads a tree object: for each entry its mode, a space, its name, a NUL and its raw id.
func parseFolder(object git.Object) ([]node, error) {
	idSize := len(object.ID) / 2
	nodes := make([]node, 0, len(object.Data)/(idSize+len("100644 some_name\x00")))
	for rest := string(object.Data); len(rest) > 0; {
		head, tail, _ := strings.Cut(rest, "\x00")
		mode, name, _ := strings.Cut(head, " ")
		if len(tail) < idSize || name == "" || name == "." || name == ".." || strings.Contains(name, "/") {
			return nil, fmt.Errorf("git's tree %s is damaged; run `git fsck`", object.ID)
		}
		if n := newNode(name, mode, tail[:idSize]); n.kind != Missing {
			nodes = append(nodes, n)
		}
		rest = tail[idSize:]
	}
	slices.SortFunc(nodes, byName)
	return nodes, nil
}

// newNode gives a submodule, like a deleted file, the kind Missing.
func newNode(name, mode, id string) node {
	n := node{name: name, id: id}
	switch mode = strings.TrimLeft(mode, "0"); {
	case mode == "40000":
		n.name, n.kind = name+"/", Folder
	case mode == "120000":
		n.kind = Link
	case strings.HasPrefix(mode, "100"):
		n.kind = File
	}
	return n
}

func byName(a, b node) int { return strings.Compare(a.name, b.name) }
