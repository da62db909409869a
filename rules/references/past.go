package references

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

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
		return &past{History: history, commits: history.Commits()}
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
	wanted := textfile.HashUnspaced(file.Text[start:end])
	question := fmt.Sprint("line ", p.commits[commit].ID, wanted, " ", file.Path, " ", source)
	answer := p.Remember(question, func() string {
		earlier := p.Read(p.commits[commit].Parent, p.pathBefore(commit, file.Path))
		if earlier == nil {
			earlier = p.Read(p.commits[commit].Parent, source)
		}
		for line := range bytes.Lines(textOf(earlier)) {
			if textfile.HashUnspaced(bytes.TrimRight(line, "\r\n")) == wanted {
				return "stood"
			}
		}
		return ""
	})
	return answer != ""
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
