package baseline

import (
	"cmp"
	"path"
	"slices"

	"github.com/zeebo/xxh3"
)

// A file is the entries of one path that are about its content.
type file struct {
	path    string
	entries []entry
	size    int  // how many findings
	paired  bool // with its old or its new name
}

// files returns the paths that have such entries and that keep accepts, in order.
func (b Baseline) files(keep func(path string) bool) []*file {
	var files []*file
	for rest := b.entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].path == rest[0].path {
			n++
		}
		entries := rest[:n]
		rest = rest[n:]
		if isPlace := func(e entry) bool { return e.place }; slices.ContainsFunc(entries, isPlace) {
			entries = slices.DeleteFunc(slices.Clone(entries), isPlace)
		}
		if len(entries) > 0 && keep(entries[0].path) {
			files = append(files, &file{path: entries[0].path, entries: entries, size: Baseline{entries}.Count()})
		}
	}
	return files
}

// Renames finds which files of the baseline now go by another name, and maps
// each old path to the new one. A file that is gone has at most one successor:
// of the files in now that the baseline does not know and that may be new, the
// one that shares most findings with it. So a copy of a file inherits nothing.
// A nil mayBeNew accepts every file.
//
// It asks nothing of git, and so gives the same answer in a shallow clone.
func (b Baseline) Renames(now Baseline, gone, mayBeNew func(path string) bool) map[string]string {
	heirs := now.files(func(path string) bool { return !b.knows(path) && (mayBeNew == nil || mayBeNew(path)) })
	if len(heirs) == 0 {
		return nil
	}
	holders := map[mark][]holder{}
	for _, heir := range heirs {
		for _, e := range heir.entries {
			holders[e.mark] = append(holders[e.mark], holder{heir, e.count})
		}
	}
	olds := slices.DeleteFunc(b.files(func(string) bool { return true }), func(old *file) bool {
		return !slices.ContainsFunc(old.entries, func(e entry) bool { return holders[e.mark] != nil }) || !gone(old.path)
	})
	renames := map[string]string{}
	pair := func(old, heir *file) {
		if heir != nil {
			old.paired, heir.paired, renames[old.path] = true, true, heir.path
		}
	}
	pairEqual(olds, heirs, func(f *file) uint64 { return f.digest() ^ xxh3.HashString(path.Base(f.path)) }, pair)
	pairEqual(olds, heirs, (*file).digest, pair)
	// The largest choose first, so that one common line does not take another file's successor.
	slices.SortStableFunc(olds, func(a, b *file) int { return b.size - a.size })
	for _, old := range olds {
		if !old.paired {
			pair(old, old.closest(holders))
		}
	}
	return renames
}

// knows reports whether the baseline has an entry about a file's content.
func (b Baseline) knows(path string) bool {
	for at := b.search(identity{path: path}); at < len(b.entries) && b.entries[at].path == path; at++ {
		if !b.entries[at].place {
			return true
		}
	}
	return false
}

// digest is the same for files with the same findings.
func (f *file) digest() uint64 {
	var digest uint64
	for _, e := range f.entries {
		digest += xxh3.HashStringSeed(e.rule, e.hash) * uint64(e.count)
	}
	return digest
}

// pairEqual pairs, in order, the files that have the same key.
func pairEqual(olds, heirs []*file, key func(*file) uint64, pair func(old, heir *file)) {
	waiting := map[uint64][]*file{}
	for _, old := range olds {
		if !old.paired {
			k := key(old)
			waiting[k] = append(waiting[k], old)
		}
	}
	for _, heir := range heirs {
		if k := key(heir); !heir.paired && len(waiting[k]) > 0 {
			pair(waiting[k][0], heir)
			waiting[k] = waiting[k][1:]
		}
	}
}

// A holder is a file with some findings of one mark.
type holder struct {
	*file
	count int
}

// closest returns the unpaired file that shares most findings with f, if any does.
func (f *file) closest(holders map[mark][]holder) *file {
	// Weighing every file that has a common line would be quadratic.
	const most = 32
	shared := map[*file]int{}
	for _, e := range f.entries {
		rest, free := holders[e.mark], []holder(nil)
		for ; len(rest) > 0 && len(free) < most; rest = rest[1:] {
			if h := rest[0]; !h.paired {
				free = append(free, h)
				shared[h.file] += min(h.count, e.count)
			}
		}
		all := holders[e.mark]
		holders[e.mark] = all[len(all)-len(rest)-len(free):]
		copy(holders[e.mark], free)
	}
	score := func(heir *file) int {
		if path.Base(heir.path) == path.Base(f.path) {
			return 2*shared[heir] + 1
		}
		return 2 * shared[heir]
	}
	var best *file
	for heir := range shared {
		if best == nil || cmp.Or(score(heir)-score(best), cmp.Compare(best.path, heir.path)) > 0 {
			best = heir
		}
	}
	return best
}

// Rename returns the baseline with files under their new paths. Findings about
// a name or a place stay where they were.
func (b Baseline) Rename(renames map[string]string) Baseline {
	if len(renames) == 0 {
		return b
	}
	entries := slices.Clone(b.entries)
	for i, e := range entries {
		if to, ok := renames[e.path]; ok && !e.place {
			entries[i].path = to
		}
	}
	return collect(entries, sum)
}
