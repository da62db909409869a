package git

import (
	"bufio"
	"bytes"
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
	slots chan struct{} // holds a value for each read under way, which limits the processes

	mu     sync.Mutex
	idle   []*catFile
	closed bool
}

// A catFile is one `git cat-file --batch`, which answers one request at a time.
type catFile struct {
	cmd     *exec.Cmd // nil while no process runs
	stdin   io.WriteCloser
	stdout  io.Closer
	answers *bufio.Reader // reads stdout
	stderr  bytes.Buffer
}

// An Object is a blob, a tree or a commit.
type Object struct {
	ID   string // in hex
	Size int64  // of the whole object
	Data []byte // as much of its start as was asked for
}

// Objects returns a reader of objects, which must be closed.
func (r Repo) Objects() *Objects {
	const maxProcesses = 4
	return &Objects{repo: r, slots: make(chan struct{}, min(runtime.GOMAXPROCS(0), maxProcesses))}
}

// Read returns up to limit bytes of an object. The name is an id, or a revision such as "HEAD^{tree}".
func (o *Objects) Read(name string, limit int64) (Object, error) {
	process := o.acquire()
	defer o.release(process)
	object, err := process.read(o.repo, name, limit)
	if err == nil || errors.Is(err, ErrMissing) {
		return object, err
	}
	process.stop() // Only then is its stderr complete.
	return object, errorOf("cat-file", nil, &process.stderr, err)
}

// acquire waits for a free slot, and returns a process that no other read is using.
func (o *Objects) acquire() *catFile {
	o.slots <- struct{}{}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.idle) == 0 {
		return &catFile{}
	}
	process := o.idle[len(o.idle)-1]
	o.idle = o.idle[:len(o.idle)-1]
	return process
}

// release keeps a process for the next read, unless no Close is to come that would end it.
func (o *Objects) release(process *catFile) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		process.stop()
	} else {
		o.idle = append(o.idle, process)
	}
	<-o.slots
}

// Close ends the git processes. A read that is under way or comes later, as in a
// run that was cancelled, still works, and ends its own process.
func (o *Objects) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	var stopping sync.WaitGroup
	for _, process := range o.idle {
		stopping.Go(process.stop)
	}
	stopping.Wait()
}

// read asks for one object, and starts git first if it is not running.
func (c *catFile) read(repo Repo, name string, limit int64) (Object, error) {
	if c.cmd == nil {
		if err := c.start(repo); err != nil {
			return Object{}, err
		}
	}
	if _, err := io.WriteString(c.stdin, name+"\n"); err != nil {
		return Object{}, err
	}
	// The answer is "ID TYPE SIZE", the content and a line break; or else "NAME missing".
	header, err := c.answers.ReadString('\n')
	if err != nil {
		return Object{}, err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return Object{}, fmt.Errorf("%w: %s", ErrMissing, name)
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return Object{}, err
	}
	object := Object{ID: fields[0], Size: size, Data: make([]byte, min(size, limit))}
	if _, err := io.ReadFull(c.answers, object.Data); err != nil {
		return object, err
	}
	// Past this much, a new process is quicker than waiting for the rest.
	const worthDraining = 1 << 20
	unread := size - int64(len(object.Data))
	if unread > worthDraining {
		c.stop()
		return object, nil
	}
	_, err = c.answers.Discard(int(unread) + len("\n"))
	return object, err
}

func (c *catFile) start(repo Repo) error {
	cmd := repo.command("cat-file", "--batch")
	c.stderr.Reset()
	cmd.Stderr = &c.stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		stdin.Close()
		return err
	}
	if err := cmd.Start(); err != nil {
		return err // Start has closed both pipes.
	}
	c.cmd = cmd
	c.stdin = stdin
	c.stdout = stdout
	c.answers = bufio.NewReaderSize(stdout, 64<<10)
	return nil
}

// stop ends git by closing its pipes. A kill would reach only the wrapper that
// stands in front of git on Windows.
func (c *catFile) stop() {
	if c.cmd == nil {
		return
	}
	c.stdin.Close()
	c.stdout.Close()
	_ = c.cmd.Wait() // If git failed in the middle of a read, that read has said so.
	c.cmd = nil
}
