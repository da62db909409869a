package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/driftvet/driftvet/internal/engine"
)

// filesDone is the status of a check.
func filesDone(p *engine.Progress) func() string {
	return func() string {
		if p.Commits.Done.Load() < p.Commits.Total.Load() {
			return fmt.Sprintf("%d of %d commits", p.Commits.Done.Load(), p.Commits.Total.Load())
		}
		return fmt.Sprintf("%d of %d files", p.Done.Load(), p.Total.Load())
	}
}

// progress keeps a line on a terminal's stderr up to date once a run has passed
// a second, until stop wipes it. status is called from another goroutine.
func (c *Command) progress(quiet bool, status func() string) (stop func()) {
	if quiet || !takesEscapes(c.Stderr) {
		return func() {}
	}
	stopped := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() { c.showProgress(status, stopped) })
	return func() {
		close(stopped)
		showing.Wait()
	}
}

func (c *Command) showProgress(status func() string, stopped <-chan struct{}) {
	const wipeLine = "\r\x1b[K"
	start := time.Now()
	select {
	case <-time.After(time.Second):
	case <-stopped:
		return
	}
	defer fmt.Fprint(c.Stderr, wipeLine)
	for {
		fmt.Fprintf(c.Stderr, "%sdriftvet: %s (%.1f s)", wipeLine, status(), time.Since(start).Seconds())
		select {
		case <-time.After(100 * time.Millisecond):
		case <-stopped:
			return
		}
	}
}
