// Package history takes one pass over the first-parent line of HEAD, and keeps a summary of
// each commit in the cache. It does not know what a summary says: its caller makes them.
//
// It never fetches. What a shallow, partial or damaged clone lacks is left out, and named in a gap.
package history

import (
	"context"
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// MostCommits is how far back a history goes, as docs/references.md states.
const MostCommits = 10_000

// Progress counts the commits that are not in the cache, while they are read.
type Progress struct{ Done, Total atomic.Int64 }

// A Request says which history to read.
type Request struct {
	Repo      git.Repo
	Folder    string // the root, from the top of the repository
	Summarize func(rules.FileDiff) string
	Shelf     *cache.Shelf // may be nil
	Progress  *Progress
}

// A History implements [rules.History]. It must be closed.
type History struct {
	Request
	// Gaps say what is missing from it, a sentence each.
	Gaps []string

	commits []rules.Commit
	objects *git.Objects
	// unread counts the files that could not be read. A later fetch may bring them.
	unread int
}

// Read returns the history of HEAD.
func Read(ctx context.Context, request Request) (*History, error) {
	request.Repo.Offline = true
	h := &History{Request: request, objects: request.Repo.Objects()}
	head, shallow := h.Repo.Head()
	unknown, err := h.list(head, shallow)
	if err != nil {
		return nil, err
	}
	if shallow {
		h.Gaps = append(h.Gaps, "this clone is shallow, so what earlier commits removed is not known; "+
			"run `git fetch --unshallow` (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)")
	}
	h.summarize(ctx, unknown)
	return h, ctx.Err()
}

// list finds the commits, and returns the indexes of those that the cache does not have.
// The cache has each one's parent, so git is asked only about the others.
func (h *History) list(head string, shallow bool) (unknown []int, err error) {
	var ahead []git.Step
	batch := 16 // Mostly just a few commits are new.
	for id := head; id != ""; {
		if len(h.commits) == MostCommits {
			h.Gaps = append(h.Gaps, fmt.Sprintf("only the latest %d commits were read, which is the limit", MostCommits))
			break
		}
		note, known := h.Shelf.Get(id)
		commit := rules.Commit{ID: id}
		commit.Parent, commit.Summary, _ = strings.Cut(note, " ")
		if !known && (len(ahead) == 0 || ahead[0].ID != id) {
			ahead, err = h.Repo.Steps(id, batch)
			if err != nil || len(ahead) == 0 {
				return nil, err
			}
			batch = MostCommits
		}
		if !known {
			commit.Parent = ahead[0].Parent
		}
		switch {
		case known:
		case commit.Parent != "":
			unknown = append(unknown, len(h.commits))
		case !shallow: // The first commit of a shallow clone gains a parent when more is fetched.
			h.Shelf.Put(id, "")
		}
		ahead = ahead[min(1, len(ahead)):]
		h.commits = append(h.commits, commit)
		id = commit.Parent
	}
	return unknown, nil
}

// summarize fills in the summaries of some commits, with a git process for each processor.
func (h *History) summarize(ctx context.Context, indexes []int) {
	if len(indexes) == 0 {
		return
	}
	h.Progress.Total.Add(int64(len(indexes)))
	p := &pass{History: h, partial: h.Repo.Partial()}
	// Neighbouring commits share the objects that git has unpacked, so a process gets a long run.
	const commitsPerProcess, mostProcesses = 256, 8
	var taken atomic.Int64
	var running sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostProcesses) {
		running.Go(func() {
			for {
				end := int(taken.Add(commitsPerProcess))
				start := end - commitsPerProcess
				if start >= len(indexes) {
					return
				}
				p.readAll(ctx, indexes[start:min(end, len(indexes))])
			}
		})
	}
	running.Wait()

	if p.partial {
		h.Gaps = append(h.Gaps, "this clone is partial and nothing is fetched, so of earlier commits "+
			"at most the paths are known; clone it without --filter")
	} else if p.lacking.Load() > 0 {
		h.Gaps = append(h.Gaps, fmt.Sprintf("git lacks objects for %d of the commits, so of those "+
			"at most the paths are known; `git fsck` names the objects", p.lacking.Load()))
	}
}

// A pass reads the commits that the cache does not have.
type pass struct {
	*History
	partial bool
	lacking atomic.Int64 // how many commits could not be read with their content
}

// readAll goes on past a commit that git cannot show.
func (p *pass) readAll(ctx context.Context, indexes []int) {
	if p.partial {
		p.read(ctx, indexes, true)
		return
	}
	for len(indexes) > 0 && ctx.Err() == nil {
		indexes = indexes[p.read(ctx, indexes, false):]
		if len(indexes) == 0 {
			return
		}
		// git may have failed at this commit or at the start of the next, so it is tried alone.
		suspect := indexes[:1]
		if p.read(ctx, suspect, false) == 0 {
			p.lacking.Add(1)
			p.read(ctx, suspect, true)
		}
		indexes = indexes[1:]
	}
}

// read summarizes commits until git fails, and returns how many are done. Only whole summaries are cached.
func (p *pass) read(ctx context.Context, indexes []int, pathsOnly bool) int {
	summaries := make([]strings.Builder, len(indexes))
	counted := 0
	request := git.DiffRequest{Folder: p.Folder, PathsOnly: pathsOnly, Visit: func(step int, diff git.FileDiff) {
		summaries[step].WriteString(p.Summarize(rules.FileDiff(diff)))
		p.Progress.Done.Add(int64(step - counted))
		counted = step
	}}
	for _, i := range indexes {
		request.Steps = append(request.Steps, git.Step{ID: p.commits[i].ID, Parent: p.commits[i].Parent})
	}
	done, _ := p.Repo.Diffs(ctx, request) // The count says as much as the error.
	p.Progress.Done.Add(int64(done - counted))
	for step, i := range indexes[:done] {
		commit := &p.commits[i]
		commit.Summary = summaries[step].String()
		if !pathsOnly {
			p.Shelf.Put(commit.ID, commit.Parent+" "+commit.Summary)
		}
	}
	return done
}

// Commits implements [rules.History].
func (h *History) Commits() []rules.Commit { return h.commits }

// Read implements [rules.History].
func (h *History) Read(commit, file string) *rules.File {
	if strings.ContainsAny(file, "\r\n") { // git takes one name a line.
		return nil
	}
	limit := textfile.MarkdownLimit.Bytes
	object, err := h.objects.Read(commit+":"+path.Join(h.Folder, file), limit)
	if err != nil && !h.isAbsent(commit, file) {
		h.unread++
	}
	text := textfile.Decode(object.Data)
	if err != nil || object.Size > limit || textfile.Binary(text) {
		return nil
	}
	return &rules.File{Path: file, Text: text}
}

// isAbsent tells a file that a commit does not have from one whose content the clone lacks.
func (h *History) isAbsent(commit, file string) bool {
	entry, err := h.Repo.Output("ls-tree", commit, "--", ":(literal)"+path.Join(h.Folder, file))
	return err == nil && entry == ""
}

// Remember implements [rules.History].
func (h *History) Remember(question string, compute func() string) string {
	key := "?" + question // No id of a commit starts so.
	answer, known := h.Shelf.Get(key)
	if known {
		return answer
	}
	unread := h.unread
	answer = compute()
	if h.unread == unread {
		h.Shelf.Put(key, answer)
	}
	return answer
}

// Close ends git's processes, and saves the cache.
func (h *History) Close() {
	h.objects.Close()
	h.Shelf.Save()
}
