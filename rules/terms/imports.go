package terms

import (
	"path"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
)

// importsPath reports whether a string is the path of an import.
func importsPath(s *syntax.Source, i int) bool {
	if s.Is(i-1, "(") && s.Language != syntax.Go {
		i--
	}
	switch s.Language {
	case syntax.Go:
		return s.Is(i-1, "import") || s.Is(i-2, "import") || s.Is(s.Enclosing(i)-1, "import")
	case syntax.JavaScript:
		return s.Is(i-1, "import", "require") || s.Is(i-1, "from") && s.Kind(i) == syntax.String
	case syntax.Python:
		return s.Is(i-1, "import_module", "__import__")
	case syntax.C:
		return s.Is(i-1, "include", "import") && s.Is(i-2, "#")
	case syntax.Ruby:
		return s.Is(i-1, "require", "require_relative", "load")
	}
	return false
}

// A moduleUse says whether a name in code is that of a file or folder.
type moduleUse uint8

const (
	noModule moduleUse = iota
	maybeModule
	module
)

func moduleUseOf(s *syntax.Source, i int) moduleUse {
	// The keyword before a dotted name, or a list of them.
	head := i - 1
	for head > i-reach && (s.Is(head, ".", "...", "::", ",") || s.Kind(head) == syntax.Name && s.Is(head+1, ".", "::", ",", "as") && !s.Is(head, "from", "import") ||
		s.Is(head, "as") && head < i-1) {
		head--
	}
	switch s.Language {
	case syntax.Python:
		if s.Is(head, "(") {
			head--
		}
		starts := head == 0 || s.Kind(head-1) == syntax.Newline || s.Is(head-1, ":", ";")
		if starts && s.Is(head, "from", "import") {
			return module
		} else if s.Is(head, "import") {
			return maybeModule
		}
	case syntax.Go:
		if s.Is(i-1, "package") {
			return module
		}
	case syntax.Java, syntax.Kotlin:
		if capital := unicode.IsUpper(firstRune(s.Text(i))); s.Is(head, "package") || s.Is(head, "import", "static") && s.Is(i+1, ".") && !capital {
			return module
		} else if capital && s.Language == syntax.Java { // a class must be named as its file is
			return maybeModule
		}
	case syntax.Rust:
		if s.Is(i-1, "mod") && s.Is(i+1, ";") || s.Is(i-1, "crate") && s.Is(i-2, "extern") {
			return module
		} else if s.Is(i+1, "::") {
			return maybeModule
		}
	}
	return noModule
}

// goLibrary lists the top folders of Go's standard library.
const goLibrary = "archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt go hash html" +
	" image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv strings structs sync syscall" +
	" testing text time unicode unique unsafe weak"

// standardImports returns the names under which a Go file imports the standard library, which no fix can follow.
func standardImports(s *syntax.Source) map[string]bool {
	names := map[string]bool{}
	for i := 0; s.Language == syntax.Go && i < len(s.Tokens) && !s.Is(i, "func", "type", "var", "const"); i++ {
		imported := strings.TrimSuffix(string(s.Content(i)), "/v2")
		if top, _, _ := strings.Cut(imported, "/"); s.Kind(i) != syntax.String || !lexicon.Among(top, goLibrary) {
			continue
		}
		if s.Kind(i-1) == syntax.Name && !s.Is(i-1, "import") {
			imported = string(s.Text(i - 1))
		}
		names[path.Base(imported)] = true
	}
	return names
}
