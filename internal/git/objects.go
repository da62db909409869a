package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// ErrMissing says that the repository has no such object.
var ErrMissing = errors.New("git has no such object")

// Objects reads a repository's objects through one git process, which starts
// with the first read. It is safe for concurrent use.
type Objects struct {
	repo Repo

	mu         sync.Mutex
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
func (r Repo) Objects() *Objects { return &Objects{repo: r} }

// Read returns at most the first most bytes of the object with an id, or a name such as "HEAD^{tree}".
func (o *Objects) Read(name string, most int64) (Object, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	object, err := o.read(name, most)
	if err != nil && !errors.Is(err, ErrMissing) {
		o.stop()
		err = &Error{Command: "cat-file", Status: -1, Cause: cmp.Or(strings.TrimSpace(o.complaints.String()), err.Error())}
	}
	return object, err
}

func (o *Objects) read(name string, most int64) (object Object, err error) {
	if o.cmd == nil {
		if err := o.start(); err != nil {
			return object, err
		}
	}
	if _, err := io.WriteString(o.requests, name+"\n"); err != nil {
		return object, err
	}
	header, err := o.answers.ReadString('\n')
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
	if _, err := io.ReadFull(o.answers, object.Data); err != nil {
		return object, err
	}
	// Past this much, a new process is quicker than waiting for the rest.
	const worthDraining = 1 << 20
	if rest := object.Size - int64(len(object.Data)); rest > worthDraining {
		o.stop()
	} else {
		_, err = o.answers.Discard(int(rest) + len("\n"))
	}
	return object, err
}

func (o *Objects) start() (err error) {
	cmd := o.repo.Command("cat-file", "--batch")
	o.complaints.Reset()
	cmd.Stderr = &o.complaints
	if o.requests, err = cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		o.cmd, o.answers, o.hangUp = cmd, bufio.NewReaderSize(answers, 64<<10), answers
	}
	return err
}

// stop ends git by closing its pipes, which also reaches it behind a wrapper, as on Windows.
func (o *Objects) stop() {
	if o.cmd != nil {
		o.requests.Close()
		o.hangUp.Close()
		_ = o.cmd.Wait() // A read that it cut short has failed already.
		o.cmd = nil
	}
}

// Close ends the git process.
func (o *Objects) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stop()
}
