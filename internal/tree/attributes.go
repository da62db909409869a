package tree

import "github.com/driftvet/driftvet/internal/git"

// Attributes returns what the .gitattributes files of the work tree say of some paths,
// as [git.Repo.Attributes] does. Outside git, no path has any. It starts git, so ask
// once for all paths.
func Attributes(snapshot Snapshot, paths []string, names ...string) (map[string]map[string]string, error) {
	repo := repoOf(snapshot)
	if repo == nil {
		return nil, nil
	}
	return repo.Attributes(paths, names...)
}

// repoOf returns the repository that a snapshot comes from, or nil.
func repoOf(snapshot Snapshot) *git.Repo {
	switch s := snapshot.(type) {
	case *derived:
		return repoOf(s.base)
	case *Disk:
		return s.repo
	case *Commit:
		return &s.store.repo
	}
	return nil
}
