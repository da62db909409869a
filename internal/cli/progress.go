package cli

import (
	"fmt"
	"time"

	"github.com/driftvet/driftvet/internal/check"
)

// filesDone is the status of a check.
func filesDone(p *check.Progress) func() string {
	return func() string { return fmt.Sprintf("%d of %d files", p.Done.Load(), p.Total.Load()) }
}

// progress keeps a line on a terminal's stderr up to date once a run has passed
// a second, until stop wipes it. status is called from another goroutine.
func (c *Command) progress(quiet bool, status func() string) (stop func()) {
	if quiet || !takesEscapes(c.Stderr) {
		return func() {}
	}
	const wipe = "\r\x1b[K"
	start, stopped, wiped := time.Now(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(wiped)
		for wait, last := time.Second, ""; ; wait, last = 100*time.Millisecond, wipe {
			select {
			case <-time.After(wait):
				fmt.Fprintf(c.Stderr, "%sdriftvet: %s (%.1f s)", wipe, status(), time.Since(start).Seconds())
			case <-stopped:
				fmt.Fprint(c.Stderr, last)
				return
			}
		}
	}()
	return func() {
		close(stopped)
		<-wiped
	}
}
