// Package atomicfile replaces files so that a reader, a full disk or a kill
// finds each one whole, old or new.
//
// [Write] is for one file. To change many together, [Read] each, [Original.Stage]
// each, and only when all that has worked [Staged.Commit] them, inside [Guard].
package atomicfile

import (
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
		if !signal.Ignored(s) { // as under nohup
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
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return os.WriteFile(path, data, 0o666)
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temp, err := writeBeside(path, data, old, true)
	if err != nil {
		return err
	}
	if err = os.Rename(temp, path); err != nil {
		os.Remove(temp)
	}
	return err
}

// writeBeside writes a hidden file in the folder of path, with the mode and
// owner of like, if that is not nil. It leaves nothing behind when it fails.
func writeBeside(path string, data []byte, like fs.FileInfo, durable bool) (temp string, err error) {
	perm := fs.FileMode(0o666)
	if like != nil {
		perm = 0o600 // nobody may open it who cannot open the original
	}
	// The name owes nothing to the original's, which may be as long as a name can be.
	temp = filepath.Join(filepath.Dir(path), fmt.Sprintf(".driftvet-%016x.tmp", rand.Uint64()))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL|openFlags, perm)
	if err != nil {
		return "", err
	}
	_, err = f.Write(data)
	if err == nil && like != nil {
		keepOwner(f, like) // first, since it clears the set-id bits
		err = f.Chmod(like.Mode())
	}
	if err == nil && durable {
		err = f.Sync()
	}
	if closed := f.Close(); err == nil {
		err = closed
	}
	if err != nil {
		os.Remove(temp)
		return "", err
	}
	return temp, nil
}
