// Package tree gives snapshots of the files that are checked, wherever they are:
// on disk, in git's index or a commit, or in memory. [Derive] makes a snapshot
// from another with edits, new files and moves, and a [Change] ties a snapshot
// to those that came before it.
//
// Paths are relative to the top of a snapshot and separated by slashes. The top
// itself is ".".
package tree

import (
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/driftvet/driftvet/internal/textfile"
)

// A Kind says what is at a path.
type Kind uint8

// The kinds. Only a File is ever opened.
const (
	Missing Kind = iota
	File
	Folder
	Link
	Special // a FIFO, socket or device
)

// IsFile reports whether there is something other than a folder: a file, regular or not.
func (k Kind) IsFile() bool { return k != Missing && k != Folder }

// Contains reports whether a sorted list has a path.
func Contains(paths []string, path string) bool {
	_, found := slices.BinarySearch(paths, path)
	return found
}

// A Snapshot is a tree of files as it is at one moment. Nothing that driftvet does
// changes it, and it is safe for concurrent use.
//
// The snapshot of a disk reads each file when asked, so it is taken anew for each
// run. If a file changes during a run, the digest in its edits keeps them from being made.
type Snapshot interface {
	// List returns the files under a folder.
	List(walk Walk) (*Listing, error)
	// Kind says what is at a path, whether or not List would list it.
	Kind(path string) Kind
	// Cursor returns a means for one goroutine to read files.
	Cursor() Cursor
}

// A Walk says what to list.
type Walk struct {
	Folder string
	// Enter is asked before each subfolder is entered; nil enters all. It may
	// be called from several goroutines.
	Enter func(folder string) bool
	// Meanwhile, if not nil, may be given most of the files early, on a goroutine
	// of its own, while the source waits for the rest.
	Meanwhile func(files []string)
	// Named says that the user named the folder, so it is listed even if git ignores it.
	Named bool
}

// reaches reports whether the walk enters every folder on the way to a path, and
// notes in the listing a folder that it passes over. It serves a snapshot that
// has a sorted list of paths in place of folders to walk.
func (w Walk) reaches(path string, listing *Listing) bool {
	if w.Enter == nil {
		return true
	}
	passed := listing.Refused
	if len(passed) > 0 && Within(path, passed[len(passed)-1]) {
		return false
	}
	for i := len(Prefix(w.Folder)); i < len(path); i++ {
		if path[i] == '/' && !w.Enter(path[:i]) {
			listing.Refused = append(listing.Refused, path[:i])
			return false
		}
	}
	return true
}

// A Listing is what a walk found.
type Listing struct {
	Files      []string         // sorted
	Irregular  map[string]Kind  // those of Files that are a Link or Special
	Unreadable map[string]error // folders
	Refused    []string         // the folders that Enter refused
	// OffDisk are the files under the folder that a sparse checkout keeps off the disk, sorted,
	// whatever Enter says. They are not to be checked, but they exist and can be read.
	OffDisk []string
}

func newListing() *Listing {
	return &Listing{Irregular: map[string]Kind{}, Unreadable: map[string]error{}}
}

func (l *Listing) add(path string, kind Kind) {
	l.Files = append(l.Files, path)
	if kind != File {
		l.Irregular[path] = kind
	}
}

// A Cursor reads regular files, fastest in the order of a listing.
type Cursor interface {
	// Stamp returns a number that changes whenever the file does, if the source
	// can be sure of one.
	Stamp(path string) (stamp uint64, ok bool)
	// Expect says which files will be opened next, in order. That only makes it quicker.
	Expect(paths []string)
	// Open returns the file's content, which is good until the next Open or Close.
	Open(path string) (Content, error)
	Close()
}

// Content is the bytes of one file.
type Content interface {
	io.ReaderAt
	Size() (int64, error)
}

// A Mapper is a [Content] that may be able to lend its bytes, for as long as it is good itself.
// To read them faults if the file has been cut short meanwhile; see [debug.SetPanicOnFault].
type Mapper interface {
	Map(size int64) (bytes []byte, ok bool)
}

// ReadAll returns the whole of content, in buffer if that has room.
func ReadAll(content Content, limit textfile.Limit, buffer []byte) ([]byte, error) {
	size, err := content.Size()
	if err != nil {
		return nil, err
	}
	for {
		if err := limit.Check(size); err != nil {
			return nil, err
		}
		room := size + 1 // one byte more shows whether the end was reached
		if int64(cap(buffer)) < room {
			// A buffer that serves many files doubles, so that few are made, but not to a wasteful size.
			const mostDoubled = 4 << 20
			buffer = make([]byte, max(room, min(2*int64(cap(buffer)), mostDoubled)))
		}
		n, err := content.ReadAt(buffer[:room], 0)
		if errors.Is(err, io.EOF) {
			return buffer[:n], nil
		}
		if err != nil {
			return nil, err
		}
		size = 2 * room // the file has grown meanwhile
	}
}

// ReadFile returns the bytes of a regular file of source. For any other path
// the error is [fs.ErrNotExist].
func ReadFile(source Snapshot, path string, limit textfile.Limit) (text []byte, err error) {
	err = withContent(source, path, func(content Content) error {
		text, err = ReadAll(content, limit, nil)
		return err
	})
	return text, err
}

// ReadHead is [ReadFile] for as much of a file as tells whether it is text. It gives the whole size too.
func ReadHead(source Snapshot, path string) (head []byte, size int64, err error) {
	err = withContent(source, path, func(content Content) error {
		size, err = content.Size()
		if err == nil {
			head, err = io.ReadAll(io.NewSectionReader(content, 0, min(size, textfile.SniffSize)))
		}
		return err
	})
	return head, size, err
}

func withContent(source Snapshot, path string, use func(Content) error) error {
	if source.Kind(path) != File {
		return fs.ErrNotExist
	}
	cursor := source.Cursor()
	defer cursor.Close()
	content, err := cursor.Open(path)
	if err != nil {
		return err
	}
	return use(content)
}
