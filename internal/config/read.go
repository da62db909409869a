package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// A reader returns the bytes of a config or pack by its absolute path.
type reader func(file string) ([]byte, error)

// abs returns the absolute path of a path of the tree.
func (r *Roots) abs(path string) string { return filepath.Join(r.Top, filepath.FromSlash(path)) }

// Shown returns a path of the tree as the user would type it.
func (r *Roots) Shown(path string) string { return tree.Shown(r.abs(path)) }

// read is the reader for configs that were found in the tree. It takes a file from the
// source, so that a staged config runs staged packs. A file outside the tree, in a
// submodule or behind a link can only come from the disk.
func (r *Roots) read(file string) ([]byte, error) {
	path, inside := tree.Relative(r.Top, file)
	if inside && r.Snapshot.Kind(path) == tree.File {
		data, err := tree.ReadFile(r.Snapshot, path, textfile.ConfigLimit)
		return data, readError(file, err)
	}
	// Nobody is writing to a pipe that a config names, so reading one would hang.
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return nil, readError(file, errors.New("not a regular file"))
	}
	return readDisk(file)
}

// read is the reader for --config and its packs, which come from the disk whatever tree is checked.
func (s *Selection) read(file string) ([]byte, error) {
	if file == s.configFile {
		return s.configText()
	}
	return readDisk(file)
}

// readDisk reads a file that the user named, which may be a pipe.
func readDisk(file string) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, readError(file, err)
	}
	defer f.Close()
	// The one byte more lets the parser see that the file is past the limit.
	data, err := io.ReadAll(io.LimitReader(f, textfile.ConfigLimit.Bytes+1))
	return data, readError(file, err)
}

// readError returns err with the file's name before it, or nil if err is.
func readError(file string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", tree.Shown(file), oserr.Cause(err))
}

// absolute makes a path that the user typed absolute. Its folder is free of links, as
// a tree's top is, so that the two can be compared.
func absolute(file string) (string, error) {
	folder, err := tree.Resolve(filepath.Dir(file))
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, oserr.Cause(err))
	}
	return filepath.Join(folder, filepath.Base(file)), nil
}
