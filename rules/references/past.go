package references

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A past is the commits that may have removed something, the newest first.
// A change that is being checked is a past of one commit.
type past struct {
	rules.History
	commits []rules.Commit
	// cues is nil unless this is a change. A file that names what it removes holds one of them.
	cues []string

	lines map[earlierFile]map[uint64]bool // the answers of linesBefore
}

// A loss is what one commit took from one file.
type loss struct {
	old, new string // new is empty if the file was deleted
	names    string // the packed hashes of the names that are on its removed lines, and on no added one
}

func pastOf(tree rules.Tree) *past {
	return rules.Derive(tree.Memo(), func() *past {
		if tree.Changed() != nil {
			return pastOfChange(tree)
		}
		history := tree.History("references/losses", summarizeDiff)
		return &past{History: history, commits: history.Commits(), lines: map[earlierFile]map[uint64]bool{}}
	})
}

// summarizeDiff returns a packed loss, or "" if there is none.
func summarizeDiff(diff rules.FileDiff) string {
	var lost []hash
	if mayDeclare(diff.Old) && len(diff.Removed) > 0 {
		added := hashesIn(diff.Added)
		slices.Sort(added)
		lost = slices.DeleteFunc(hashesIn(diff.Removed), func(h hash) bool {
			_, stays := slices.BinarySearch(added, h)
			return stays
		})
	}
	if diff.Old == "" || (diff.Old == diff.New && len(lost) == 0) {
		return ""
	}
	return pack(diff.Old, diff.New, packHashes(lost))
}

func mayDeclare(file string) bool { return syntax.ByPath(file).IsCode() && !isForeign(file) }

// losses yields those of the commit at an index.
func (p *past) losses(commit int) iter.Seq[loss] {
	return func(yield func(loss) bool) {
		for summary := p.commits[commit].Summary; summary != ""; {
			if !yield(loss{old: unpack(&summary), new: unpack(&summary), names: unpack(&summary)}) {
				return
			}
		}
	}
}

// describe names the commit at an index in a message.
func (p *past) describe(commit int) string {
	if p.cues != nil {
		return "this change"
	}
	return "commit " + p.commits[commit].ID[:7]
}

// stoodBefore reports whether a mention's line was in its file, word for word, before a commit. Whoever
// edited a line since has probably seen that it is right. If the file is newer than that, the line
// may have come with the code from the file that had the name or the path.
func (p *past) stoodBefore(commit int, m mention, source string) bool {
	file := m.file
	start, end := file.LineBounds(m.start)
	wanted := textfile.HashUnspaced(bytes.TrimSpace(file.Text[start:end]))
	question := fmt.Sprint("line ", p.commits[commit].ID, wanted, " ", file.Path, " ", source)
	answer := p.Remember(question, func() string {
		return strconv.FormatBool(p.linesBefore(earlierFile{commit: commit, path: file.Path, source: source})[wanted])
	})
	return answer == "true"
}

// An earlierFile is one of today's as it was before a commit, or else the source that [past.stoodBefore] tells of.
type earlierFile struct {
	commit       int
	path, source string
}

// linesBefore reads a file once, however many mentions it has.
func (p *past) linesBefore(file earlierFile) map[uint64]bool {
	parent := p.commits[file.commit].Parent
	own := earlierFile{commit: file.commit, path: file.path}
	if _, ok := p.lines[own]; !ok {
		p.lines[own] = lineSet(textOf(p.Read(parent, p.pathBefore(file.commit, file.path))))
	}
	if len(p.lines[own]) > 0 {
		return p.lines[own]
	}
	if _, ok := p.lines[file]; !ok {
		p.lines[file] = lineSet(textOf(p.Read(parent, file.source)))
	}
	return p.lines[file]
}

// pathBefore returns the path that one of today's files had before a commit.
func (p *past) pathBefore(commit int, file string) string {
	for later := range commit + 1 {
		for lost := range p.losses(later) {
			if lost.new == file {
				file = lost.old
				break
			}
		}
	}
	return file
}
