package engine

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/history"
	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// This file implements [rules.Repository].

// Gaps returns what the rules could not be told of the past, or may have misread, a sentence each.
func (o *Outcome) Gaps() []string { return o.run.view.gaps }

// repo returns the repository of the snapshot, if it has one.
func (v *view) repo() (git.Repo, bool) {
	return git.Repo{Top: v.run.Roots.Top}, tree.IsWorkTree(v.run.Tree) || tree.IsStored(v.run.Tree)
}

// shelf returns the root's part of the cache for a subject. It may be nil.
func (v *view) shelf(subject string) *cache.Shelf {
	if v.run.NoCache {
		return nil
	}
	return cache.OpenShelf(fmt.Sprintf("%q %q %q", v.run.Roots.Top, v.run.root.Folder, subject))
}

func (v *view) Summaries(subject string, paths []string, summarize func(*rules.File) string) []string {
	// A shelf keeps only what the last run used, so a look at a few files must not replace it.
	var shelf *cache.Shelf
	isMuch := len(paths) > few || (len(paths) > 0 && v.Covers("."))
	if isMuch && v.run.Change == nil && !tree.IsStored(v.run.Tree) {
		shelf = v.shelf(subject)
	}
	defer shelf.Save()

	summaries := make([]string, len(paths))
	failures := make([]error, len(paths))
	v.eachWithCursor(v.run.Tree, len(paths), func(s *stream, i int) {
		var key string
		if shelf != nil {
			key = s.keyOf(paths[i])
		}
		summary, known := shelf.Get(key)
		if !known {
			failures[i] = s.show(paths[i], func(file *rules.File) { summary = summarize(file) })
		}
		if !known && key != "" && failures[i] == nil {
			shelf.Put(key, summary)
		}
		summaries[i] = summary
	})
	v.reportUnreadable(paths, failures)
	return summaries
}

// keyOf returns a text that changes whenever a file does, or "" if there can be none.
func (s *stream) keyOf(path string) string {
	stamp, ok := s.cursor.Stamp(s.view.fromTop(path))
	if !ok {
		return ""
	}
	return strconv.FormatUint(stamp, 16) + " " + path
}

func (v *view) Holding(paths, texts []string) []string {
	literals := make([]prefilter.Literal, len(texts))
	for i, text := range texts {
		literals[i].Text = text
	}
	set := prefilter.NewLiterals(literals)

	// The disk is many times quicker to read than the index, and git knows where the two differ.
	source := v.run.Tree
	var unstaged []string
	repo, _ := v.repo()
	if v.run.Change.IsIndex() && len(paths) > few {
		var err error
		unstaged, err = repo.Unstaged()
		v.fail(err)
		source = tree.NewDisk(repo.Top)
	}
	holds := make([]bool, len(paths))
	v.eachWithCursor(source, len(paths), func(s *stream, i int) {
		path := v.fromTop(paths[i])
		content, err := s.cursor.Open(path)
		if err == nil {
			s.buffer, err = tree.ReadAll(content, textfile.TextLimit, s.buffer)
		}
		if err != nil || tree.Contains(unstaged, path) {
			holds[i] = true
			return
		}
		set.Each(textfile.Decode(s.buffer), func(int) bool {
			holds[i] = true
			return false
		})
	})
	var holding []string
	for i, path := range paths {
		if holds[i] {
			holding = append(holding, path)
		}
	}
	return holding
}

func (v *view) Ignored(paths []string) []bool {
	ignored := make([]bool, len(paths))
	repo, ok := v.repo()
	var asked []string
	var indexes []int // of the path that each question is about
	for i, path := range paths {
		if ok && fs.ValidPath(path) && !strings.Contains(path, "\x00") && !v.passesLink(path) {
			asked = append(asked, v.fromTop(path), v.fromTop(path)+"/")
			indexes = append(indexes, i, i)
		}
	}
	if len(asked) == 0 {
		return ignored
	}
	answers, err := repo.Ignored(asked)
	v.fail(err)
	for at, answer := range answers {
		ignored[indexes[at]] = ignored[indexes[at]] || answer
	}
	return ignored
}

// passesLink reports whether a path goes through a symbolic link on disk. git refuses to judge such a path.
func (v *view) passesLink(path string) bool {
	for ; path != "."; path, _ = tree.Split(path) {
		info, err := os.Lstat(filepath.Join(v.run.Roots.Top, v.fromTop(path)))
		if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

func (v *view) Origin() rules.Origin {
	repo, ok := v.repo()
	if !ok || v.run.root.Folder != "." {
		return rules.Origin{}
	}
	address, branch := repo.Origin()
	// The forms are "https://user@host/owner/name.git" and "git@host:owner/name.git".
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	address = strings.Replace(address[strings.LastIndexByte(address, '@')+1:], ":", "/", 1)
	address = strings.TrimSuffix(strings.TrimSuffix(address, "/"), ".git")
	return rules.Origin{Address: strings.ToLower(address), DefaultBranch: branch}
}

func (v *view) History(subject string, summarize func(rules.FileDiff) string) rules.History {
	repo, inGit := v.repo()
	if !inGit {
		v.gaps = append(v.gaps, "these files are not in a git work tree, so what was removed from them is not known")
	}
	if !tree.IsWorkTree(v.run.Tree) {
		return &history.History{}
	}
	past, err := history.Read(v.run.ctx, history.Request{
		Repo:      repo,
		Folder:    v.run.root.Folder,
		Summarize: summarize,
		Shelf:     v.shelf(subject),
		Progress:  &v.run.Observer.Progress.Commits,
	})
	if err != nil {
		v.fail(err)
		return &history.History{}
	}
	v.gaps = append(v.gaps, past.Gaps...)
	v.histories = append(v.histories, past)
	return past
}

// closeHistories ends what [view.History] has started.
func (v *view) closeHistories() {
	for _, past := range v.histories {
		past.Close()
	}
	v.histories = nil
}
