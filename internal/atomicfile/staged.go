package atomicfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strconv"
)

// ErrChanged says that a file is no longer what was read.
var ErrChanged = errors.New("it has changed since it was read")

var errNotRegular = errors.New("it is a symbolic link or not a regular file")

// An Original is a file as it was when it was read.
type Original struct {
	path string
	info fs.FileInfo
}

// Read returns the content of a regular file, never through a symbolic link.
// Fits may refuse the file for its size.
func Read(path string, fits func(size int64) error) ([]byte, Original, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, Original{}, err
	}
	if !info.Mode().IsRegular() {
		return nil, Original{}, errNotRegular
	}
	if err := fits(info.Size()); err != nil {
		return nil, Original{}, err
	}
	f, err := os.OpenFile(path, os.O_RDONLY|openFlags, 0)
	if err != nil {
		return nil, Original{}, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(f)
	return data.Bytes(), Original{path, info}, err
}

// unchanged returns an error if the file was written or replaced since it was read.
func (o Original) unchanged() error {
	now, err := os.Lstat(o.path)
	if err != nil {
		return err
	}
	if !os.SameFile(now, o.info) || now.Size() != o.info.Size() || now.Mode() != o.info.Mode() || !now.ModTime().Equal(o.info.ModTime()) {
		return ErrChanged
	}
	return nil
}

// A Staged file is the next content of an original, written in full beside it.
type Staged struct {
	original Original
	temp     string
}

// Stage writes the file's next content, with the same mode and owner.
//
// It does not wait for the disk. That would cost many times the writing, and
// neither a kill nor a full disk needs it: the first cannot undo a finished
// write, and the second shows by the time the file is closed.
func (o Original) Stage(data []byte) (*Staged, error) {
	// A rename would get round a file's being read-only.
	if err := writable(o.path, o.info); err != nil {
		return nil, err
	}
	temp, err := writeBeside(o.path, data, o.info, false)
	if err != nil {
		return nil, err
	}
	return &Staged{o, temp}, nil
}

// Commit puts the staged file in the original's place, unless that has changed.
func (s *Staged) Commit() error {
	defer s.Discard()
	if err := s.original.unchanged(); err != nil {
		return err
	}
	if err := replace(s.temp, s.original.path); err != nil {
		return err
	}
	s.temp = ""
	return nil
}

// CommitWithBackup is Commit after saving the original as NAME.bak, or under
// the first free name of NAME.bak.1, NAME.bak.2 and so on. It returns that suffix.
func (s *Staged) CommitWithBackup() (suffix string, err error) {
	defer s.Discard()
	path := s.original.path
	for n := 0; ; n++ {
		if suffix = ".bak"; n > 0 {
			suffix += "." + strconv.Itoa(n)
		}
		if err = s.original.copyTo(path + suffix); !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	if err != nil {
		return "", err
	}
	if err := s.Commit(); err != nil {
		os.Remove(path + suffix)
		return "", err
	}
	return suffix, nil
}

// copyTo prefers a hard link, which costs no writing and whose content is on
// the disk already, so that even a power cut cannot lose it.
func (o Original) copyTo(path string) error {
	// Under a further name the content could still be changed, and the backup with it.
	if !hasOtherNames(o.info) {
		if err := os.Link(o.path, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	data, err := os.ReadFile(o.path)
	if err != nil {
		return err
	}
	temp, err := writeBeside(path, data, o.info, true)
	if err != nil {
		return err
	}
	if err = Move(temp, path); err != nil {
		os.Remove(temp)
	}
	return err
}

// Discard removes the staged file, if there still is one. S may be nil.
func (s *Staged) Discard() {
	if s != nil && s.temp != "" {
		os.Remove(s.temp)
		s.temp = ""
	}
}

// Move gives a file another path, and fails with [fs.ErrExist] if that is taken.
func Move(from, to string) error {
	// Unlike a rename, a link never overwrites.
	if err := os.Link(from, to); err == nil {
		if err = os.Remove(from); err != nil {
			os.Remove(to)
		}
		return err
	}
	// The name is taken, or the file system has no hard links.
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return os.Rename(from, to)
}
