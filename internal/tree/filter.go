package tree

import (
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A filtering says which files of a [Commit] are read through their smudge filter, as a
// checkout would write them. git stores what their clean filter made of them, which may be
// encrypted, compressed or a pointer.
type filtering struct {
	repo   git.Repo
	filter *attribute
	// onlyBinary leaves stored text as it is. That is what a commit will hold, as when
	// a filter strips the output from a notebook.
	onlyBinary bool
}

// withFilters returns the commit with its files read through their filters.
func (c *Commit) withFilters(f *filtering) *Commit {
	return &Commit{store: c.store, top: c.top, filtering: f}
}

// apply returns the content of the file at path, whose blob is open.
func (f *filtering) apply(path string, stored *blobReader) (Content, error) {
	if f.onlyBinary && !textfile.Binary(stored.object.Data) {
		return stored, nil
	}
	name, err := f.filter.of(path)
	if name == "" || err != nil {
		return stored, err
	}
	smudged, ok := f.repo.Smudged(stored.object.ID, path, textfile.TextLimit.Bytes)
	if !ok {
		// A filter may lack its key or its server. What git stores is then all there is.
		return stored, nil
	}
	return Bytes(smudged), nil
}
