// Package refs says which references a file makes, and where each of them leads.
//
// [In] reads the references that a language spells out: imports, module lines, includes
// and links. [PathAt] reads one that is only written in some text, as a path in a comment
// or a Makefile is. Both look at the file alone. An [Index] of a tree then resolves a
// reference to a [Target], and says so when it is unsure. [Anchors] gives the places in
// a document that a link's fragment may name.
package refs

import (
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Why a name gets no fix as long as it is not known where it leads.
const (
	BecausePath   = "it is part of a path"
	BecauseLink   = "a link depends on it"
	BecauseModule = "it names a module"
)

// A Range is some bytes of a file.
type Range = markdown.Range

// A Form says how a reference is written, and so by which rules it is resolved.
type Form uint8

// The forms.
const (
	Path        Form = iota // in a string, a comment, a config or prose
	Link                    // a URL, which may be relative
	Include                 // a path that a document's own tools look up, as include::a.adoc[] is
	Import                  // by the rules of the file's language
	Declaration             // a package, module or class that is named after its file or folder
)

// A Reference is a stretch of a file that names another file, a folder or a dependency.
type Reference struct {
	Form     Form
	Range           // of the path, without quotes, query or fragment
	Path     string // with its escapes decoded
	Fragment Range  // what follows a link's "#"; empty if nothing does

	// Names are those that an import takes from its module, as the module spells them.
	Names []Name
	// Qualifier is what the file calls the module as a whole, if anything.
	Qualifier string
	// Aliased says that the file chose the qualifier itself.
	Aliased bool

	parts []part
}

// A Name is taken from a module.
type Name struct {
	Range
	Text  string
	Local string // what the file calls it
}

// A part is what stands between two separators of a path.
type part struct {
	Range
	text string
}

// A Lead says where a reference leads.
type Lead uint8

// The leads.
const (
	Nowhere Lead = iota // to nothing that the tree has
	Tree                // to a file or folder of the tree
	Likely              // to one of the tree's, going by the end of its path or by its name
	Outside             // to a dependency or another site
	Unknown             // to the tree or to a dependency; nothing says which
)

// A Target is where a reference leads.
type Target struct {
	Leads Lead
	// Path is the file or folder. It is empty if there is none, or more than one.
	Path  string
	Steps []Step
}

// A Step is a stretch of a reference that has to change when a file or folder gets another name.
type Step struct {
	Range
	Entries []string // the files and folders that it may stand for
}

// EntriesAt returns the files and folders that the name at an offset stands for.
func (t Target) EntriesAt(offset int) []string {
	var entries []string
	for _, step := range t.Steps {
		if step.Holds(offset) {
			entries = append(entries, step.Entries...)
		}
	}
	return entries
}

// IsQuoted reports whether the path of an import is a text, and is not made of identifiers.
func (ref Reference) IsQuoted(file *rules.File) bool {
	return ref.Start > 0 && strings.IndexByte("\"'`<", file.Text[ref.Start-1]) >= 0
}

// NamesOnlyFiles reports whether each identifier in the path of an import must be a file or a folder.
func (ref Reference) NamesOnlyFiles(file *rules.File) bool {
	return ref.Form == Import && syntax.Detect(file).Code() == syntax.Python
}

// newReference returns the reference whose path is some bytes of a file, split at any of the separators.
func newReference(file *rules.File, form Form, at Range, separators string) Reference {
	written := string(file.Text[at.Start:at.End])
	return Reference{Form: form, Range: at, Path: written, parts: split(written, at.Start, separators)}
}

// split returns the parts of a text that starts at an offset. None of them is empty.
func split(text string, offset int, separators string) []part {
	var parts []part
	for text != "" {
		end := strings.IndexAny(text, separators)
		if end < 0 {
			end = len(text)
		}
		if end > 0 {
			parts = append(parts, part{Range: Range{Start: offset, End: offset + end}, text: text[:end]})
		}
		text = text[min(end+1, len(text)):]
		offset += end + 1
	}
	return parts
}

func join(parts []part) string {
	texts := make([]string, len(parts))
	for i, p := range parts {
		texts[i] = p.text
	}
	return strings.Join(texts, "/")
}
