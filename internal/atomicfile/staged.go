package atomicfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"sync"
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
// It first calls checkSize, whose error refuses the file.
func Read(path string, checkSize func(size int64) error) ([]byte, Original, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, Original{}, err
	}
	if !info.Mode().IsRegular() {
		return nil, Original{}, errNotRegular
	}
	if err := checkSize(info.Size()); err != nil {
		return nil, Original{}, err
	}
	f, err := os.OpenFile(path, os.O_RDONLY|openFlags, 0)
	if err != nil {
		return nil, Original{}, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(f)
	return data.Bytes(), Original{path: path, info: info}, err
}

// checkUnchanged returns an error if the file was written or replaced since it was read.
func (o Original) checkUnchanged() error {
	now, err := os.Lstat(o.path)
	if err != nil {
		return err
	}
	same := os.SameFile(now, o.info) &&
		now.Size() == o.info.Size() &&
		now.Mode() == o.info.Mode() &&
		now.ModTime().Equal(o.info.ModTime())
	if !same {
		return ErrChanged
	}
	return nil
}

// A Staged file is the next content of an original, written in full beside it.
type Staged struct {
	original Original
	temp     string // the path of the new content; empty once it is committed or discarded

	flushing sync.WaitGroup
	flushErr error
}

// flushes holds a value for each file that is on its way to the disk. The disk takes many
// in the time of one, but each keeps a descriptor and a thread, which the whole process shares.
var flushes = make(chan struct{}, 32)

// Stage writes the file's next content, with the same mode and owner. That goes
// to the disk in the background, while the caller stages other files.
func (o Original) Stage(data []byte) (*Staged, error) {
	// A rename would get round a file's being read-only.
	if err := checkWritable(o.path, o.info); err != nil {
		return nil, err
	}
	file, err := createBeside(o.path, data, o.info)
	if err != nil {
		return nil, err
	}
	staged := &Staged{original: o, temp: file.Name()}
	flushes <- struct{}{}
	staged.flushing.Go(func() {
		staged.flushErr = flushAndClose(file)
		<-flushes
	})
	return staged, nil
}

// Wait returns once the staged content is on the disk. It does nothing on a nil receiver.
func (s *Staged) Wait() error {
	if s == nil {
		return nil
	}
	s.flushing.Wait()
	return s.flushErr
}

// Commit waits for the disk, and puts the staged file in the original's place, unless that has changed.
func (s *Staged) Commit() error {
	defer s.Discard()
	if err := s.Wait(); err != nil {
		return err
	}
	if err := s.original.checkUnchanged(); err != nil {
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
	suffix, err = s.original.backUp()
	if err != nil {
		return "", err
	}
	if err := s.Commit(); err != nil {
		os.Remove(s.original.path + suffix)
		return "", err
	}
	return suffix, nil
}

// backUp copies the file to the first free name for a backup, and returns that name's suffix.
func (o Original) backUp() (string, error) {
	suffix := ".bak"
	for n := 1; ; n++ {
		if err := o.copyTo(o.path + suffix); !errors.Is(err, fs.ErrExist) {
			return suffix, err
		}
		suffix = ".bak." + strconv.Itoa(n)
	}
}

// copyTo copies the file to a path, and fails with [fs.ErrExist] if that is taken.
// It prefers a hard link, which costs no writing and whose content is on the disk
// already, so that even a power cut cannot lose it.
func (o Original) copyTo(path string) error {
	// A write through another hard link of the file would change a linked backup too.
	if !hasOtherNames(o.info) {
		if err := os.Link(o.path, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	data, err := os.ReadFile(o.path)
	if err != nil {
		return err
	}
	temp, err := writeBeside(path, data, o.info)
	if err != nil {
		return err
	}
	if err := Move(temp, path); err != nil {
		os.Remove(temp)
		return err
	}
	return nil
}

// Discard removes the staged file, if there still is one. It does nothing on a nil receiver.
func (s *Staged) Discard() {
	if s != nil && s.temp != "" {
		s.flushing.Wait() // Windows cannot remove an open file.
		os.Remove(s.temp)
		s.temp = ""
	}
}

// Move gives a file another path, and fails with [fs.ErrExist] if that is taken.
func Move(from, to string) error {
	// Unlike a rename, a link never overwrites.
	if err := os.Link(from, to); err == nil {
		if err := os.Remove(from); err != nil {
			os.Remove(to)
			return err
		}
		return nil
	}
	// The name is taken, or the file system has no hard links.
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return os.Rename(from, to)
}
