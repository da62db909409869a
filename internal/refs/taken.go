package refs

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A Loan is a name that a file has from a dependency.
type Loan struct {
	From string // the dependency, as the file's import spells it
	// Qualified says that this use is written with the dependency's name, as in bufio.Scanner,
	// and that no other use can depend on it without being written so too.
	Qualified bool
}

// loans holds what the imports of one file bring in from dependencies.
type loans struct {
	names  map[string]string // what the dependency calls a name, to the dependency
	locals map[string]string // what the file calls a module or a name, to the dependency
	hidden map[string]bool   // the answers of mayBeHidden
}

func (ix *Index) loansOf(file *rules.File) loans {
	return rules.Derive(&file.Memo, func() loans {
		found := loans{names: map[string]string{}, locals: map[string]string{}, hidden: map[string]bool{}}
		all := parsed(file)
		switch syntax.Detect(file) {
		case syntax.Dart, syntax.PHP, syntax.Scala, syntax.Groovy:
			all = In(file)
		default:
		}
		for _, ref := range all {
			if ref.Form != Import {
				continue
			}
			leads := ix.Resolve(file, ref).Leads
			if leads != Outside && leads != Unknown {
				continue
			}
			for _, name := range ref.Names {
				found.names[name.Text] = ref.Path
				found.locals[name.Local] = ref.Path
			}
			if ref.Qualifier != "" {
				found.locals[ref.Qualifier] = ref.Path
			}
			if ref.Qualifier != "" && !ref.Aliased {
				found.names[ref.Qualifier] = ref.Path
			}
		}
		return found
	})
}

// LenderOf returns the dependency that a file imports under a name, or "".
func (ix *Index) LenderOf(file *rules.File, name string) string { return ix.loansOf(file).locals[name] }

// LoanAt reports whether the name at some bytes of a file is a dependency's: imported from
// one, a member of what is, or the name of a field or a parameter that is given to it.
func (ix *Index) LoanAt(file *rules.File, at Range) (Loan, bool) {
	known := ix.loansOf(file)
	isRust := syntax.Detect(file) == syntax.Rust
	if len(known.locals) == 0 && !isRust {
		return Loan{}, false
	}
	name := string(file.Text[at.Start:at.End])
	before := file.Text[max(0, at.Start-longestPath):at.Start]
	owner, isMember := ownerOf(before)
	switch {
	case isMember && isRust && !bytes.HasSuffix(before, []byte("::")):
		return Loan{}, false
	case isMember && isRust && ix.isForeignCrate(owner):
		return Loan{From: owner, Qualified: true}, true
	case isMember && known.locals[owner] != "":
		return memberLoan(file, at, owner, known)
	case isMember:
		return Loan{}, false
	case known.names[name] != "":
		return Loan{From: known.names[name]}, true
	case isRust && bytes.HasPrefix(file.Text[at.End:], []byte("::")) && ix.isForeignCrate(name):
		return Loan{From: name}, true
	}
	if isRust && ix.isCrateAt(file, at) {
		return Loan{From: "Cargo.toml"}, true
	}
	if loan, ok := ix.overrideLoan(file, at, known); ok {
		return loan, true
	}
	return argumentLoan(file, at, known)
}

// isCrateAt reports whether a name in Rust is that of one of the tree's crates, which its manifest gives it.
func (ix *Index) isCrateAt(file *rules.File, at Range) bool {
	_, isCrate := ix.crates()[string(file.Text[at.Start:at.End])]
	startsPath := lexicon.StartsWith(file.Text[at.End:], "::")
	return isCrate && (startsPath || lexicon.EndsWith(file.Text[:at.Start], "use ", "crate "))
}

// ownerOf returns the name with which a chain of members starts, if a text ends in such a chain.
// The name is empty if the chain starts with something else, such as a call.
func ownerOf(text []byte) (owner string, isMember bool) {
	for {
		rest := bytes.TrimSuffix(text, []byte("::"))
		if len(rest) == len(text) && !bytes.HasSuffix(text, []byte("..")) {
			rest = bytes.TrimSuffix(text, []byte("."))
		}
		if len(rest) == len(text) {
			return owner, isMember
		}
		isMember = true
		text = bytes.TrimRightFunc(rest, lexicon.IsNameRune)
		owner = string(rest[len(text):])
	}
}

// memberLoan is for a name in a chain that starts with an import. What follows an object,
// as in request.state.name, may be anybody's, so only a module or a class counts.
func memberLoan(file *rules.File, at Range, owner string, known loans) (Loan, bool) {
	language := syntax.Detect(file).Code()
	isQualifier := func(ref Reference) bool { return ref.Qualifier == owner }
	isImportedName := known.names[owner] != "" && language != syntax.Go &&
		!slices.ContainsFunc(parsed(file), isQualifier)
	isDirect := lexicon.EndsWith(file.Text[:at.Start], owner+".", owner+"::")
	isValue := isImportedName && language != syntax.Rust && unicode.IsLower(lexicon.FirstRune(owner))
	if isValue || (!isDirect && (language == syntax.JavaScript || language == syntax.Go || isImportedName)) {
		return Loan{}, false
	}
	// An embedded type gives its name to a field, which is used without the qualifier.
	start, end := file.LineBounds(at.Start)
	line := bytes.TrimLeft(bytes.TrimSpace(file.Text[start:end]), "*")
	isEmbedded := language == syntax.Go && len(line) == len(owner)+1+at.End-at.Start
	return Loan{From: known.locals[owner], Qualified: !isEmbedded && !known.mayBeHidden(file, owner)}, true
}

// mayBeHidden reports whether a file has a variable with the name of a module, as "url" often is in Go.
func (known loans) mayBeHidden(file *rules.File, module string) bool {
	hidden, ok := known.hidden[module]
	if ok || !unicode.IsLower(lexicon.FirstRune(module)) {
		return hidden
	}
	for offset := range lexicon.Occurrences(file.Text, module) {
		isMember := lexicon.EndsWith(file.Text[:offset], ".", "::")
		isOwner := lexicon.StartsWith(file.Text[offset+len(module):], ".", "::", ` "`, " from")
		if isMember || isOwner || syntax.At(file, offset).Class != syntax.InCode {
			continue
		}
		_, isImport := At(file, offset)
		isAlias := lexicon.EndsWith(file.Text[:offset], " as ") || lexicon.StartsWith(file.Text[offset+len(module):], " = require(")
		hidden = hidden || (!isImport && !isAlias)
	}
	known.hidden[module] = hidden
	return hidden
}

// passesNamesOn lists the Python functions whose named arguments are their caller's own names.
const passesNamesOn = "partial partialmethod replace evolve Mock MagicMock AsyncMock NonCallableMock call patch" +
	" object multiple create_autospec SimpleNamespace Namespace OrderedDict defaultdict to_thread submit" +
	" render_template render_template_string url_for render create_model Q F When make prepare"

// argumentLoan is for the name of a field in the literal of a dependency's type, or
// of an argument in the call of its function.
func argumentLoan(file *rules.File, at Range, known loans) (Loan, bool) {
	after := bytes.TrimLeft(file.Text[at.End:min(len(file.Text), at.End+2)], " ")
	language := syntax.Detect(file).Code()
	isField := (language == syntax.Go || language == syntax.Rust) && lexicon.StartsWith(after, ":")
	if !isField && (language != syntax.Python || !lexicon.StartsWith(after, "=")) {
		return Loan{}, false
	}
	name := syntax.NodeAt(file, at.Start)
	if name == nil || !name.Parent.Is(syntax.Entry) || name.Parent.Left != name {
		return Loan{}, false
	}
	around := name.Parent.Parent
	if !around.Is(syntax.Call, syntax.Composite) {
		return Loan{}, false
	}
	callee := around.Left.Text()
	rest := bytes.TrimRightFunc(callee, lexicon.IsNameRune)
	last := string(callee[len(rest):])
	owner, isMember := ownerOf(rest)
	if !isMember {
		owner = last
	}
	isContainer := bytes.ContainsAny(callee, "[(")
	if known.locals[owner] == "" || isContainer || lexicon.Among(last, passesNamesOn) {
		return Loan{}, false
	}
	return Loan{From: known.locals[owner]}, true
}
