package layout

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A fileEntry says what must be true of the files that match its globs.
type fileEntry struct {
	entry
	binary *bool // if not nil, the entry is only about binary files, or only about the others

	limitsPlace bool // a file must match allow, which may be empty
	allow       rules.Patterns
	naming      naming
	maxSize     *size
	maxLines    *int
}

// checkFiles reports a file for the first entry that forbids its place, the first
// that refuses its name, and the first that finds it too large.
func (c *checker) checkFiles(root rules.Tree) []rules.Finding {
	var findings []rules.Finding
	checks := []func(*fileEntry, rules.Tree, string) (rules.Finding, bool){
		(*fileEntry).misplaced, (*fileEntry).misnamed, (*fileEntry).tooLarge,
	}
	type fault struct {
		path  string
		check int
	}
	reported := map[fault]bool{}
	for _, entry := range c.files {
		for _, path := range entry.Focus(root) {
			if !entry.Globs.Match(path) {
				continue
			}
			for i, check := range checks {
				finding, found := check(entry, root, path)
				if found && !reported[fault{path: path, check: i}] && entry.takesIn(root, path) {
					reported[fault{path: path, check: i}] = true
					findings = append(findings, finding)
				}
			}
		}
	}
	return findings
}

// takesIn asks what costs a look at the file, so it is left until a fault is found.
func (e *fileEntry) takesIn(root rules.Tree, path string) bool {
	// The focus may hold a path that a change has removed.
	if !root.Has(path) {
		return false
	}
	if e.binary == nil {
		return true
	}
	_, binary := root.Stat(path)
	return binary == *e.binary
}

func (e *fileEntry) misplaced(_ rules.Tree, path string) (rules.Finding, bool) {
	if !e.limitsPlace || e.allow.Match(path) {
		return rules.Finding{}, false
	}
	sort := "file"
	if e.binary != nil && *e.binary {
		sort = "binary file"
	} else if e.binary != nil {
		sort = "text file"
	}
	return rules.OnPlace(path, e.Message(whatBelongs(sort, &e.allow), "move or delete this one")), true
}

func whatBelongs(sort string, allowed *rules.Patterns) string {
	if len(allowed.Written) == 0 {
		return "no " + sort + " belongs here"
	}
	return "only " + sort + "s that match " + allowed.String() + " belong here"
}

func (e *fileEntry) misnamed(_ rules.Tree, path string) (rules.Finding, bool) {
	_, name := tree.Split(path)
	if e.naming.accepts(name) {
		return rules.Finding{}, false
	}
	return rules.OnPlace(path, e.Message("the name "+e.naming.problemWith(name), "rename the file")), true
}

func (e *fileEntry) tooLarge(root rules.Tree, path string) (rules.Finding, bool) {
	if e.maxSize == nil {
		return rules.Finding{}, false
	}
	actual, _ := root.Stat(path)
	if actual <= e.maxSize.bytes {
		return rules.Finding{}, false
	}
	problem := fmt.Sprintf("the file has %d bytes, and the limit is %s", actual, e.maxSize.written)
	return rules.OnFile(path, e.Message(problem, "make it smaller, or keep it elsewhere")), true
}

// A lineCounter checks the entries that have max-lines.
type lineCounter []*fileEntry

// Cues is empty, since a long file holds no sign of its length.
func (lineCounter) Cues() []string { return nil }

func (c lineCounter) Reads(path string) bool {
	return slices.ContainsFunc(c, func(entry *fileEntry) bool { return entry.Globs.Match(path) })
}

func (c lineCounter) CheckFile(file *rules.File) []rules.Finding {
	lines := bytes.Count(file.Text, []byte("\n"))
	if len(file.Text) > 0 && !bytes.HasSuffix(file.Text, []byte("\n")) {
		lines++
	}
	for _, entry := range c {
		if lines > *entry.maxLines && entry.Globs.Match(file.Path) {
			problem := fmt.Sprintf("the file has %d lines, and the limit is %d", lines, *entry.maxLines)
			return []rules.Finding{rules.OnFile(file.Path, entry.Message(problem, "split it"))}
		}
	}
	return nil
}
