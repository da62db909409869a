package baseline

import (
	"bytes"
	"encoding/hex"
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/textfile"
)

// A baseline remembers a few lines of each file, so that it can tell the file's
// rename from an unrelated file that happens to have one of its findings.
const (
	sampleSize = 32
	// markSize is how many bytes stand for a line. In a file of 10,000 lines, one
	// line of the sample in 1,600 is then met by chance.
	markSize = 3
)

// A lineMark stands for a line, however it is spaced.
type lineMark [markSize]byte

// LineHashes returns a hash for each line of a text that is not blank.
func LineHashes(text []byte) []uint64 {
	var hashes []uint64
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSpace(line)) > 0 {
			hashes = append(hashes, textfile.HashUnspaced(line))
		}
	}
	return hashes
}

// markOf takes the low bytes of a hash, since the high ones decide which lines are in a sample.
func markOf(hash uint64) lineMark { return lineMark{byte(hash >> 16), byte(hash >> 8), byte(hash)} }

// sampleOf returns the lines of a text with the lowest hashes. That is a fair
// choice, and one that most edits leave as it is.
func sampleOf(text []byte) []lineMark {
	hashes := LineHashes(text)
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	var sample []lineMark
	for _, hash := range hashes[:min(len(hashes), sampleSize)] {
		sample = append(sample, markOf(hash))
	}
	return sample
}

func encodeSample(sample []lineMark) string {
	var raw []byte
	for _, mark := range sample {
		raw = append(raw, mark[:]...)
	}
	return hex.EncodeToString(raw)
}

func decodeSample(text string) (sample []lineMark, ok bool) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw)%markSize != 0 {
		return nil, false
	}
	for mark := range slices.Chunk(raw, markSize) {
		sample = append(sample, lineMark(mark))
	}
	return sample, true
}

// Sampled returns the baseline with a sample of each file that it has findings in.
// For a file that read has no text for, it takes the sample of an older baseline.
func (b Baseline) Sampled(read func(path string) []byte, older Baseline) Baseline {
	b.samples = map[string][]lineMark{}
	for _, f := range b.files(func(string) bool { return true }) {
		sample := sampleOf(read(f.path))
		if len(sample) == 0 {
			sample = older.samples[f.path]
		}
		if len(sample) > 0 {
			b.samples[f.path] = sample
		}
	}
	return b
}

// LikelyRenames is [Baseline.Renames] for a baseline that was read from its file.
// A new file succeeds a deleted one only if it has kept half of its lines. Where the
// baseline has no sample, as in version 1, shared findings are all there is to go by.
func (b Baseline) LikelyRenames(now Baseline, isRemoved func(string) bool, read func(string) []byte) map[string]string {
	// Reading files is the costly part, so first see whether there is any call for it.
	renames := b.Renames(now, isRemoved, nil)
	if len(renames) == 0 || len(b.samples) == 0 {
		return renames
	}
	removed := indexSamples(b.samples, isRemoved)
	keepsHalfOfOne := func(path string) bool { return !b.hasFile(path) && removed.hasHalfIn(read(path)) }
	sampled := b.Filter(func(path, _ string, _ bool) bool { return b.samples[path] != nil })
	likely := sampled.Renames(now, isRemoved, keepsHalfOfOne)

	taken := map[string]bool{}
	for _, to := range likely {
		taken[to] = true
	}
	unsampled := b.Filter(func(path, _ string, _ bool) bool { return b.samples[path] == nil })
	renames = map[string]string{}
	maps.Copy(renames, likely)
	isFree := func(path string) bool { return !b.hasFile(path) && !taken[path] }
	maps.Copy(renames, unsampled.Renames(now, isRemoved, isFree))
	return renames
}

// A sampleIndex lists samples under their rarer lines: under just so many that a text with
// half of a sample has one of them. Under a line that every file has, such as one of a
// licence, a list of them all would be searched for each file, which takes quadratic time.
type sampleIndex map[lineMark][][]lineMark

func indexSamples(samples map[string][]lineMark, wanted func(path string) bool) sampleIndex {
	files := map[lineMark]int{} // how many have a line
	for _, sample := range samples {
		for _, mark := range sample {
			files[mark]++
		}
	}
	index := sampleIndex{}
	for path, sample := range samples {
		if !wanted(path) {
			continue
		}
		rarestFirst := slices.SortedFunc(slices.Values(sample), func(a, b lineMark) int { return files[a] - files[b] })
		for _, mark := range rarestFirst[:len(sample)/2+1] {
			index[mark] = append(index[mark], sample)
		}
	}
	return index
}

// hasHalfIn reports whether a text has half of the lines of some sample.
func (index sampleIndex) hasHalfIn(text []byte) bool {
	inText := map[lineMark]bool{}
	for _, hash := range LineHashes(text) {
		inText[markOf(hash)] = true
	}
	isHalfInText := func(sample []lineMark) bool { return HasHalf(inText, sample) }
	for mark := range inText {
		if slices.ContainsFunc(index[mark], isHalfInText) {
			return true
		}
	}
	return false
}

// HasHalf reports whether a set has half of a file's lines, as the same file under another name would.
func HasHalf[Line comparable](set map[Line]bool, lines []Line) bool {
	shared := 0
	for _, line := range lines {
		if set[line] {
			shared++
		}
	}
	return 2*shared >= len(lines)
}
