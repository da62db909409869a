// Package davincipath knows where the files of a Da Vinci project are, and reads
// paths to them as people and agents write them, on any system. It does no I/O.
package davincipath

import (
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/refs"
)

// The folders and documents of a project, relative to the folder that holds .da-vinci.
const (
	Folder   = ".da-vinci/"
	Designs  = Folder + "designs/"
	Changes  = Folder + "changes/"
	Guide    = "DA-VINCI.md"
	Registry = Folder + "design-registry.md"
	PageMap  = Folder + "page-map.md"
)

// The documents and folders of a change, relative to [ChangeFolder].
const (
	DesignNotes = "pencil-design.md"
	Bindings    = "pencil-bindings.md"
	Exports     = "exports/"
)

// PenExtension ends the name of a design that Pencil has saved.
const PenExtension = ".pen"

// ChangeFolder returns the folder of the change with that id. It ends in a slash.
func ChangeFolder(id string) string { return Changes + id + "/" }

// Candidates returns the files that a clean path may mean, likeliest first. The
// path may start from the project or from .da-vinci, and a bare name may be in
// designs. An accented name comes in both Unicode forms, since they look the same.
func Candidates(name string) []string {
	var candidates []string
	inFolder := path.Join(Folder, name)
	switch {
	case IsAbs(name), strings.HasPrefix(name, Folder):
		candidates = []string{name}
	case !strings.Contains(name, "/"):
		candidates = []string{Designs + name, name, inFolder}
	case strings.HasPrefix(inFolder, Designs), strings.HasPrefix(inFolder, Changes):
		candidates = []string{inFolder, name}
	default:
		candidates = []string{name, inFolder}
	}
	for _, candidate := range candidates {
		for _, form := range []norm.Form{norm.NFC, norm.NFD} {
			respelled := form.String(candidate)
			if respelled != candidate {
				candidates = append(candidates, respelled)
			}
		}
	}
	return candidates
}

// Clean returns a path or file URL as a path with slashes and no "." segments.
func Clean(written string) string {
	name := strings.ReplaceAll(strings.TrimSpace(written), `\`, "/")
	const scheme = "file:"
	if len(name) > len(scheme) && strings.EqualFold(name[:len(scheme)], scheme) {
		name = refs.Unescape(name[len(scheme):])
	}
	if name == "" {
		return ""
	}
	return path.Clean(name)
}

// IsAbs reports whether a clean path is absolute on some system.
func IsAbs(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || HasDrive(name)
}

// HasDrive reports whether a clean path starts at a Windows drive: "C:/", or
// "/C:/" as a file URL gives it.
func HasDrive(name string) bool {
	name = strings.TrimPrefix(name, "/")
	return len(name) > 2 && name[1:3] == ":/"
}

// NamesPen reports whether written text names a .pen file. A placeholder such
// as "<name>.pen" or "*.pen" does not.
func NamesPen(written string) bool {
	base := path.Base(Clean(written))
	return len(base) > len(PenExtension) &&
		strings.EqualFold(path.Ext(base), PenExtension) &&
		!strings.ContainsAny(base, "<>*")
}

// EndsBefore reports whether a path ends at its extension, given the text that
// follows. After "a.pen", a full stop ends it, and ".bak" or "cil" does not.
func EndsBefore(following string) bool {
	next := strings.TrimLeft(following[:min(len(following), 4)], "._-")
	return strings.IndexFunc(next, continuesPath) != 0
}

// continuesPath takes only ASCII, as Chinese and Japanese prose goes on with no space.
func continuesPath(r rune) bool {
	return r == '/' || (r < unicode.MaxASCII && lexicon.IsAlphanumeric(r))
}
