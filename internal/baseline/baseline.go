// Package baseline says when two findings are the same, and hides those that
// were there before: in a baseline file, or in an earlier commit.
package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/rules"
)

// An identity is what stays the same about a finding when lines move. Findings
// of one rule on equal lines of one file are copies, and share an identity.
type identity struct {
	path string
	signature
}

// A signature is what stays the same about an identity when its file is renamed.
type signature struct {
	rule string
	hash uint64 // of the line; 0 for a finding that has none
	// spaced is set where the hash is version 1's, to which spacing matters. No
	// finding has such a signature; see [Baseline.Upgrade].
	spaced bool

	// aboutPath is set for a finding about a name or a location, such as a file
	// in the wrong folder. Such a finding does not follow its file to a new name.
	aboutPath bool
}

func identify(f *rules.Finding) identity {
	return identity{
		path:      cmp.Or(f.Place, f.Path),
		signature: signature{rule: f.Rule, hash: f.UnspacedHash, aboutPath: f.Place != ""},
	}
}

// An entry counts the findings of one identity.
type entry struct {
	identity
	typed bool // only a run with types finds them
	count int
}

// A Baseline is a set of accepted findings. The zero value is empty. A Baseline
// never changes, so goroutines may share one.
type Baseline struct {
	entries []entry // in the order of compare, no two equal
	// samples are by path. Only a baseline that is read from its file, or is to be written, has them.
	samples map[string][]lineMark
}

// Of returns the baseline of these findings.
func Of(findings []rules.Finding) Baseline {
	entries := make([]entry, len(findings))
	for i := range findings {
		entries[i] = entry{identity: identify(&findings[i]), count: 1}
	}
	return collect(entries, sum)
}

// Union returns what either baseline holds, with the greater count where both do.
func (b Baseline) Union(other Baseline) Baseline {
	return collect(slices.Concat(b.entries, other.entries), greater)
}

// AsTyped returns the same findings, marked as those that need types.
func (b Baseline) AsTyped() Baseline {
	entries := slices.Clone(b.entries)
	for i := range entries {
		entries[i].typed = true
	}
	return collect(entries, sum)
}

// Filter returns the findings that keep accepts.
func (b Baseline) Filter(keep func(path, rule string, typed bool) bool) Baseline {
	rejected := func(e entry) bool { return !keep(e.path, e.rule, e.typed) }
	return Baseline{entries: slices.DeleteFunc(slices.Clone(b.entries), rejected)}
}

// Relocate returns the baseline with every path passed through move.
func (b Baseline) Relocate(move func(path string) string) Baseline {
	entries := slices.Clone(b.entries)
	for i := range entries {
		entries[i].path = move(entries[i].path)
	}
	moved := collect(entries, sum)
	moved.samples = make(map[string][]lineMark, len(b.samples))
	for path, sample := range b.samples {
		moved.samples[move(path)] = sample
	}
	return moved
}

// Upgrade returns the baseline with today's hash in each entry of version 1 whose
// line one of the findings is on. The other such entries can match none of them.
func (b Baseline) Upgrade(findings []rules.Finding) Baseline {
	if !slices.ContainsFunc(b.entries, func(e entry) bool { return e.spaced }) {
		return b
	}
	unspaced := make(map[uint64]uint64, len(findings))
	for i := range findings {
		unspaced[findings[i].LineHash] = findings[i].UnspacedHash
	}
	entries := slices.Clone(b.entries)
	for i, e := range entries {
		if hash, ok := unspaced[e.hash]; ok && e.spaced {
			entries[i].hash = hash
			entries[i].spaced = false
		}
	}
	upgraded := collect(entries, sum)
	upgraded.samples = b.samples
	return upgraded
}

// Count returns how many findings the baseline holds.
func (b Baseline) Count() int {
	n := 0
	for _, e := range b.entries {
		n += e.count
	}
	return n
}

func sum(a, b int) int { return a + b }

func greater(a, b int) int { return max(a, b) }

// collect sorts entries in place, and merges the counts of equal ones.
func collect(entries []entry, merge func(a, b int) int) Baseline {
	slices.SortFunc(entries, compare)
	merged := entries[:0]
	for _, e := range entries {
		last := len(merged) - 1
		if last >= 0 && compare(merged[last], e) == 0 {
			merged[last].count = merge(merged[last].count, e.count)
		} else {
			merged = append(merged, e)
		}
	}
	return Baseline{entries: merged}
}

// compare orders entries by path first, so that those of one file stand together.
func compare(a, b entry) int {
	// Most pairs differ in their path, and cmp.Or would work out all its arguments.
	byPath := strings.Compare(a.path, b.path)
	if byPath != 0 {
		return byPath
	}
	return cmp.Or(
		strings.Compare(a.rule, b.rule),
		cmp.Compare(a.hash, b.hash),
		compareBools(a.spaced, b.spaced),
		compareBools(a.aboutPath, b.aboutPath),
		compareBools(a.typed, b.typed),
	)
}

// compareBools orders false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Fingerprints returns an id for each finding that no other has, and that stays
// when lines move. CI hosts store them, so they must not change between releases.
func Fingerprints(findings []rules.Finding) []string {
	fingerprints := make([]string, len(findings))
	copies := make(map[identity]int, len(findings))
	var text []byte
	for i := range findings {
		id := identify(&findings[i])
		id.hash = findings[i].LineHash
		text = fmt.Appendf(text[:0], "%s\x00%s\x00%x %t %d", id.rule, id.path, id.hash, id.aboutPath, copies[id])
		copies[id]++
		fingerprints[i] = fmt.Sprintf("%x", xxh3.Hash128(text).Bytes())
	}
	return fingerprints
}
