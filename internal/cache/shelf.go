package cache

import "github.com/zeebo/xxh3"

// A Shelf holds notes on one subject, in a file that only the runs which ask about it read.
// A nil shelf keeps nothing.
type Shelf struct {
	notes   Notes
	program uint64 // see programID
}

// OpenShelf returns the shelf for a subject, or nil if there can be none.
func OpenShelf(subject string) *Shelf {
	home, program, ok := locate()
	if !ok {
		return nil
	}
	s := &Shelf{notes: Notes{file: fileFor(home, "shelf "+subject, notesExtension)}, program: program}
	s.notes.load()
	return s
}

// Get returns what this binary noted under a key in the last run, and keeps it for the next.
func (s *Shelf) Get(key string) (string, bool) {
	if s == nil {
		return "", false
	}
	return s.notes.Get(xxh3.HashStringSeed(key, s.program))
}

// Put adds a note for the next run.
func (s *Shelf) Put(key, text string) {
	if s != nil {
		s.notes.Put(xxh3.HashStringSeed(key, s.program), text)
	}
}

// Save stores the notes that this run used or added, if it added any.
func (s *Shelf) Save() {
	if s != nil {
		s.notes.Save()
	}
}
