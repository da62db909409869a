// Package atomicfile replaces files so that a reader, a full disk, a kill or a
// power cut finds each one whole, old or new. [Lock] keeps two runs from doing so at once.
//
// [Write] is for one file. To change many together, [Read] each, [Original.Stage]
// each, and only when all that has worked [Staged.Commit] them, inside [Guard].
package atomicfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/driftvet/driftvet/internal/oserr"
)

// ErrInterrupted says that a signal stopped the work before any file was replaced.
var ErrInterrupted = errors.New("interrupted; no file was changed")

// Guard runs work with the signals that would end the program held off, so that
// it can clear up, or finish what it began. Such a signal cancels the context.
func Guard(work func(ctx context.Context) error) error {
	signals := []os.Signal{syscall.SIGTERM}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		// A signal that the program was started to ignore, as by nohup, stays ignored.
		if !signal.Ignored(s) {
			signals = append(signals, s)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	return work(ctx)
}

// Write creates or replaces a file that the user named, and waits for the disk.
// An existing file keeps its mode. A symbolic link is followed, and a device or
// pipe is written to as it is. The error names the path.
func Write(path string, data []byte) error {
	if err := Guard(func(context.Context) error { return write(path, data) }); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, oserr.Cause(err))
	}
	return nil
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// The file is new, and old is nil.
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return os.WriteFile(path, data, 0o666)
	default:
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	temp, err := writeBeside(path, data, old)
	if err != nil {
		return err
	}
	if err := os.Rename(temp, path); err != nil {
		os.Remove(temp)
		return err
	}
	return nil
}

// writeBeside writes a hidden file in the folder of path, waits for the disk, and returns
// that file's path. It leaves nothing behind when it fails.
func writeBeside(path string, data []byte, model fs.FileInfo) (string, error) {
	file, err := createBeside(path, data, model)
	if err != nil {
		return "", err
	}
	if err := flushAndClose(file); err != nil {
		os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// createBeside writes a hidden file in the folder of path, and returns it open. It gives it
// the mode and owner of model, unless that is nil. It leaves nothing behind when it fails.
func createBeside(path string, data []byte, model fs.FileInfo) (*os.File, error) {
	perm := fs.FileMode(0o666)
	if model != nil {
		perm = 0o600 // Until it has the model's mode, nobody else may open it.
	}
	// The name does not include the original's, which may be as long as a name can be.
	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf(".driftvet-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL|openFlags, perm)
	if err != nil {
		return nil, err
	}
	if err := fill(file, data, model); err != nil {
		file.Close()
		os.Remove(temp)
		return nil, err
	}
	return file, nil
}

// fill gives a new file its content, and the mode and owner of model, unless that is nil.
func fill(file *os.File, data []byte, model fs.FileInfo) error {
	if _, err := file.Write(data); err != nil || model == nil {
		return err
	}
	// The owner comes first, because changing it clears the set-id bits of the mode.
	copyOwner(file, model)
	return file.Chmod(model.Mode())
}

// flushAndClose waits until a file's content is on the disk. Without that, a rename may get
// there first, and after a power cut the name would stand for an empty file.
func flushAndClose(file *os.File) error {
	err := file.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		err = nil // This file system cannot be asked to.
	}
	return cmp.Or(err, file.Close())
}
