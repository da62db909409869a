package check

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// markInherited notes, in each job, the findings that a parent tree has too. It
// takes all jobs at once, since a file may move from one root to another.
func (r *run) markInherited() error {
	if r.Parents == nil {
		return nil
	}
	var findings []rules.Finding
	for _, j := range r.jobs {
		findings = append(findings, j.result.Findings...)
	}
	if len(findings) == 0 {
		return nil
	}
	parents, err := r.Parents()
	if err != nil {
		return err
	}
	var inherited []bool
	for _, parent := range parents {
		held, err := r.heldBy(parent, findings, inherited)
		if err != nil {
			return err
		}
		for i := range inherited {
			held[i] = held[i] || inherited[i]
		}
		inherited = held
	}
	for _, j := range r.jobs {
		j.inherited, inherited = inherited[:len(j.result.Findings)], inherited[len(j.result.Findings):]
	}
	return nil
}

// heldBy reports, for each finding, whether a parent has it under this run's
// configs. Of several copies, those that another parent holds are taken first.
func (r *run) heldBy(parent tree.Parent, findings []rules.Finding, byOthers []bool) ([]bool, error) {
	// A file may have been renamed from anywhere, so the whole change is looked at.
	whole := Request{
		Tree: parent.Tree, Roots: r.Roots, Paths: append(slices.Clip(r.Paths), "."), Only: r.Only, NoBaseline: true, Progress: r.Progress,
		Changed: tree.Merge(r.Changed, slices.DeleteFunc(slices.Clone(parent.Paths), func(path string) bool { return isFile(r.Tree.Kind(path)) })),
	}
	before, err := Run(r.narrowed(whole, findings))
	if err != nil {
		return nil, err
	}
	known := baseline.Of(before.Findings)
	isNew := func(path string) bool { return !isFile(parent.Tree.Kind(path)) }
	renames := known.Renames(baseline.Of(findings), r.gone, isNew)
	if len(renames) > 0 && !r.covers(".") {
		// A file outside the run may be the renamed one, and this one its copy.
		whole.Tree = r.Tree
		after, err := Run(whole)
		if err != nil {
			return nil, err
		}
		renames = known.Renames(baseline.Of(after.Findings), r.gone, isNew)
	}
	r.dropUnlike(parent.Tree, renames)
	known = known.Rename(renames)
	held := known.Match(findings, false, byOthers)
	if byOthers == nil {
		held = known.Match(findings, false, r.onOldLines(parent.Tree, renames, findings, held))
	}
	return held, nil
}

// dropUnlike takes out the renames whose two files share findings and little
// else: one file was deleted, and another written. Each is held against all the
// files of the other side, since those with equal findings pair up by chance.
func (r *run) dropUnlike(parent tree.Source, renames map[string]string) {
	before, after := map[string][]uint64{}, map[string][]uint64{}
	allBefore, allAfter := map[uint64]bool{}, map[uint64]bool{}
	read := func(source tree.Source, path string, all map[uint64]bool) (hashes []uint64) {
		for line := range strings.Lines(bareLines(source, path)) {
			if line != "\n" {
				hash := xxh3.HashString(line)
				hashes, all[hash] = append(hashes, hash), true
			}
		}
		return hashes
	}
	for from, to := range renames {
		before[from], after[to] = read(parent, from, allBefore), read(r.Tree, to, allAfter)
	}
	halfIn := func(lines []uint64, all map[uint64]bool) bool {
		n := len(lines)
		return 2*len(slices.DeleteFunc(lines, func(hash uint64) bool { return !all[hash] })) >= n
	}
	maps.DeleteFunc(renames, func(from, to string) bool { return !halfIn(before[from], allAfter) && !halfIn(after[to], allBefore) })
}

// narrowed spares a parent the search of files that are now clean: what they had cannot matter.
func (r *run) narrowed(parent Request, findings []rules.Finding) Request {
	flagged := map[string]bool{}
	for i := range findings {
		flagged[findings[i].Path] = true
	}
	parent.settled = func(path string) bool { return !flagged[path] && isFile(r.Tree.Kind(path)) }
	return parent
}

// onOldLines marks the findings that are not on an added line. Of equal lines,
// the one to report is the one that the change added, wherever it stands. Only
// a file with both held and other findings can pose that question.
func (r *run) onOldLines(parent tree.Source, renames map[string]string, findings []rules.Finding, held []bool) []bool {
	oldPaths := map[string]string{}
	for from, to := range renames {
		oldPaths[to] = from
	}
	old := slices.Clone(held)
	for start, end := 0, 0; start < len(findings); start = end {
		path := findings[start].Path
		for end < len(findings) && findings[end].Path == path {
			end++
		}
		if !slices.Contains(held[start:end], true) || !slices.Contains(held[start:end], false) {
			continue
		}
		added := addedLines(bareLines(parent, cmp.Or(oldPaths[path], path)), bareLines(r.Tree, path))
		for i := start; i < end; i++ {
			old[i] = !added[findings[i].Start.Line]
		}
	}
	return old
}

// bareLines returns a file's text without the space around its lines, or "" if it cannot be read.
func bareLines(source tree.Source, path string) string {
	raw, _ := tree.ReadFile(source, path, textfile.TextLimit)
	var bare strings.Builder
	for line := range bytes.Lines(textfile.Decode(raw)) {
		bare.Write(bytes.TrimSpace(line))
		bare.WriteByte('\n')
	}
	return bare.String()
}

// addedLines returns the numbers of the lines that after has and before has not.
func addedLines(before, after string) map[int]bool {
	added, line, done := map[int]bool{}, 1, 0
	for _, edit := range udiff.Lines(before, after) {
		line += strings.Count(before[done:edit.Start], "\n")
		for range strings.Count(edit.New, "\n") {
			added[line] = true
			line++
		}
		done = edit.End
	}
	return added
}
