package rename

import (
	"bytes"
	"go/types"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// spareGoCalls keeps each call of a member whose name the tree gives only to fields that cannot
// be called. That is a dependency's method, as header.FileInfo() is beside a field FileInfo *Info.
func spareGoCalls(uses []Use) {
	isOnlyData := map[string]bool{}
	for use := range own(uses) {
		if use.goShape == goData {
			isOnlyData[use.Old] = true
		}
	}
	for use := range own(uses) {
		isIdentifier := use.Within == "" && use.binds(Options{Keys: true})
		if isIdentifier && !use.Borrowed && use.goShape != goData {
			delete(isOnlyData, use.Old)
		}
	}
	for use := range own(uses) {
		if use.goShape == goCall && use.Borrowed && isOnlyData[use.Old] {
			use.disown("it is called, and the only member of that name here is a field")
		}
	}
}

// A goShape is what the text after a name in Go shows of it.
type goShape uint8

const (
	goOther goShape = iota
	goCall          // a bracket follows
	goData          // it is a key, or is declared or used as what cannot be called
)

func goShapeOf(file *rules.File, use *Use) goShape {
	if syntax.Detect(file) != syntax.Go || use.Within != "" || !use.binds(Options{Keys: true}) {
		return goOther
	}
	after := file.Text[use.span().End:]
	after = bytes.TrimLeftFunc(after, lexicon.IsNameRune) // the rest of the name
	if lexicon.StartsWith(after, "(") {
		return goCall
	}
	next := bytes.TrimLeft(after, " \t")
	word := string(next[:len(next)-len(bytes.TrimLeftFunc(next, lexicon.IsNameRune))])
	isKey := lexicon.StartsWith(after, ": ")
	isTyped := lexicon.StartsWith(next, "*", "[]", "map[") || types.Universe.Lookup(word) != nil
	// Whatever is assigned to a member, its declaration says what it is.
	before := bytes.TrimRightFunc(file.Text[:use.span().Start], lexicon.IsNameRune)
	isAssigned := lexicon.StartsWith(next, "= ") && lexicon.EndsWith(before, ".")
	// A type can be called, to convert a value.
	if isKey || isAssigned || (isTyped && !isMoreThanField(file, use.Old)) {
		return goData
	}
	return goOther
}

// declaredNames holds the answers of isMoreThanField for one file, which may have a field in thousands of structs.
type declaredNames map[string]bool

func isMoreThanField(file *rules.File, name string) bool {
	known := rules.Derive(&file.Memo, func() declaredNames { return declaredNames{} })
	isDeclared, ok := known[name]
	if !ok {
		_, isDeclared = syntax.Declaration(file, name)
		known[name] = isDeclared
	}
	return isDeclared
}
