package syntax

import (
	"bytes"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A Clash is a use of a new name that would hide an old one, be hidden by it or become one with it.
type Clash struct {
	Offset int
	// IsLocal says that the old name is a variable that nothing outside its function or module can see. That
	// variable may keep its name while all else of that name gets the new one.
	IsLocal bool
}

// ClashAt returns what keeps the old name at an offset from getting the new one. A clash
// that is not local is given for every offset of the file.
//
// Variables clash if one is in reach where the other is used. Members clash if they belong to
// one object, one literal or related classes. A variable and a member do not, unless the
// language lets a method name its class's members bare. Where scopes cannot be told, as in a
// huge file, any two identifiers clash.
func ClashAt(file *rules.File, offset int, old, replacement string) (clash Clash, ok bool) {
	first, taken := FirstIdentifier(file, replacement)
	if !taken || len(file.Text) > largestWhole {
		return Clash{Offset: first}, taken
	}
	if !withScopes.has(Detect(file)) {
		return Clash{Offset: first}, !isOnlyOfOtherTypes(file, old, replacement)
	}
	index := scopeIndexOf(file)
	pair := [2]string{old, replacement}
	if index.clashes[pair] == nil {
		index.clashes[pair] = index.findClashes(old, replacement)
	}
	clashes := index.clashes[pair]
	if at, ok := clashes[wholeFile]; ok {
		return Clash{Offset: at}, true
	}
	use, _ := index.useAt(old, offset)
	scope := use.scopeAmong(index.scopesOf(old))
	if scope == wholeFile && use.isVariable {
		scope = privateToFile
	}
	at, ok := clashes[scope]
	return Clash{Offset: at, IsLocal: true}, ok
}

// apartNames holds the answers of isOnlyOfOtherTypes.
type apartNames map[[2]string]bool

// isOnlyOfOtherTypes reports whether a file has a new name only as a member of types that it
// never writes before the old one, as it has "parse" in JSON.parse.
func isOnlyOfOtherTypes(file *rules.File, old, replacement string) bool {
	known := rules.Derive(&file.Memo, func() apartNames { return apartNames{} })
	pair := [2]string{old, replacement}
	if answer, ok := known[pair]; ok {
		return answer
	}
	known[pair] = false
	ofOld := map[string]bool{}
	for offset := range Occurrences(file, old) {
		ofOld[typeBefore(file.Text[:offset])] = true
	}
	for offset := range identifiersNamed(file, replacement) {
		owner := typeBefore(file.Text[:offset])
		if owner == "" || ofOld[owner] {
			return false
		}
	}
	known[pair] = true
	return true
}

// typeBefore returns the name with a capital whose member follows a text, unless that member is being defined.
func typeBefore(text []byte) string {
	if !lexicon.EndsWith(text, ".", "::") {
		return ""
	}
	text = bytes.TrimRight(text, ".:")
	rest := bytes.TrimRightFunc(text, lexicon.IsNameRune)
	owner := text[len(rest):]
	if !lexicon.StartsUpper(owner) || lexicon.EndsWith(rest, "def ", "function ") {
		return ""
	}
	return string(owner)
}

// findClashes returns where the new name is in the way, by the function whose local has the old
// name. A clash with anything else of that name is under wholeFile.
func (x *scopeIndex) findClashes(old, replacement string) map[int]int {
	oldScopes := x.scopesOf(old)
	newScopes := x.scopesOf(replacement)
	clashes := map[int]int{}
	for _, use := range slices.Backward(x.usesOf(replacement)) {
		if function, ok := use.captor(oldScopes, newScopes); ok {
			clashes[function] = use.offset
		}
	}
	for _, use := range x.usesOf(old) {
		if function, ok := use.captor(newScopes, oldScopes); ok {
			clashes[use.scopeAmong(oldScopes)] = newScopes[function]
		}
	}
	open := x.openScopes(old)
	if offset, ok := clashes[wholeFile]; ok && !slices.Contains(open, wholeFile) && isScriptModule(x.file) {
		delete(clashes, wholeFile)
		clashes[privateToFile] = offset
	}
	for _, function := range open {
		if offset, ok := clashes[function]; ok {
			clashes[wholeFile] = offset
		}
	}
	offset := memberClash(x.usesOf(old), x.usesOf(replacement))
	if offset >= 0 {
		clashes[wholeFile] = offset
	}
	return clashes
}

// isScriptModule reports whether a file is JavaScript that shares only the variables that it exports.
func isScriptModule(file *rules.File) bool {
	if Detect(file) != JavaScript {
		return false
	}
	for range Imports(file) {
		return true
	}
	return false
}

// openScopes returns the functions whose variable of a name may be more than a local: callers
// name it, it is a member too, a string may stand for it, or a use is outside its block.
func (x *scopeIndex) openScopes(name string) []int {
	var open []int
	reaches := map[int]nameUse{} // by function, the declaration that reaches furthest so far
	for _, use := range x.usesOf(name) {
		function := use.scopeAmong(x.scopesOf(name))
		if use.declares && use.reachEnd > reaches[function].reachEnd {
			reaches[function] = use
		}
		declaration := reaches[function]
		isInReach := use.declares || (declaration.reachStart <= use.offset && use.offset < declaration.reachEnd)
		if use.isVariable && (!isInReach || use.isNamedByCallers || use.owners != nil) {
			open = append(open, function)
		}
	}
	for offset := range Occurrences(x.file, name) {
		if At(x.file, offset).Class == InString && lexicon.EndsWith(x.file.Text[:offset], "{", "$", "%(") {
			w := windowAt(x.file, offset)
			open = append(open, w.functionsAround(w.statementAt(w.After(offset)))...)
		}
	}
	return open
}

// captor returns the function whose variable of another name a use would reach no later than its own.
func (u nameUse) captor(other, own map[int]int) (function int, ok bool) {
	if !u.isVariable {
		return 0, false
	}
	for _, function := range u.functions {
		if _, ok := other[function]; ok {
			return function, true
		}
		if _, ok := own[function]; ok {
			break
		}
	}
	return 0, false
}

// memberClash returns the offset of a use of the new name that has an owner of the old one, or -1.
func memberClash(oldUses, newUses []nameUse) int {
	owners := map[string]bool{}
	for _, use := range oldUses {
		for _, owner := range use.owners {
			owners[owner] = true
		}
	}
	for _, use := range newUses {
		if slices.ContainsFunc(use.owners, func(owner string) bool { return owners[owner] }) {
			return use.offset
		}
	}
	return -1
}
