package syntax

import (
	"bytes"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// ModuleUseAt is [Node.ModuleUse] for the name at an offset. Nearly all names are no
// module, which the text around them shows without any tokens.
func ModuleUseAt(file *rules.File, offset int) ModuleUse {
	if !mayNameModule(file, offset) {
		return NoModule
	}
	return NodeAt(file, offset).ModuleUse()
}

func mayNameModule(file *rules.File, offset int) bool {
	switch Detect(file) {
	case Java, Kotlin, Rust:
		return true
	case Go:
		return lexicon.EndsWith(trimSpaceRight(file.Text[:offset]), "package", "*/")
	case Python:
		return isNearImport(file, offset)
	}
	return false
}

func trimSpaceRight(text []byte) []byte { return bytes.TrimRight(text, " \t\r\n") }

// importSearch is the answer of isNearImport for the bytes of one window.
type importSearch struct {
	start, end int
	found      bool
}

// isNearImport reports whether the window around an offset may hold an import.
func isNearImport(file *rules.File, offset int) bool {
	latest := rules.Derive(&file.Memo, func() *importSearch { return &importSearch{} })
	if offset < latest.start || offset >= latest.end {
		from, to := scannerOf(file).cutsAround(offset)
		cutsStatement := from.harm > 0 || to.harm > 0
		found := cutsStatement || bytes.Contains(file.Text[from.at:to.at], []byte("import"))
		*latest = importSearch{start: from.at, end: to.at, found: found}
	}
	return latest.found
}

// standardImports holds the names under which a file imports its language's standard library.
type standardImports map[string]bool

// IsStandardMember reports whether the name at an offset is taken from an import of
// the language's standard library, as Client is in Go's http.Client.
func IsStandardMember(file *rules.File, offset int) bool {
	before, isMember := bytes.CutSuffix(trimSpaceRight(file.Text[:offset]), []byte("."))
	if !isMember || Detect(file).Conventions().standardLibrary == "" {
		return false
	}
	rest := bytes.TrimRightFunc(before, lexicon.IsNameRune)
	owner := before[len(rest):]
	// In a.http.Client, http is a field.
	isField := lexicon.EndsWith(rest, ".") && !lexicon.EndsWith(rest, "...")
	standard := rules.Derive(&file.Memo, func() standardImports { return standardImportsOf(file) })
	// The dot may be the full stop of a comment on the line above.
	return !isField && standard[string(owner)] && At(file, len(before)).Class == InCode
}

func standardImportsOf(file *rules.File) standardImports {
	library := Detect(file).Conventions().standardLibrary
	names := standardImports{}
	for imported := range Imports(file) {
		top, _, _ := strings.Cut(imported.Path, "/")
		if lexicon.Among(top, library) {
			imported.Path = strings.TrimSuffix(imported.Path, "/v2") // math/rand/v2 is named rand
			names[imported.LocalName()] = true
		}
	}
	return names
}
