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

func (r *Roots) abs(path string) string { return filepath.Join(r.Top, filepath.FromSlash(path)) }

// Shown returns a path of the tree as the user would type it.
func (r *Roots) Shown(path string) string { return tree.Shown(r.abs(path)) }

// read takes a file from the source, so that a staged config runs staged packs.
// One outside the tree, in a submodule or behind a link can only come from disk.
func (r *Roots) read(file string) ([]byte, error) {
	path, inside := tree.Relative(r.Top, file)
	if inside && r.Source.Kind(path) == tree.File {
		data, err := tree.ReadFile(r.Source, path, textfile.ConfigLimit)
		return data, unreadable(file, err)
	}
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return nil, unreadable(file, errors.New("not a regular file"))
	}
	return readDisk(file)
}

// read takes the config of --config, and its packs, from disk whatever tree is checked.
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
		return nil, unreadable(file, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, textfile.ConfigLimit.Bytes+1))
	return data, unreadable(file, err)
}

func unreadable(file string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", tree.Shown(file), oserr.Cause(err))
}

// absolute returns a path that the user typed with its folder free of links, as a tree's top is.
func absolute(file string) (string, error) {
	folder, err := tree.Resolve(filepath.Dir(file))
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, oserr.Cause(err))
	}
	return filepath.Join(folder, filepath.Base(file)), nil
}
