package baseline

import (
	"cmp"
	"path"
	"slices"

	"github.com/zeebo/xxh3"
)

// Renames finds which files of the baseline now go by another name, and maps
// each old path to the new one.
//
// A file that isRemoved has at most one successor: the candidate that shares most
// findings with it. The candidates are the files of now that the baseline does
// not have and that mayBeNew accepts; a nil mayBeNew accepts every file. So a
// copy of a file inherits nothing.
//
// It asks nothing of git, and so gives the same answer in a shallow clone.
func (b Baseline) Renames(now Baseline, isRemoved, mayBeNew func(path string) bool) map[string]string {
	added := now.files(func(path string) bool {
		return !b.hasFile(path) && (mayBeNew == nil || mayBeNew(path))
	})
	if len(added) == 0 {
		return nil
	}
	p := newPairing(added)
	for _, old := range b.files(func(string) bool { return true }) {
		// isRemoved comes second, since it may have to look at the disk.
		if p.sharesAnyFinding(old) && isRemoved(old.path) {
			p.removed = append(p.removed, old)
		}
	}

	// The surest evidence goes first: the same findings under the same base name,
	// then the same findings, and last only some findings in common.
	p.pairEqual(func(f *file) uint64 { return f.digest() ^ xxh3.HashString(path.Base(f.path)) })
	p.pairEqual((*file).digest)
	p.pairSimilar()
	return p.renames
}

// A file is the entries of one path that are about its content.
type file struct {
	path     string
	entries  []entry
	findings int
	paired   bool // its old or its new name has been found
}

// files returns, in order, the paths that have entries about their content and that keep accepts.
func (b Baseline) files(keep func(path string) bool) []*file {
	aboutPath := func(e entry) bool { return e.aboutPath }
	var files []*file
	for start := 0; start < len(b.entries); {
		filePath := b.entries[start].path
		end := start + 1
		for end < len(b.entries) && b.entries[end].path == filePath {
			end++
		}
		entries := b.entries[start:end]
		start = end

		if slices.ContainsFunc(entries, aboutPath) {
			entries = slices.DeleteFunc(slices.Clone(entries), aboutPath)
		}
		if len(entries) > 0 && keep(filePath) {
			findings := Baseline{entries: entries}.Count()
			files = append(files, &file{path: filePath, entries: entries, findings: findings})
		}
	}
	return files
}

// hasFile reports whether the baseline has an entry about the content of the file at path.
func (b Baseline) hasFile(path string) bool {
	for _, e := range b.entries[b.search(identity{path: path}):] {
		if e.path != path {
			break
		}
		if !e.aboutPath {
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

// A pairing matches removed files with added ones, each at most once.
type pairing struct {
	removed, added []*file
	occurrences    map[signature][]occurrence // in the added files
	renames        map[string]string
}

// An occurrence says how many findings of one signature an added file has.
type occurrence struct {
	file  *file
	count int
}

func newPairing(added []*file) *pairing {
	p := &pairing{added: added, occurrences: map[signature][]occurrence{}, renames: map[string]string{}}
	for _, f := range added {
		for _, e := range f.entries {
			p.occurrences[e.signature] = append(p.occurrences[e.signature], occurrence{file: f, count: e.count})
		}
	}
	return p
}

// sharesAnyFinding reports whether some added file has a finding that old has.
func (p *pairing) sharesAnyFinding(old *file) bool {
	return slices.ContainsFunc(old.entries, func(e entry) bool { return p.occurrences[e.signature] != nil })
}

func (p *pairing) pair(old, successor *file) {
	old.paired = true
	successor.paired = true
	p.renames[old.path] = successor.path
}

// pairEqual pairs, in the order of their paths, the files for which keyOf gives the same value.
func (p *pairing) pairEqual(keyOf func(*file) uint64) {
	waiting := map[uint64][]*file{}
	for _, old := range p.removed {
		if !old.paired {
			key := keyOf(old)
			waiting[key] = append(waiting[key], old)
		}
	}
	for _, candidate := range p.added {
		key := keyOf(candidate)
		if !candidate.paired && len(waiting[key]) > 0 {
			p.pair(waiting[key][0], candidate)
			waiting[key] = waiting[key][1:]
		}
	}
}

// pairSimilar gives each removed file that is still unpaired the added file that is most like it.
func (p *pairing) pairSimilar() {
	// The largest choose first, so that one common line does not take another file's successor.
	slices.SortStableFunc(p.removed, func(a, b *file) int { return b.findings - a.findings })
	for _, old := range p.removed {
		if old.paired {
			continue
		}
		successor := p.mostSimilar(old)
		if successor != nil {
			p.pair(old, successor)
		}
	}
}

// mostSimilar returns the unpaired added file that shares most findings with old, or nil.
// A tie goes to a file with the same base name, and then to the first path.
func (p *pairing) mostSimilar(old *file) *file {
	shared := map[*file]int{}
	for _, e := range old.entries {
		for _, other := range p.firstUnpaired(e.signature) {
			shared[other.file] += min(other.count, e.count)
		}
	}
	keepsName := func(candidate *file) bool { return path.Base(candidate.path) == path.Base(old.path) }
	isBetter := func(a, b *file) bool {
		order := cmp.Or(
			shared[a]-shared[b],
			compareBools(keepsName(a), keepsName(b)),
			cmp.Compare(b.path, a.path),
		)
		return order > 0
	}
	var best *file
	for candidate := range shared {
		if best == nil || isBetter(candidate, best) {
			best = candidate
		}
	}
	return best
}

// firstUnpaired returns the first few occurrences of a signature in files that are still unpaired.
//
// A line such as a licence header may be in every file, and weighing them all for
// each removed file would take quadratic time. For the same reason, the paired
// files that it passes are dropped from the list, so that no later call sees them.
func (p *pairing) firstUnpaired(s signature) []occurrence {
	const limit = 32
	list := p.occurrences[s]
	var unpaired []occurrence
	passed := 0
	for passed < len(list) && len(unpaired) < limit {
		if !list[passed].file.paired {
			unpaired = append(unpaired, list[passed])
		}
		passed++
	}
	dropped := passed - len(unpaired)
	copy(list[dropped:], unpaired)
	p.occurrences[s] = list[dropped:]
	return unpaired
}

// Rename returns the baseline with files under their new paths. Findings about
// a name or a place stay where they were.
func (b Baseline) Rename(renames map[string]string) Baseline {
	if len(renames) == 0 {
		return b
	}
	entries := slices.Clone(b.entries)
	for i, e := range entries {
		if to, ok := renames[e.path]; ok && !e.aboutPath {
			entries[i].path = to
		}
	}
	return collect(entries, sum)
}
