package engine

import (
	"bytes"
	"fmt"
	"path/filepath"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// An Unread file is one whose content was not checked, although a user would expect it to be.
type Unread struct {
	Path   string
	Reason string // what is in the way, and what to do about that
}

// passOver notes a file of which only the name is checked. If a user would expect
// more than that, the outcome names it.
func (r *rootRun) passOver(path, reason string, expected bool, into *collection) {
	into.passedOver++
	if expected {
		into.unread = append(into.unread, Unread{Path: path, Reason: reason})
	} else {
		r.noteSkipped(path, "only its name is checked: "+reason)
	}
}

func (r *rootRun) passOverIrregular(path string, into *collection) {
	const reason = "it is a link, a FIFO, a socket or a device"
	r.passOver(path, reason, tree.Contains(r.Paths, path), into)
}

// passOverIfNoText passes over the file that a worker has opened unless it is
// text, and reports whether it did.
func (r *rootRun) passOverIfNoText(w *worker, into *collection) bool {
	knownAsText := func() bool { return syntax.ByPath(w.path) != syntax.Unknown }
	switch {
	case w.binary && (knownAsText() || isTextButForNULs(w.head)):
		r.passOver(w.path, "it has NUL bytes; if it is UTF-16, save it as UTF-8 or with a byte order mark", true, into)
	case w.binary:
		r.passOver(w.path, "it is binary", false, into)
	case textfile.IsLFSPointer(w.head):
		const reason = "it is a Git LFS pointer; check the file itself in the work tree, after `git lfs pull` if need be"
		r.passOver(w.path, reason, knownAsText() || r.isTextOnDisk(w.path), into)
	default:
		return false
	}
	return true
}

// isTextButForNULs reports whether the start of a file would be plain text without its NUL bytes.
func isTextButForNULs(head []byte) bool {
	isOdd := func(r rune) bool { return r == utf8.RuneError || (r < ' ' && r != '\t' && r != '\n' && r != '\r') }
	var text []byte
	controls := 0
	for _, b := range head[:min(len(head), textfile.SniffSize)] {
		if b == 0 {
			continue
		}
		text = append(text, b)
		if isOdd(rune(b)) {
			controls++
		}
		// Most binary files show it in their first bytes. So many cannot all be cut off below.
		if controls > utf8.UTFMax {
			return false
		}
	}
	text = text[:max(0, len(text)-utf8.UTFMax)] // the last character may be cut short
	return bytes.ContainsRune(text, ' ') && !bytes.ContainsFunc(text, isOdd)
}

// isTextOnDisk reports whether the work tree has, for a pointer in git, a file of text.
func (r *rootRun) isTextOnDisk(path string) bool {
	head, _, err := tree.ReadHead(tree.NewDisk(r.Roots.Top), path)
	return err == nil && !textfile.Binary(head) && !textfile.IsLFSPointer(head)
}

// A doubt says why a rule may have missed something in a file; see [rules.File.Doubt].
type doubt struct {
	rule         *rules.Rule
	path, reason string
}

// noteDoubts names each file that a rule may have misread, unless the rule waits for a sign in vain.
func (r *rootRun) noteDoubts() {
	latest := ""
	for _, d := range r.collected.doubts {
		if d.path == latest || r.waitsInVain(d.rule) {
			continue
		}
		latest = d.path
		shown := tree.Shown(filepath.Join(r.Roots.Top, d.path))
		r.view.gaps = append(r.view.gaps, fmt.Sprintf("%s may have missed code in %s: %s", d.rule.ID, shown, d.reason))
	}
}
