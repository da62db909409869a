package tree

import "strings"

// A merger runs through a walk and the index, which are in the same order.
type merger struct {
	listing   *Listing
	tracked   []string // what is left of the index
	unmet     []string // in the index, and not in the walk
	untracked []string // in the walk, and not in the index: files and whole folders
}

func (m *merger) folder(f *folder) {
	if !f.note(m.listing) {
		m.tracked = m.tracked[len(Under(m.tracked, f.path())):]
		return
	}
	for _, e := range f.entries {
		name, inside := "", false
		for len(m.tracked) > 0 {
			if name, inside = strings.CutPrefix(m.tracked[0], f.prefix); !inside || name >= e.name {
				break
			}
			m.unmet, m.tracked, inside = append(m.unmet, m.tracked[0]), m.tracked[1:], false
		}
		switch {
		case e.sub == nil && inside && name == e.name:
			m.listing.add(m.tracked[0], e.kind)
			m.tracked = m.tracked[1:]
		case e.sub != nil && inside && strings.HasPrefix(name, e.name):
			m.folder(e.sub)
		case e.sub != nil && e.sub.passed:
			e.sub.note(m.listing)
		default:
			m.untracked = append(m.untracked, f.prefix+strings.TrimSuffix(e.name, "/"))
		}
	}
	for len(m.tracked) > 0 && strings.HasPrefix(m.tracked[0], f.prefix) {
		m.unmet, m.tracked = append(m.unmet, m.tracked[0]), m.tracked[1:]
	}
}

// drop forgets the untracked entries that are marked.
func (m *merger) drop(marked []bool) {
	kept := m.untracked[:0]
	for i, path := range m.untracked {
		if !marked[i] {
			kept = append(kept, path)
		}
	}
	m.untracked = kept
}
