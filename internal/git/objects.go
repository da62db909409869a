package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// ErrMissing says that the repository has no such object.
var ErrMissing = errors.New("git has no such object")

// Objects reads a repository's objects through a few git processes, which start
// as they are needed. It is safe for concurrent use.
type Objects struct {
	repo  Repo
	slots chan struct{} // one for each read under way

	mu   sync.Mutex
	idle []*batch
}

// A batch is one `git cat-file --batch`; cmd is nil until it has started.
type batch struct {
	cmd        *exec.Cmd
	requests   io.WriteCloser
	answers    *bufio.Reader
	hangUp     io.Closer // of answers
	complaints bytes.Buffer
}

// An Object is a blob, a tree or a commit.
type Object struct {
	ID   string // in hex
	Size int64
	Data []byte // perhaps only the start
}

// Objects returns a reader of objects, which must be closed.
func (r Repo) Objects() *Objects {
	return &Objects{repo: r, slots: make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))}
}

// Read returns at most the first most bytes of the object with an id, or a name such as "HEAD^{tree}".
func (o *Objects) Read(name string, most int64) (Object, error) {
	b := o.take()
	defer o.putBack(b)
	object, err := b.read(o.repo, name, most)
	if err != nil && !errors.Is(err, ErrMissing) {
		b.stop()
		err = &Error{Command: "cat-file", Status: -1, Cause: cmp.Or(strings.TrimSpace(b.complaints.String()), err.Error())}
	}
	return object, err
}

func (o *Objects) take() *batch {
	o.slots <- struct{}{}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.idle) == 0 {
		return &batch{}
	}
	b := o.idle[len(o.idle)-1]
	o.idle = o.idle[:len(o.idle)-1]
	return b
}

func (o *Objects) putBack(b *batch) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.idle = append(o.idle, b)
	<-o.slots
}

// Close ends the git processes. No read may be under way.
func (o *Objects) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	var stopping sync.WaitGroup
	for _, b := range o.idle {
		stopping.Go(b.stop)
	}
	stopping.Wait()
}

func (b *batch) read(repo Repo, name string, most int64) (object Object, err error) {
	if b.cmd == nil {
		if err := b.start(repo); err != nil {
			return object, err
		}
	}
	if _, err := io.WriteString(b.requests, name+"\n"); err != nil {
		return object, err
	}
	header, err := b.answers.ReadString('\n')
	if err != nil {
		return object, err
	}
	fields := strings.Fields(header) // id, type and size; or the name and "missing"
	if len(fields) != 3 {
		return object, fmt.Errorf("%w: %s", ErrMissing, name)
	}
	if object.Size, err = strconv.ParseInt(fields[2], 10, 64); err != nil {
		return object, err
	}
	object.ID, object.Data = fields[0], make([]byte, min(object.Size, most))
	if _, err := io.ReadFull(b.answers, object.Data); err != nil {
		return object, err
	}
	// Past this much, a new process is quicker than waiting for the rest.
	const worthDraining = 1 << 20
	if rest := object.Size - int64(len(object.Data)); rest > worthDraining {
		b.stop()
	} else {
		_, err = b.answers.Discard(int(rest) + len("\n"))
	}
	return object, err
}

func (b *batch) start(repo Repo) (err error) {
	cmd := repo.command("cat-file", "--batch")
	b.complaints.Reset()
	cmd.Stderr = &b.complaints
	if b.requests, err = cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		b.cmd, b.answers, b.hangUp = cmd, bufio.NewReaderSize(answers, 64<<10), answers
	}
	return err
}

// stop ends git by closing its pipes, which also reaches it behind a wrapper, as on Windows.
func (b *batch) stop() {
	if b.cmd != nil {
		b.requests.Close()
		b.hangUp.Close()
		_ = b.cmd.Wait() // A read that it cut short has failed already.
		b.cmd = nil
	}
}
