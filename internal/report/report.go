// Package report writes findings for people and for CI hosts. Whatever a file
// or its name holds stays text in every format.
package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/driftvet/driftvet/rules"
)

// A Report is the outcome of one run.
type Report struct {
	Base     string          // the absolute folder that the findings' paths are relative to
	Findings []rules.Finding // sorted
	Rules    []*rules.Rule   // every rule that ran

	Files, Suppressed, Baselined, Fixed int

	Unread []Unread
	Idle   []Idle

	Version string // driftvet's own
	Verdict string // if set, the last line of the text report
}

// An Unread file is one that a user would expect to be read, and that was not.
type Unread struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// An Idle rule is one of the user's own that had nothing to check under a root.
type Idle struct {
	Rule  string `json:"rule"`
	Root  string `json:"root"`
	Cause string `json:"cause"`
}

// Options adapt a report to where it goes.
type Options struct {
	Dir        string // the absolute folder that the text format's paths are relative to
	Piped      bool   // another program reads the report as it is written
	Color      bool
	Source     bool // show each finding's line
	Quiet      bool // leave out the closing counts
	Statistics bool // counts in place of the findings, in text and JSON

	// Notef is told of findings that a format has no room for.
	Notef func(format string, args ...any)
}

// CurrentDir returns the current folder, for [Options.Dir] of a report whose Base is base.
//
// Paths are made relative as text, so both folders must be spelled the same way:
// if base has no symbolic link in it, those in the current folder are resolved too.
func CurrentDir(base string) (string, error) {
	dir, err := os.Getwd()
	if err != nil || dir == base {
		return dir, err
	}
	resolvedBase, err := filepath.EvalSymlinks(base)
	if err == nil && resolvedBase == base {
		return filepath.EvalSymlinks(dir)
	}
	return dir, nil
}

// A writer writes one report. Its buffer keeps the first error until the flush,
// so the method of each format need not check for any.
type writer struct {
	*bufio.Writer
	*Report
	Options

	// These serve one JSON value after another.
	encoder *json.Encoder
	encoded bytes.Buffer
}

type format struct {
	name    string
	write   func(*writer)
	isTerse bool
}

func formats() []format {
	return []format{
		{name: "text", write: (*writer).text, isTerse: true},
		{name: "json", write: (*writer).json, isTerse: true},
		{name: "sarif", write: (*writer).sarif},
		{name: "github", write: (*writer).github, isTerse: true},
		{name: "gitlab", write: (*writer).gitlab},
		{name: "junit", write: (*writer).junit, isTerse: true},
		{name: "rdjson", write: (*writer).rdjson},
		{name: "markdown", write: (*writer).markdown, isTerse: true},
	}
}

// Formats returns the names of the formats, the default first.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// IsTerse reports whether a format needs no hashes, no edits and, unless [Options.Source] is set, no excerpts.
func IsTerse(name string) bool {
	return slices.ContainsFunc(formats(), func(f format) bool { return f.name == name && f.isTerse })
}

// Write writes the report in one of [Formats].
func (r *Report) Write(out io.Writer, format string, options Options) error {
	for _, f := range formats() {
		if f.name == format {
			w := &writer{Writer: bufio.NewWriterSize(out, 64<<10), Report: r, Options: options}
			f.write(w)
			return w.Flush()
		}
	}
	return fmt.Errorf("unknown format %q", format)
}

// Count returns how many findings have each severity.
func (r *Report) Count() (errors, warnings int) {
	for i := range r.Findings {
		if r.Findings[i].Severity == rules.Error {
			errors++
		}
	}
	return errors, len(r.Findings) - errors
}

// errorsFirst returns the findings' indexes in the order in which a format with
// little room takes them.
func (r *Report) errorsFirst() []int {
	order := make([]int, 0, len(r.Findings))
	for i := range r.Findings {
		if r.Findings[i].Severity == rules.Error {
			order = append(order, i)
		}
	}
	for i := range r.Findings {
		if r.Findings[i].Severity != rules.Error {
			order = append(order, i)
		}
	}
	return order
}

// location returns "path:line:column", or the path of a finding about a whole file.
func location(f *rules.Finding) string {
	if f.Start.Line == 0 {
		return f.Path
	}
	return f.Path + ":" + strconv.Itoa(f.Start.Line) + ":" + strconv.Itoa(f.Start.Column)
}

// print writes the parts as they are, so the caller must have escaped users' text.
func (w *writer) print(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// fixSafety returns "safe", "unsafe" or "none".
func fixSafety(f *rules.Finding) string {
	switch {
	case f.Fix == nil:
		return "none"
	case f.Fix.Safe:
		return "safe"
	}
	return "unsafe"
}

// Plural returns a count with its noun, as in "1 file" and "2 files".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
