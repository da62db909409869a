package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// A scopeIndex keeps what is known of the names of one file.
type scopeIndex struct {
	file    *rules.File
	uses    map[string][]nameUse
	scopes  map[string]map[int]int    // see scopesOf
	clashes map[[2]string]map[int]int // see findClashes
}

func scopeIndexOf(file *rules.File) *scopeIndex {
	return rules.Derive(&file.Memo, func() *scopeIndex {
		return &scopeIndex{
			file:    file,
			uses:    map[string][]nameUse{},
			scopes:  map[string]map[int]int{},
			clashes: map[[2]string]map[int]int{},
		}
	})
}

func (x *scopeIndex) usesOf(name string) []nameUse {
	uses, ok := x.uses[name]
	if ok {
		return uses
	}
	for offset := range identifiersNamed(x.file, name) {
		w := windowAt(x.file, offset)
		i := w.After(offset)
		if i < len(w.Tokens) { // A file in an unknown language has identifiers, but no tokens.
			uses = append(uses, w.useAt(i))
		}
	}
	x.uses[name] = uses
	return uses
}

// useAt returns the use of a name that starts at an offset.
func (x *scopeIndex) useAt(name string, offset int) (use nameUse, ok bool) {
	uses := x.usesOf(name)
	i, ok := slices.BinarySearchFunc(uses, offset, func(use nameUse, offset int) int { return use.offset - offset })
	if !ok {
		return nameUse{}, false
	}
	return uses[i], true
}

// scopesOf returns the functions that have a variable of a name, each with a use that shows it.
// The whole file is among them if some use is in none of those functions.
func (x *scopeIndex) scopesOf(name string) map[int]int {
	if x.scopes[name] != nil {
		return x.scopes[name]
	}
	scopes := map[int]int{}
	for _, use := range slices.Backward(x.usesOf(name)) {
		if use.isVariable && use.declares {
			scopes[use.functions[0]] = use.offset
		}
	}
	for _, use := range slices.Backward(x.usesOf(name)) {
		if use.isVariable && use.scopeAmong(scopes) == wholeFile {
			scopes[wholeFile] = use.offset
		}
	}
	x.scopes[name] = scopes
	return scopes
}

// scopeAmong returns the function whose variable a use means, or else wholeFile.
func (u nameUse) scopeAmong(scopes map[int]int) int {
	for _, function := range u.functions {
		if _, ok := scopes[function]; ok && u.isVariable {
			return function
		}
	}
	return wholeFile
}

// IsLocalAt reports whether the name at an offset is a variable of a function, and no member or label.
func IsLocalAt(file *rules.File, name string, offset int) bool {
	if !withScopes.has(Detect(file)) {
		return false
	}
	index := scopeIndexOf(file)
	use, found := index.useAt(name, offset)
	return found && use.owners == nil && use.scopeAmong(index.scopesOf(name)) != wholeFile
}

// A ClassMember is a place where a class declares a member, or uses one of its own.
type ClassMember struct {
	Offset int
	Class  string
	Bases  []string // the other types that its header names
}

// MembersNamed returns the members of a file's classes that have a name.
func MembersNamed(file *rules.File, name string) []ClassMember {
	if _, ok := FirstIdentifier(file, name); !ok {
		return nil
	}
	var members []ClassMember
	for _, use := range scopeIndexOf(file).usesOf(name) {
		if use.class != nil && len(use.class.names) > 0 {
			names := use.class.names
			members = append(members, ClassMember{Offset: use.offset, Class: names[0], Bases: names[1:]})
		}
	}
	return members
}

// Inherits reports whether a class of the language gets the members of those that its header names.
func (l Language) Inherits() bool { return (bareMembers | 1<<Python | 1<<JavaScript).has(l) }

const (
	// bareMembers are the languages in which a method may name a member without "this".
	bareMembers languageSet = 1<<Java | 1<<Kotlin | 1<<CSharp | 1<<Swift | 1<<Dart | 1<<Scala
	withScopes              = bareMembers | 1<<Python | 1<<Go | 1<<JavaScript | 1<<C | 1<<Rust
)

const (
	// wholeFile stands among functions for the scope that is around them all.
	wholeFile = -1
	// privateToFile stands for the variables of that scope that no other file can see.
	privateToFile = -2
)
