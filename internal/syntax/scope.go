package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// Clash returns the offset of a use of the new name that would hide the old one, be hidden
// by it or become one with it, if the old were spelled as the new throughout a file.
//
// Variables clash if one is in reach where the other is used. Members clash if they belong to
// one object, one literal or related classes. A variable and a member do not, unless the
// language lets a method name its class's members bare. Where scopes cannot be told, any two
// identifiers clash.
func Clash(file *rules.File, old, replacement string) (offset int, ok bool) {
	first, taken := FirstIdentifier(file, replacement)
	if !taken || !withScopes.has(Detect(file)) {
		return first, taken
	}
	index := scopeIndexOf(file)
	pair := [2]string{old, replacement}
	offset, known := index.clashes[pair]
	if !known {
		oldUses := index.usesOf(old)
		newUses := index.usesOf(replacement)
		offset = max(variableClash(oldUses, newUses), memberClash(oldUses, newUses))
		index.clashes[pair] = offset
	}
	return offset, offset >= 0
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

// A scopeIndex keeps the answers of [Clash] for one file.
type scopeIndex struct {
	file    *rules.File
	uses    map[string][]nameUse
	offsets map[string][]int  // of every word, once many names have been asked for
	clashes map[[2]string]int // -1 for none
}

func scopeIndexOf(file *rules.File) *scopeIndex {
	return rules.Derive(&file.Memo, func() *scopeIndex {
		return &scopeIndex{file: file, uses: map[string][]nameUse{}, clashes: map[[2]string]int{}}
	})
}

func (x *scopeIndex) usesOf(name string) []nameUse {
	uses, ok := x.uses[name]
	if ok {
		return uses
	}
	for _, offset := range x.offsetsOf(name) {
		if isIdentifierAt(x.file, offset, offset+len(name)) {
			w := windowAt(x.file, offset)
			uses = append(uses, w.useAt(w.After(offset)))
		}
	}
	x.uses[name] = uses
	return uses
}

func (x *scopeIndex) offsetsOf(name string) []int {
	if len(x.uses) < fewNames {
		return slices.Collect(lexicon.Occurrences(x.file.Text, name))
	}
	if x.offsets == nil {
		x.offsets = map[string][]int{}
		for start, end := range lexicon.Names(x.file.Text) {
			word := string(x.file.Text[start:end])
			x.offsets[word] = append(x.offsets[word], start)
		}
	}
	return x.offsets[name]
}

// wholeFile stands among functions for the scope that is around them all.
const wholeFile = -1

// variableClash returns the offset of a use of the new name that shares a scope with the old one, or -1.
func variableClash(oldUses, newUses []nameUse) int {
	oldScopes := scopesOf(oldUses)
	newScopes := scopesOf(newUses)
	for _, use := range newUses {
		if _, ok := use.captor(oldScopes, newScopes); ok {
			return use.offset
		}
	}
	for _, use := range oldUses {
		if offset, ok := use.captor(newScopes, oldScopes); ok {
			return offset
		}
	}
	return -1
}

// scopesOf returns the functions that have a variable of one name, each with a use that shows it.
// The whole file is among them if some use is in none of those functions.
func scopesOf(uses []nameUse) map[int]int {
	scopes := map[int]int{}
	for _, use := range slices.Backward(uses) {
		if use.isVariable && use.declares {
			scopes[use.functions[0]] = use.offset
		}
	}
	isScope := func(function int) bool {
		_, ok := scopes[function]
		return ok
	}
	for _, use := range uses {
		if use.isVariable && !slices.ContainsFunc(use.functions, isScope) {
			scopes[wholeFile] = use.offset
		}
	}
	return scopes
}

// captor returns the variable of another name that a use would reach no later than its own.
func (u nameUse) captor(other, own map[int]int) (offset int, ok bool) {
	if !u.isVariable {
		return 0, false
	}
	for _, function := range u.functions {
		if offset, ok := other[function]; ok {
			return offset, true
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
