package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Step is a commit with its first parent. That is empty where the clone's history starts.
type Step struct{ ID, Parent string }

// A Clone says how a repository stands.
type Clone struct {
	Head    string // empty before the first commit
	Shallow bool
	// Packed is when its packs of objects last changed, as they do when more is fetched.
	Packed time.Time
}

// Clone asks git for all of a [Clone] at once.
func (r Repo) Clone() Clone {
	output, _ := r.Output("rev-parse", "--is-shallow-repository", "--git-path", "objects/pack",
		"--quiet", "--verify", "HEAD")
	shallow, rest, _ := strings.Cut(output, "\n")
	packs, head, _ := strings.Cut(rest, "\n")
	clone := Clone{Head: strings.TrimSpace(head), Shallow: shallow == "true"}
	if !filepath.IsAbs(packs) {
		packs = filepath.Join(r.Top, packs)
	}
	if info, err := os.Stat(packs); err == nil {
		clone.Packed = info.ModTime()
	}
	return clone
}

// Steps returns up to n commits of the first-parent line that ends in a commit, the newest first.
func (r Repo) Steps(last string, n int) ([]Step, error) {
	output, err := r.Output("rev-list", "--first-parent", "--parents", "--max-count="+strconv.Itoa(n), last, "--")
	var steps []Step
	for line := range strings.Lines(output) {
		id, parents, _ := strings.Cut(strings.TrimSpace(line), " ")
		parent, _, _ := strings.Cut(parents, " ")
		steps = append(steps, Step{ID: id, Parent: parent})
	}
	return steps, err
}

// Origin returns the URL of the remote "origin" and the name of its default branch. Either may be empty.
func (r Repo) Origin() (url, branch string) {
	var asking sync.WaitGroup
	asking.Go(func() { url, _ = r.line("config", "--get", "remote.origin.url") })
	branch, _ = r.line("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
	asking.Wait()
	return url, strings.TrimPrefix(branch, "refs/remotes/origin/")
}

// Unstaged returns the tracked files that may differ between the index and the disk.
func (r Repo) Unstaged() ([]string, error) {
	output, err := r.outputOfIndex("diff-files", "--name-only", "-z", "--ignore-submodules")
	return Fields(output), err
}

// A FileDiff is what one commit did to one file.
type FileDiff struct {
	Old, New       string // one is empty if the file was added or deleted
	Removed, Added []byte // whole lines
}

// A DiffRequest asks what some commits did.
type DiffRequest struct {
	Steps  []Step // each with a parent
	Folder string // only files below it count, and their paths start there
	// PathsOnly reads no file's content, and so sees only the moves that changed nothing.
	PathsOnly bool
	// Attributes may name a file to use in place of the user's own global attributes.
	Attributes string
	// Visit gets each file with the index of its step, and must not keep the lines.
	Visit func(step int, diff FileDiff)
}

// Diffs shows the files of some commits, in order, through one git process. It returns how
// many of the commits are known to have been shown whole, which is all unless there is an error.
func (r Repo) Diffs(ctx context.Context, request DiffRequest) (shown int, err error) {
	args := []string{"diff-tree", "--stdin", "--always", "-r", "--patch", "--unified=0", "--find-renames"}
	if request.PathsOnly {
		args = []string{"diff-tree", "--stdin", "--always", "-r", "--name-status", "--find-renames=100%"}
	}
	if request.Folder != "." {
		args = append(args, "--relative="+request.Folder+"/")
	}
	if request.Attributes != "" {
		args = append([]string{"-c", "core.attributesFile=" + request.Attributes}, args...)
	}
	var input, messages bytes.Buffer
	for _, step := range request.Steps {
		input.WriteString(step.ID + " " + step.Parent + "\n")
	}
	cmd := r.command(args...)
	cmd.Stdin = &input
	cmd.Stderr = &messages
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return 0, err
	}
	// git ends when it finds that its output is closed.
	defer context.AfterFunc(ctx, func() { output.Close() })()

	reader := diffReader{DiffRequest: request, step: -1}
	readErr := reader.read(output)
	err = cmp.Or(cmd.Wait(), readErr)
	// git passes over a commit whose tree it cannot read, and still succeeds.
	if err == nil && reader.step+1 < len(request.Steps) {
		err = errors.New("it left out a commit")
	}
	if err != nil {
		return max(reader.step, 0), errorOf("diff-tree", cmd.ProcessState, &messages, err)
	}
	return len(request.Steps), nil
}

// A diffReader reads the output of `git diff-tree`.
type diffReader struct {
	DiffRequest
	step   int
	file   FileDiff
	inHunk bool
}

func (d *diffReader) read(output io.Reader) error {
	const longestLine = 64 << 10 // A longer one is minified, and is cut short.
	lines := bufio.NewReaderSize(output, longestLine)
	for inLongLine := false; ; {
		line, err := lines.ReadSlice('\n')
		if len(line) > 0 && !inLongLine {
			d.readLine(bytes.TrimSuffix(line, []byte("\n")))
		}
		inLongLine = errors.Is(err, bufio.ErrBufferFull)
		if errors.Is(err, io.EOF) {
			d.endFile()
			return nil
		}
		if err != nil && !inLongLine {
			return err
		}
	}
}

func (d *diffReader) readLine(line []byte) {
	switch {
	case len(line) == 0:
	case d.inHunk && line[0] == '-':
		d.file.Removed = append(append(d.file.Removed, line[1:]...), '\n')
	case d.inHunk && line[0] == '+':
		d.file.Added = append(append(d.file.Added, line[1:]...), '\n')
	case line[0] == '@':
		d.inHunk = true
	case d.step+1 < len(d.Steps) && string(line) == d.Steps[d.step+1].ID:
		d.endFile()
		d.step++
	case d.PathsOnly:
		d.readStatus(string(line))
	default:
		d.readHeader(string(line))
	}
}

func (d *diffReader) readHeader(line string) {
	if paths, ok := strings.CutPrefix(line, "diff --git "); ok {
		d.endFile()
		// The line has "a/PATH b/PATH". Where the two paths differ, later lines give each.
		d.file.Old = strings.TrimPrefix(unquote(paths[:len(paths)/2]), "a/")
		d.file.New = d.file.Old
	} else if path, ok := strings.CutPrefix(line, "rename from "); ok {
		d.file.Old = unquote(path)
	} else if path, ok := strings.CutPrefix(line, "rename to "); ok {
		d.file.New = unquote(path)
	} else if strings.HasPrefix(line, "new file mode") {
		d.file.Old = ""
	} else if strings.HasPrefix(line, "deleted file mode") {
		d.file.New = ""
	}
}

// readStatus reads a letter and one path, or two for a move, with tabs between them.
func (d *diffReader) readStatus(line string) {
	fields := strings.Split(line, "\t")
	if len(fields) < 2 {
		return
	}
	if fields[0] != "A" {
		d.file.Old = unquote(fields[1])
	}
	if fields[0] != "D" {
		d.file.New = unquote(fields[len(fields)-1])
	}
	d.endFile()
}

func (d *diffReader) endFile() {
	if d.step >= 0 && (d.file.Old != "" || d.file.New != "") {
		d.Visit(d.step, d.file)
	}
	d.file = FileDiff{Removed: d.file.Removed[:0], Added: d.file.Added[:0]}
	d.inHunk = false
}

// unquote decodes a path that git has written as a string of C, as it does one with unusual bytes.
func unquote(path string) string {
	decoded, err := strconv.Unquote(path)
	if err != nil || !strings.HasPrefix(path, `"`) {
		return path
	}
	return decoded
}
