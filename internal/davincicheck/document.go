package davincicheck

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A document is a Markdown file with its parse.
type document struct {
	*rules.File
	*markdown.Document
}

// read returns nil for a file that is missing or cannot be read.
func (p *project) read(name string) *document {
	return newDocument(p.tree.Read(p.prefix + name))
}

// isDocument reports whether a file of a change is read for records and claims.
func isDocument(name string) bool {
	return markdown.IsPath(name) || hasExtension(name, []string{".txt"})
}

// unreadableDocuments reports what may hide a record, a claim or a setting from every other rule.
func (p *project) unreadableDocuments() []rules.Finding {
	var findings []rules.Finding
	for _, name := range append([]string{davincipath.Guide}, p.files...) {
		fault := p.readingFault(name)
		if fault != "" {
			findings = append(findings, rules.OnPlace(p.prefix+name, "this file "+fault))
		}
	}
	return findings
}

// readingFault says why a file of the project cannot be judged, or returns "".
func (p *project) readingFault(name string) string {
	id, inChange := changeOf(name)
	isOutOfAudit := inChange && p.audit != nil && p.audit.Change != "" && p.audit.Change != id
	isRead := slices.Contains([]string{davincipath.Guide, davincipath.Registry, davincipath.PageMap}, name) ||
		(inChange && isDocument(name))
	// A link to a folder is listed as a file.
	mayBeFolder := strings.HasPrefix(name+"/", davincipath.Changes) && (!inChange || path.Ext(name) == "")
	if isOutOfAudit || (!isRead && !mayBeFolder) || !p.has(name) {
		return ""
	}
	file := p.tree.Read(p.prefix + name)
	switch {
	case file == nil:
		return "is a link or cannot be read, so it may hide a gate record or a claim; put the thing itself here"
	case isRead && textfile.IsLFSPointer(file.Text):
		return "is a Git LFS pointer, so it may hide a gate record or a claim; keep it in git itself"
	case isRead && bytes.IndexByte(file.Text, 0) >= 0:
		return "has NUL bytes, so it may hide a gate record or a claim; " +
			"if it is UTF-16, save it as UTF-8 or with a byte order mark"
	}
	return ""
}

func newDocument(file *rules.File) *document {
	if file == nil {
		return nil
	}
	return &document{File: file, Document: syntax.Document(file)}
}

func (d *document) finding(at markdown.Range, message string) rules.Finding {
	return d.File.At(at.Start, at.End, message)
}

// newCover returns the offsets that lie in any of the ranges, which it sorts.
func newCover(ranges []markdown.Range) cover.Set {
	slices.SortFunc(ranges, func(a, b markdown.Range) int { return a.Start - b.Start })
	var set cover.Set
	for _, r := range ranges {
		set = set.With(r.Start, r.End)
	}
	return set
}

// sectionsCover returns what lies under the headings that are wanted.
func (d *document) sectionsCover(wanted func(markdown.Heading) bool) cover.Set {
	var ranges []markdown.Range
	for _, section := range d.SectionsFunc(wanted) {
		ranges = append(ranges, section.Range)
	}
	return newCover(ranges)
}
