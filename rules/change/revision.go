package change

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// An action is what a change does to a file. A move deletes one file and adds another.
type action string

const (
	added   action = "added"
	edited  action = "edited"
	deleted action = "deleted"
)

// noLine stands for the whole file where the index of a line is expected.
const noLine = -1

// A version is what one tree has at a path.
type version struct {
	exists bool
	file   *rules.File // nil for a link, and for a file that cannot be read
}

func versionIn(root rules.Tree, path string) version {
	return version{exists: root.Has(path), file: root.Read(path)}
}

// equals is for a path that git lists as changed, so versions that cannot be read are taken
// to differ. Line ends do not count in text, since git and editors change them unasked.
func (v version) equals(other version) bool {
	if v.file == nil || other.file == nil {
		return !v.exists && !other.exists
	}
	if textfile.Binary(v.file.Text) {
		return bytes.Equal(v.file.Text, other.file.Text)
	}
	withLF := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(withLF(v.file.Text), withLF(other.file.Text))
}

// lines returns the text's lines without their ends, and without the empty ones that close it.
func (v version) lines() []string {
	if v.file == nil {
		return nil
	}
	var lines []string
	for line := range strings.Lines(string(v.file.Text)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return withoutEmptyEnd(lines)
}

func withoutEmptyEnd(lines []string) []string {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// A revision is what a change does to one file.
type revision struct {
	action
	path string
	now  version
	// before has the file's version in each parent that has it. There are several only in a merge.
	before []version
}

// revisionOf returns nil unless the file differs from that of every parent. What a merge
// takes from one side as it stands was judged when it was committed there.
func revisionOf(root rules.Tree, path string) *revision {
	parents := root.Before()
	if len(parents) == 0 {
		return nil
	}
	r := &revision{action: edited, path: path, now: versionIn(root, path)}
	for _, parent := range parents {
		if !tree.Contains(parent.Changed(), path) {
			return nil
		}
		old := versionIn(parent, path)
		if old.equals(r.now) {
			return nil
		}
		if old.exists {
			r.before = append(r.before, old)
		}
	}
	if !r.now.exists {
		r.action = deleted
	} else if len(r.before) == 0 {
		r.action = added
	}
	return r
}

// finding returns one at the line with that index, or else on the whole file.
func (r *revision) finding(line int, message string) rules.Finding {
	file := r.now.file
	if file == nil || line == noLine || textfile.Binary(file.Text) {
		return rules.OnFile(r.path, message)
	}
	offset := 0
	for text := range bytes.Lines(file.Text) {
		if line == 0 {
			start, end := file.LineBounds(offset)
			return file.At(start, end, message)
		}
		line--
		offset += len(text)
	}
	return rules.OnFile(r.path, message)
}

// changedLineThatMatches reports whether a line that matches came or went, and gives the
// index of one that came. A line that was only moved or indented anew has not changed.
func (r *revision) changedLineThatMatches(pattern *regexp.Regexp) (line int, changed bool) {
	count := func(lines []string) map[string]int {
		counts := map[string]int{}
		for _, text := range lines {
			if pattern.MatchString(text) {
				counts[strings.TrimSpace(text)]++
			}
		}
		return counts
	}
	var parents []map[string]int
	for _, old := range r.before {
		parents = append(parents, count(old.lines()))
	}
	lines := r.now.lines()
	seen := map[string]int{}
	for i, text := range lines {
		if !pattern.MatchString(text) {
			continue
		}
		text = strings.TrimSpace(text)
		seen[text]++
		if !slices.ContainsFunc(parents, func(had map[string]int) bool { return had[text] >= seen[text] }) {
			return i, true
		}
	}
	for _, had := range parents {
		for text := range had {
			if !slices.ContainsFunc(parents, func(had map[string]int) bool { return had[text] <= seen[text] }) {
				return noLine, true
			}
		}
	}
	return noLine, false
}
