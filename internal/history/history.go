// Package history takes one pass over the first-parent line of HEAD, and keeps a summary of
// each commit in the cache. It does not know what a summary says: its caller makes them.
//
// It never fetches. What a shallow, partial or damaged clone lacks is left out, and named in a gap.
package history

import (
	"context"
	"fmt"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/parallel"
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

	clone   git.Clone
	commits []rules.Commit
	// attributes is the file of [writeAttributes], while commits are read.
	attributes string
	// lacking counts the commits that git could not show with their content.
	lacking atomic.Int64
	objects *git.Objects
	// unread counts the files that could not be read. A later fetch may bring them.
	unread int
}

// Read returns the history of HEAD.
func Read(ctx context.Context, request Request) (*History, error) {
	request.Repo.Offline = true
	h := &History{Request: request, objects: request.Repo.Objects()}
	h.clone = h.Repo.Clone()
	unknown, err := h.list()
	if err != nil {
		return nil, err
	}
	h.summarize(ctx, unknown)
	h.noteGaps()
	return h, ctx.Err()
}

func (h *History) noteGaps() {
	if h.clone.Shallow {
		h.Gaps = append(h.Gaps, "this clone is shallow, so what earlier commits removed is not known; "+
			"run `git fetch --unshallow` (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)")
	}
	switch {
	case h.lacking.Load() == 0:
	case h.Repo.Partial():
		h.Gaps = append(h.Gaps, "this clone is partial and nothing is fetched, so of earlier commits "+
			"at most the paths are known; clone it without --filter")
	default:
		h.Gaps = append(h.Gaps, fmt.Sprintf("git lacks objects for %d of the commits, so of those "+
			"at most the paths are known; `git fsck` names the objects", h.lacking.Load()))
	}
}

// keyWhileLacking is the key of a note that holds only until more objects are fetched.
func (h *History) keyWhileLacking(key string) string {
	return key + " " + strconv.FormatInt(h.clone.Packed.UnixNano(), 10)
}

// list finds the commits, and returns the indexes of those that the cache does not have.
// The cache has each one's parent, so git is asked only about the others.
func (h *History) list() (unknown []int, err error) {
	var ahead []git.Step
	batch := 16 // Mostly just a few commits are new.
	for id := h.clone.Head; id != ""; {
		if len(h.commits) == MostCommits {
			gap := fmt.Sprintf("only the latest %d commits were read, which is the limit", MostCommits)
			h.Gaps = append(h.Gaps, gap)
			break
		}
		note, known := h.Shelf.Get(id)
		if !known {
			note, known = h.Shelf.Get(h.keyWhileLacking(id))
			if known {
				h.lacking.Add(1)
			}
		}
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
		case !h.clone.Shallow: // The first commit of a shallow clone gains a parent when more is fetched.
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
	partial := h.Repo.Partial()
	h.attributes = writeAttributes()
	defer os.Remove(h.attributes)
	// Neighbouring commits share the objects that git has unpacked, so a process gets a long run.
	const shortestRun, runsPerProcessor, mostProcesses = 256, 2, 8
	processes := min(runtime.GOMAXPROCS(0), mostProcesses)
	commitsPerProcess := max(shortestRun, len(indexes)/(processes*runsPerProcessor)+1)
	job := parallel.Job{Items: len(indexes), BatchSize: commitsPerProcess, MostWorkers: processes}
	job.Each(func(batch parallel.Batch) {
		if partial {
			h.readPaths(ctx, indexes[batch.Start:batch.End])
		} else {
			h.readAll(ctx, indexes[batch.Start:batch.End])
		}
	})
}

// writeAttributes returns a temporary file which tells git to show no lines of documents and data.
// That spares it unpacking them. Without the file, the pass is only slower.
func writeAttributes() string {
	const extensions = "md mdx rst adoc txt json jsonl yaml yml toml lock sum snap svg csv tsv po map png jpg gif pdf"
	file, err := os.CreateTemp("", "driftvet-attributes-")
	if err != nil {
		return ""
	}
	defer file.Close()
	for extension := range strings.FieldsSeq(extensions) {
		fmt.Fprintf(file, "*.%s -diff\n", extension)
	}
	return file.Name()
}

// readAll goes on past a commit that git cannot show.
func (h *History) readAll(ctx context.Context, indexes []int) {
	for len(indexes) > 0 && ctx.Err() == nil {
		indexes = indexes[h.read(ctx, indexes, false):]
		if len(indexes) == 0 {
			return
		}
		// git may have failed at this commit or at the start of the next, so it is tried alone.
		suspect := indexes[:1]
		if h.read(ctx, suspect, false) == 0 {
			h.readPaths(ctx, suspect)
		}
		indexes = indexes[1:]
	}
}

func (h *History) readPaths(ctx context.Context, indexes []int) {
	h.lacking.Add(int64(len(indexes)))
	h.read(ctx, indexes, true)
}

// read summarizes commits until git fails, and returns how many are done.
func (h *History) read(ctx context.Context, indexes []int, pathsOnly bool) int {
	summaries := make([]strings.Builder, len(indexes))
	counted := 0
	request := git.DiffRequest{Folder: h.Folder, PathsOnly: pathsOnly, Visit: func(step int, diff git.FileDiff) {
		summaries[step].WriteString(h.Summarize(rules.FileDiff(diff)))
		h.Progress.Done.Add(int64(step - counted))
		counted = step
	}}
	request.Attributes = h.attributes
	for _, i := range indexes {
		request.Steps = append(request.Steps, git.Step{ID: h.commits[i].ID, Parent: h.commits[i].Parent})
	}
	done, _ := h.Repo.Diffs(ctx, request) // The count says as much as the error.
	h.Progress.Done.Add(int64(done - counted))
	for step, i := range indexes[:done] {
		commit := &h.commits[i]
		commit.Summary = summaries[step].String()
		key := commit.ID
		if pathsOnly {
			key = h.keyWhileLacking(key)
		}
		h.Shelf.Put(key, commit.Parent+" "+commit.Summary)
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
	if err != nil {
		h.unread++
	}
	text := textfile.Decode(object.Data)
	if err != nil || object.Size > limit || textfile.Binary(text) {
		return nil
	}
	return &rules.File{Path: file, Text: text}
}

// Remember implements [rules.History].
func (h *History) Remember(question string, compute func() string) string {
	key := "?" + question // No id of a commit starts so.
	for _, key := range []string{key, h.keyWhileLacking(key)} {
		if answer, ok := h.Shelf.Get(key); ok {
			return answer
		}
	}
	unread := h.unread
	answer := compute()
	if h.unread > unread {
		key = h.keyWhileLacking(key)
	}
	h.Shelf.Put(key, answer)
	return answer
}

// Close ends git's processes, and saves the cache.
func (h *History) Close() {
	h.objects.Close()
	h.Shelf.Save()
}
