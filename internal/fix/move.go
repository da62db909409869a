package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// checkMove returns why a file cannot go where it is wanted, if it cannot.
func (r *round) checkMove(f *file) error {
	to := f.destination()
	if to == f.at {
		return nil
	}
	switch r.start.Kind(f.at) {
	case tree.File:
	case tree.Missing:
		return fs.ErrNotExist
	default:
		// A relative link leads to the same place only from the same depth.
		if r.start.Kind(f.at) != tree.Link || strings.Count(f.at, "/") != strings.Count(to, "/") {
			return errors.New("only a regular file is moved")
		}
	}
	// The folders that the file is in already are real ones, or the run would not have found it.
	for folder := path.Dir(to); !tree.Within(f.at, folder); folder = path.Dir(folder) {
		if r.start.Kind(folder).IsFile() {
			return fmt.Errorf("%s is a symbolic link or a file, not a folder", folder)
		}
	}
	if r.start.Kind(to) != tree.Missing && !r.areOne(f.at, to) {
		return fmt.Errorf("%s exists already", to)
	}
	// A snapshot calls a path missing whatever keeps it from being looked at.
	if _, err := os.Lstat(r.abs(to)); errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

// areOne reports whether two paths differ only in letter case, on a disk that ignores it.
func (r *round) areOne(from, to string) bool {
	if !strings.EqualFold(from, to) {
		return false
	}
	first, firstErr := os.Lstat(r.abs(from))
	second, secondErr := os.Lstat(r.abs(to))
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// move gives a file its new path, and never overwrites another.
func (r *round) move(from, to string) error {
	if err := os.MkdirAll(r.abs(path.Dir(to)), 0o777); err != nil {
		return err
	}
	// A hard link, which is what keeps a move from overwriting, cannot be made in these two cases.
	if r.areOne(from, to) || r.start.Kind(from) == tree.Link {
		return os.Rename(r.abs(from), r.abs(to))
	}
	return atomicfile.Move(r.abs(from), r.abs(to))
}

// renamedFolders returns the folders that the round has given new names, the innermost first.
func (r *round) renamedFolders() []rules.Move {
	var folders []rules.Move
	for _, finding := range r.mended() {
		moves := finding.Fix.Moves
		if finding.Rename == nil || len(moves) == 0 || !strings.HasPrefix(moves[0].From, finding.Place+"/") {
			continue
		}
		names := strings.Split(moves[0].To, "/")[:strings.Count(finding.Place, "/")+1]
		folders = append(folders, rules.Move{From: finding.Place, To: path.Join(names...)})
	}
	slices.SortFunc(folders, func(a, b rules.Move) int { return strings.Compare(b.From, a.From) })
	return slices.Compact(folders)
}

// takeAlongTheRest moves what is left in each renamed folder, as `git mv` does. That is
// what git ignores, such as a .env file or installed packages.
func (r *round) takeAlongTheRest() {
	for _, folder := range r.renamedFolders() {
		if err := r.merge(folder.From, folder.To); err != nil {
			cause := oserr.Cause(err)
			r.failures = append(r.failures, fmt.Errorf("%s has moved, but not the ignored files in it: %w", folder.From, cause))
		}
	}
}

// merge moves what is at a path to another, into the folder that may be there.
func (r *round) merge(from, to string) error {
	info, err := os.Lstat(r.abs(from))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = os.Lstat(r.abs(to))
	if errors.Is(err, fs.ErrNotExist) || r.areOne(from, to) {
		return os.Rename(r.abs(from), r.abs(to))
	}
	if !info.IsDir() {
		return fs.ErrExist
	}
	entries, err := os.ReadDir(r.abs(from))
	for _, entry := range entries {
		err = errors.Join(err, r.merge(path.Join(from, entry.Name()), path.Join(to, entry.Name())))
	}
	if err == nil {
		_ = removeEmptyFolder(r.abs(from)) // it stays if the user is in it
	}
	return err
}

// tellGit has the index follow the files that a rename has moved. If it did not,
// `git commit -a` would record that they were deleted, and leave their new paths out.
func (r *round) tellGit() error {
	var moves []rules.Move
	for _, finding := range r.mended() {
		if finding.Rename != nil {
			moves = append(moves, finding.Fix.Moves...)
		}
	}
	if len(moves) == 0 {
		return nil
	}
	repo, inRepo, err := git.Find(r.base)
	if !inRepo || err != nil {
		return err
	}
	newPaths := map[string]string{}
	for _, move := range moves {
		from, _ := tree.Relative(repo.Top, r.abs(move.From))
		to, _ := tree.Relative(repo.Top, r.abs(move.To))
		newPaths[from] = to
	}
	return repo.Move(newPaths)
}

func (r *round) abs(path string) string { return filepath.Join(r.base, filepath.FromSlash(path)) }
