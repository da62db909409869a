package syntax

import (
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A ModuleUse says whether an identifier is also the name of a file or a folder.
type ModuleUse uint8

// The uses.
const (
	NoModule ModuleUse = iota
	MaybeModule
	IsModule
)

// ModuleUseAt says whether the name at an offset is that of a file or a folder, as those in the path
// of an import are. Nearly all names are not, which the text around them shows without any tokens.
func ModuleUseAt(file *rules.File, offset int) ModuleUse {
	if !mayNameModule(file, offset) {
		return NoModule
	}
	return NodeAt(file, offset).moduleUse()
}

func (n *Node) moduleUse() ModuleUse {
	if !n.Is(Identifier) {
		return NoModule
	}
	w := n.window()
	i := int(n.from)
	first := n.Statement.first
	switch w.Language {
	case Python:
		return n.pythonModuleUse()
	case Go:
		if w.Is(i-1, "package") {
			return IsModule
		}
	case Java, Kotlin:
		isClass := w.isCapitalized(i)
		if w.Is(first, "package") || (w.Is(first, "import") && w.Is(i+1, ".") && !isClass) {
			return IsModule
		}
		if isClass && w.Language == Java { // a class must be named as its file is
			return MaybeModule
		}
	case Rust:
		if (w.Is(i-1, "mod") && w.Is(i+1, ";")) || (w.Is(i-1, "crate") && w.Is(i-2, "extern")) {
			return IsModule
		}
		if w.Is(i+1, "::") {
			return MaybeModule
		}
	}
	return NoModule
}

func (n *Node) pythonModuleUse() ModuleUse {
	w := n.window()
	st := n.Statement
	i := int(n.from)
	switch {
	case w.importKeyword(st) < 0 || w.Is(i-1, "as"):
		return NoModule
	case w.Is(st.first, "from") && i > st.parser(st.first, min(st.head, st.first+maxHeader)).fromModuleEnd():
		return MaybeModule // what is taken from a package may be a file in it
	}
	return IsModule
}

func mayNameModule(file *rules.File, offset int) bool {
	switch Detect(file) {
	case Java, Kotlin, Rust, Notebook:
		return true
	case Go:
		return lexicon.EndsWith(trimSpaceRight(file.Text[:offset]), "package", "*/")
	case Python:
		return mayBeImported(file.Text, offset)
	}
	return false
}

func trimSpaceRight(text []byte) []byte { return bytes.TrimRight(text, " \t\r\n") }

// mayBeImported reports whether the name at an offset may be in one of Python's imports.
// Those have only names, dots, commas and one bracket, and no call, assignment or subscript.
func mayBeImported(text []byte, offset int) bool {
	const reach = 200 // it keeps a long line linear
	afterName := bytes.TrimLeftFunc(text[offset:min(len(text), offset+reach)], lexicon.IsNameRune)
	if lexicon.StartsWith(afterName, "(", "[", "=", " =", ":") {
		return false
	}
	before := bytes.TrimRightFunc(text[max(0, offset-reach):offset], func(r rune) bool {
		return r >= utf8.RuneSelf || lexicon.IsNameRune(r) || strings.ContainsRune(" \t\f.,(", r)
	})
	// A statement may also start after the colon of an "if", or after a semicolon.
	return len(before) == 0 || lexicon.EndsWith(before, "\n", "\r", ":", ";")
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
	if lexicon.EndsWith(rest, ".") && !lexicon.EndsWith(rest, "...") {
		return false // In a.http.Client, http is a field.
	}
	standard := rules.Derive(&file.Memo, func() standardImports { return standardImportsOf(file) })
	// The dot may be the full stop of a comment on the line above.
	return standard[string(owner)] && At(file, len(before)).Class == InCode
}

// standardImportsOf needs no tokens, since in Go each string before the first declaration is an import.
func standardImportsOf(file *rules.File) standardImports {
	library := Detect(file).Conventions().standardLibrary
	names := standardImports{}
	s := scannerOf(file)
	codeStart := 0
	for found := range StretchesAfter(file, 0) {
		for start, end := range lexicon.Names(s.text[codeStart:found.Start]) {
			if lexicon.Among(string(s.text[codeStart+start:codeStart+end]), "func type var const") {
				return names
			}
		}
		codeStart = found.End
		imported := s.text[found.ContentStart:found.ContentEnd]
		top, _, _ := bytes.Cut(imported, []byte("/"))
		isHost := bytes.IndexByte(top, '.') >= 0 // as most are, and the list is long
		if found.Class != InString || isHost || !lexicon.Among(string(top), library) {
			continue
		}
		name := path.Base(strings.TrimSuffix(string(imported), "/v2")) // math/rand/v2 is named rand
		before := s.previous(found.Start)
		if before.kind == nameToken && string(s.spelling(before)) != "import" {
			name = string(s.spelling(before))
		}
		names[name] = true
	}
	return names
}
