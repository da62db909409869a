package references

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A change is the history of one commit that has not been made yet. Its trees go by these ids.
type change map[string]rules.Tree

const beforeID, afterID = "before", "after"

func (c change) Commits() []rules.Commit { return nil }

func (c change) Read(commit, path string) *rules.File { return c[commit].Read(path) }

func (c change) Remember(_ string, compute func() string) string { return compute() }

// pastOfChange returns a past with no commit if the change removes nothing, which spares all further work.
func pastOfChange(tree rules.Tree) *past {
	p := &past{cues: []string{}, lines: map[earlierFile]map[uint64]bool{}}
	if len(tree.Before()) == 0 {
		return p
	}
	before := tree.Before()[0]
	changed := ownChanges(tree)
	deleted := deletedBy(tree)
	moves := movesOf(tree, deleted)
	var summary strings.Builder
	for _, file := range changed {
		diff := rules.FileDiff{Old: file, New: file}
		_, isDeleted := slices.BinarySearch(deleted, file)
		if isDeleted {
			diff.New = moves[file]
			p.cues = append(p.cues, vanishedNames(tree, file)...)
		}
		if mayDeclare(file) && before.Read(file) != nil {
			old := before.Read(file)
			now := tree.Read(diff.New)
			diff.Removed = linesNotIn(textOf(now), old.Text)
			p.cues = append(p.cues, lostDeclarations(diff.Removed, old, now)...)
		}
		summary.WriteString(summarizeDiff(diff))
	}
	if len(p.cues) > 0 {
		slices.Sort(p.cues)
		p.cues = slices.Compact(p.cues)
		p.History = change{beforeID: before, afterID: tree}
		p.commits = []rules.Commit{{ID: afterID, Parent: beforeID, Summary: summary.String()}}
	}
	return p
}

// ownChanges returns the changed paths, but for those that a merge takes as they are from another branch.
func ownChanges(tree rules.Tree) []string {
	changed := tree.Changed()
	for _, merged := range tree.Before()[1:] {
		differs := merged.Changed()
		changed = slices.DeleteFunc(changed, func(file string) bool {
			_, found := slices.BinarySearch(differs, file)
			return !found
		})
	}
	return changed
}

// deletedBy returns the sorted files that a change deletes or moves away.
func deletedBy(tree rules.Tree) []string {
	return slices.DeleteFunc(ownChanges(tree), func(file string) bool {
		return tree.Has(file) || !tree.Before()[0].Has(file)
	})
}

// vanishedNames returns the name of a deleted file, and those of the folders that went with it.
func vanishedNames(tree rules.Tree, file string) []string {
	names := []string{path.Base(file)}
	for folder := path.Dir(file); folder != "." && len(tree.Under(folder)) == 0; folder = path.Dir(folder) {
		names = append(names, path.Base(folder))
	}
	return names
}

// linesNotIn returns the lines of a text that another lacks.
func linesNotIn(other, text []byte) []byte {
	text = withoutSharedEnds(text, other)
	lacking := lineSet(text)
	for line := range bytes.Lines(other) {
		if len(lacking) == 0 {
			return nil
		}
		delete(lacking, textfile.HashUnspaced(bytes.TrimSpace(line)))
	}
	var lines []byte
	for line := range bytes.Lines(text) {
		if lacking[textfile.HashUnspaced(bytes.TrimSpace(line))] {
			lines = append(lines, line...)
		}
	}
	return lines
}

// withoutSharedEnds leaves out the lines with which two texts both start, and those with which they both end.
func withoutSharedEnds(text, other []byte) []byte {
	size := min(len(text), len(other))
	start := 0
	for start < size && text[start] == other[start] {
		start++
	}
	start = bytes.LastIndexByte(text[:start], '\n') + 1
	shared := 0
	for shared < size-start && text[len(text)-1-shared] == other[len(other)-1-shared] {
		shared++
	}
	_, lastLines, _ := bytes.Cut(text[len(text)-shared:], []byte("\n"))
	return text[start : len(text)-len(lastLines)]
}

func lineSet(text []byte) map[uint64]bool {
	lines := map[uint64]bool{}
	for line := range bytes.Lines(text) {
		lines[textfile.HashUnspaced(bytes.TrimSpace(line))] = true
	}
	return lines
}

func textOf(file *rules.File) []byte {
	if file == nil {
		return nil
	}
	return file.Text
}

// lostDeclarations returns the names on some removed lines that a file declared, and has in its code no more.
func lostDeclarations(removed []byte, old, now *rules.File) []string {
	var lost []string
	seen := map[string]bool{}
	for start, end := range compoundNames(removed) {
		name := string(removed[start:end])
		if seen[name] || hasIdentifier(now, name) {
			continue
		}
		seen[name] = true
		if _, ok := syntax.Declaration(old, name); ok {
			lost = append(lost, name)
		}
	}
	return lost
}

func hasIdentifier(file *rules.File, name string) bool {
	if file == nil {
		return false
	}
	_, ok := syntax.FirstIdentifier(file, name)
	return ok
}

// movesOf pairs deleted files with added ones that share half of their lines, as git would.
func movesOf(tree rules.Tree, deleted []string) map[string]string {
	if len(deleted) == 0 {
		return nil
	}
	before := tree.Before()[0]
	// A line that many files have says nothing, and would make the work grow with their square.
	const mostHolders = 8
	holders := map[uint64][]string{}
	sizes := map[string]int{}
	for _, file := range tree.Changed() {
		if before.Has(file) {
			continue
		}
		for line := range lineSet(textOf(tree.Read(file))) {
			holders[line] = append(holders[line], file)
			sizes[file]++
		}
	}
	moves := map[string]string{}
	for _, file := range deleted {
		lines := lineSet(textOf(before.Read(file)))
		shared := map[string]int{}
		for line := range lines {
			if len(holders[line]) > mostHolders {
				continue
			}
			for _, holder := range holders[line] {
				shared[holder]++
			}
		}
		likest, count := soleBest(shared)
		if 2*count >= max(len(lines), sizes[likest]) {
			moves[file] = likest
		}
	}
	return moves
}

// soleBest returns the key with the highest score, or nothing if two share that.
func soleBest(scores map[string]int) (best string, score int) {
	for key, own := range scores {
		if own > score {
			best = key
			score = own
		} else if own == score {
			best = ""
		}
	}
	return best, score
}
