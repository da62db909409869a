package tree

import "strings"

// A merger runs through a walk and git's index side by side, as both are sorted.
// What is in both goes to the listing, and it sets the rest aside.
type merger struct {
	listing   *Listing
	tracked   []string // the part of the index that has not been reached yet
	indexOnly []string // deleted files, or those that the disk spells otherwise
	untracked []string // only in the walk: files, and whole folders
}

// mergeFolder merges a folder and all that is under it.
func (m *merger) mergeFolder(f *folder) {
	if f.skipped() {
		f.noteSkipped(m.listing)
		m.tracked = m.tracked[len(Under(m.tracked, f.path())):]
		return
	}
	for _, e := range f.entries {
		next := m.advanceTo(f.prefix, e.name)
		isFolder := e.sub != nil
		switch {
		case !isFolder && next == e.name:
			m.listing.add(m.tracked[0], e.kind)
			m.tracked = m.tracked[1:]
		case isFolder && strings.HasPrefix(next, e.name):
			m.mergeFolder(e.sub)
		case isFolder && e.sub.refused:
			e.sub.noteSkipped(m.listing)
		default:
			m.untracked = append(m.untracked, f.prefix+strings.TrimSuffix(e.name, "/"))
		}
	}
	for len(m.tracked) > 0 && strings.HasPrefix(m.tracked[0], f.prefix) {
		m.setNextAside()
	}
}

// advanceTo sets aside the tracked paths of a folder that sort before one of its entries.
// It returns the next tracked path without the folder's prefix, or "" if the folder has no more.
func (m *merger) advanceTo(prefix, name string) string {
	for len(m.tracked) > 0 {
		next, ok := strings.CutPrefix(m.tracked[0], prefix)
		if !ok {
			break
		}
		if next >= name {
			return next
		}
		m.setNextAside()
	}
	return ""
}

// setNextAside notes that the walk did not meet the next tracked path.
func (m *merger) setNextAside() {
	m.indexOnly = append(m.indexOnly, m.tracked[0])
	m.tracked = m.tracked[1:]
}

// dropIgnored removes each untracked path for which ignored is true at the same index.
func (m *merger) dropIgnored(ignored []bool) {
	kept := m.untracked[:0]
	for i, path := range m.untracked {
		if !ignored[i] {
			kept = append(kept, path)
		}
	}
	m.untracked = kept
}
